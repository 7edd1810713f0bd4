// Plays our conformance scenes in the engine of a web build, and records each into a folder.
// `tests/cli/attach.rs` then holds the recordings to the traces.

import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';

import * as harness from './harness.mjs';

const CASES = join(harness.ROOT, 'tests/conformance/creator');
const AT_ONCE = 2;
const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

/** Its scripts as CommonJS and its prefabs, each with its uuid, and its physics settings. */
function readProject(folder) {
    const assets = join(folder, 'assets');
    const files = readdirSync(assets, { recursive: true }).map((file) => join(assets, file));
    const uuidOf = (file) => readJson(`${file}.meta`).uuid;
    const sources = files.filter((file) => file.endsWith('.ts'));
    const out = harness.scratchFolder();
    if (sources.length > 0) {
        const options = '--noCheck --experimentalDecorators --module commonjs --target es2020';
        const args = ['--ignoreConfig', ...options.split(' '), '--outDir', out, ...sources];
        execFileSync(join(harness.TOOLS, '.bin/tsc'), args);
    }
    const scripts = {};
    for (const file of sources) {
        const name = basename(file, '.ts');
        scripts[name] = { uuid: uuidOf(file), code: readFileSync(join(out, `${name}.js`), 'utf8') };
    }
    const prefabs = {};
    for (const file of files.filter((one) => one.endsWith('.prefab'))) {
        prefabs[uuidOf(file)] = readJson(file);
    }
    const settings = join(folder, 'settings/v2/packages/project.json');
    return {
        scripts,
        prefabs,
        physics: (existsSync(settings) && readJson(settings).physics) || {},
    };
}

/** Runs in the page. */
function play({ scripts, prefabs, scene, frames }) {
    const { cc } = window.rig;
    const classes = new Map();
    const loaded = { cc };
    function load(name) {
        if (loaded[name]) return loaded[name];
        const exports = (loaded[name] = {});
        const require = (wanted) => load(wanted.replace('./', ''));
        new Function('exports', 'require', scripts[name].code)(exports, require);
        // A saved script goes by a short form of its uuid, which begins as the long one does.
        if (exports[name]) classes.set(scripts[name].uuid.slice(0, 5), exports[name]);
        return exports;
    }
    for (const name of Object.keys(scripts)) load(name);

    function read(json) {
        const details = new cc.deserialize.Details();
        details.init();
        const classFinder = (id) => cc.js.getClassById(id) ?? classes.get(id.slice(0, 5));
        const asset = cc.deserialize(json, details, { classFinder, reportMissingClass() {} });
        for (const [index, uuid] of details.uuidList.entries()) {
            const prefab = prefabs[uuid] ? read(prefabs[uuid]) : null;
            if (prefab) prefab._uuid = uuid;
            prefab?.onLoaded();
            details.uuidObjList[index][details.uuidPropList[index]] = prefab;
        }
        return asset;
    }

    cc.game.pause();
    cc.director.runSceneImmediate(read(scene).scene);
    const system = cc.PhysicsSystem2D.instance;
    for (let frame = 0; frame < frames; frame++) {
        // Each frame of a trace takes just one step.
        system.resetAccumulator(1.5 * system.fixedTimeStep - 1 / 60);
        cc.director.tick(1 / 60);
    }
}

/** A message of the probe's, for tests that stand in for a page. Its rows become a list of numbers. */
function asLine(payload) {
    if (typeof payload === 'string') return `${payload}\n`;
    return `${JSON.stringify([...new Float64Array(new Uint8Array(payload).buffer)])}\n`;
}

async function recordCase(browser, build, out, project, { name, frames, scripts, scene }) {
    const recording = await harness.startRecording([build], join(out, `${name}.lens`));
    const page = await harness.newPage(browser, recording.address, { width: 200, height: 200 });
    await harness.addRig(page);
    // The build starts with our settings, and with nothing of its own game.
    await page.route('**/src/settings*.json', async (route) => {
        const [file] = readdirSync(join(build, 'src')).filter((one) => one.startsWith('settings'));
        const settings = readJson(join(build, 'src', file));
        settings.physics = project.physics;
        settings.launch.launchScene = '';
        settings.splashScreen = { totalTime: 0 };
        Object.assign(settings.assets, { preloadBundles: [], server: '' });
        settings.screen.designResolution = { width: 1280, height: 720, policy: 2 };
        await route.fulfill({ json: settings });
    });
    const messages = [];
    page.on('websocket', (socket) =>
        socket.on('framesent', ({ payload }) => messages.push(payload)),
    );
    await page.goto(recording.address);
    await page.waitForFunction(() => window.rig.cc?.director.getTotalFrames() > 0);
    await page.evaluate(play, {
        ...project,
        scripts: scripts ? project.scripts : {},
        scene,
        frames,
    });
    await harness.waitUntilSent(page);
    await page.close();
    writeFileSync(join(out, `${name}.jsonl`), messages.map(asLine).join(''));
    return recording;
}

const [build, out, ...names] = process.argv.slice(2);
mkdirSync(out, { recursive: true });
const engine = readdirSync(join(build, 'cocos-js')).filter((file) => file.endsWith('.js'));
const hasBox2d = engine.some((file) =>
    /PreSolve/.test(readFileSync(join(build, 'cocos-js', file))),
);
const wanted = hasBox2d ? ['main', 'tabletop', 'bare'] : ['builtin'];
const projects = new Map(wanted.map((name) => [name, readProject(join(CASES, name))]));
const waiting = readJson(join(CASES, 'cases.json')).filter(
    ({ name, project }) => projects.has(project) && (names.length === 0 || names.includes(name)),
);

const browser = await harness.launchBrowser();
const recordings = [];
async function work() {
    while (waiting.length > 0) {
        const next = waiting.shift();
        const scene = readJson(join(CASES, next.project, next.scene));
        recordings.push(
            await recordCase(browser, build, out, projects.get(next.project), { ...next, scene }),
        );
    }
}
await Promise.all(Array.from({ length: AT_ONCE }, work));
await browser.close();
for (const recording of recordings) {
    const { code, complaints } = await recording.ended();
    if (code !== 0) throw new Error(`${recording.out}: ${complaints}`);
}
console.log(`Recorded ${recordings.length} scenes.`);
