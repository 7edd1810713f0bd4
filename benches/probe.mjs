// What the probe costs a game. Run it with `sh tests/browser/run.sh bench [FOLDER...]`.
//
// A pile of 200 bodies is run with and without the probe, in turns, in the engine of each web build
// or else of the stand-in. Then each build's own game is played, and the probe's time is taken.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

import * as harness from '../tests/browser/harness.mjs';
import { playAtRandom } from '../tests/browser/playing.mjs';
import { openUnwatchedPage } from './unwatched-page.mjs';

const RIG = readFileSync(join(harness.ROOT, 'tests/browser/rig.mjs'), 'utf8');
/** The probe then takes itself to be there already. */
const NO_PROBE = 'window.__contactLens = true';
const TURNS = 15;
const FRAMES_TO_SETTLE = 120;
const FRAMES_IN_TURN = 40;
const SECONDS_OF_PLAY = 15;

const median = (numbers) => numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];

/** Runs in the page. A frame has nothing to draw. Handing it to the worker, which comes later, counts. The pauses let Contact Lens keep up,
 * so that it does not take the page's core. */
async function timeFrames(frames) {
    let milliseconds = 0;
    for (let frame = 0; frame < frames; frame++) {
        const began = performance.now();
        rig.step(1);
        milliseconds += performance.now() - began;
        rig.worker.milliseconds = 0;
        await new Promise((resolve) => setTimeout(resolve, 12));
        milliseconds += rig.worker.milliseconds;
    }
    return milliseconds / frames;
}

function endOfPile() {
    const { begins, colliders } = window.pile;
    return JSON.stringify([
        begins,
        colliders.map(({ node }) => [node.position.x, node.position.y]),
    ]);
}

/** Runs in the page. It has the game's own start left out, so that every pile begins alike. */
function startEmpty() {
    const look = setInterval(() => {
        if (!rig.cc) return;
        clearInterval(look);
        const { director } = rig.cc;
        const { runSceneImmediate } = director;
        director.runSceneImmediate = function (_scene, before, after) {
            director.runSceneImmediate = runSceneImmediate;
            runSceneImmediate.call(this, new rig.cc.Scene('Empty'), before, after);
        };
    }, 1);
}

async function openPile(browser, address, hasProbe) {
    const scripts = [RIG, `(${startEmpty})()`, hasProbe ? '' : NO_PROBE];
    const page = await openUnwatchedPage(browser, address, scripts);
    while (!(await page.evaluate(() => window.rig?.hasScene()))) await sleep(200);
    await page.evaluate(() => void (window.pile = rig.pile()));
    return page;
}

async function benchPile(browser, build) {
    const recording = await harness.startRecording([build]);
    const pages = {
        plain: await openPile(browser, recording.address, false),
        watched: await openPile(browser, recording.address, true),
    };
    const times = { plain: [], watched: [] };
    const ends = new Set();
    for (const page of Object.values(pages)) await page.evaluate(timeFrames, FRAMES_TO_SETTLE);
    for (let turn = 0; turn < TURNS; turn++) {
        for (const [kind, page] of Object.entries(pages)) {
            times[kind].push(await page.evaluate(timeFrames, FRAMES_IN_TURN));
        }
    }
    for (const page of Object.values(pages)) {
        ends.add(await page.evaluate(endOfPile));
        await page.close();
    }
    await recording.ended();
    const [plain, watched] = [median(times.plain), median(times.watched)];
    const added = Math.round(100 * (watched / plain - 1));
    const end = ends.size === 1 ? 'the same end' : 'DIFFERENT ENDS';
    if (ends.size > 1) process.exitCode = 1;
    return `pile ${plain.toFixed(2)} ms, ${watched.toFixed(2)} with the probe: +${added}%, ${end}`;
}

/** Two plays are never alike, so the profiler says how much of one was spent in or under the probe's
 * own functions. What a wrapper passes on to the engine is not counted. */
async function benchGame(browser, build) {
    const recording = await harness.startRecording([build]);
    // It is steered as the window does, which asks for pictures.
    const wantPictures = (page) =>
        page.addInitScript(() => {
            const { parse } = JSON;
            JSON.parse = (text, ...rest) =>
                parse(
                    String(text).startsWith('{"paused"')
                        ? text.replace('"pictures":false', '"pictures":true')
                        : text,
                    ...rest,
                );
        });
    const page = await harness.newPage(browser, recording.address);
    await harness.addRig(page);
    await wantPictures(page);
    await page.goto(recording.address);
    await harness.waitForScene(page);
    const frames = () => page.evaluate(() => rig.cc.director.getTotalFrames());
    const profiler = await page.context().newCDPSession(page);
    await profiler.send('Profiler.enable');
    await profiler.send('Profiler.setSamplingInterval', { interval: 250 });
    const first = await frames();
    await profiler.send('Profiler.start');
    await playAtRandom(page, SECONDS_OF_PLAY);
    const { profile } = await profiler.send('Profiler.stop');
    const played = (await frames()) - first;
    await page.close();
    await recording.ended();

    const shares = sharesOf(profile);
    const spent = { game: 0, probe: 0, pictures: 0 };
    for (const [index, id] of profile.samples.entries()) {
        spent[shares.get(id)] += (profile.timeDeltas[index + 1] ?? 0) / 1000;
    }
    const each = (milliseconds) => (milliseconds / played).toFixed(2);
    const total = each(spent.probe + spent.pictures);
    return `game +${total} ms a frame, ${each(spent.pictures)} of it for pictures, over ${played} frames`;
}

/** Whose each node of a profile is. */
function sharesOf({ nodes }) {
    const byId = new Map(nodes.map((node) => [node.id, node]));
    const shares = new Map();
    function visit({ id, callFrame, children = [] }, above) {
        const { url, functionName } = callFrame;
        const isOurs = url.includes('__contact-lens');
        let share = above === 'passing' ? 'game' : above;
        if (isOurs && share === 'game') share = functionName === 'wrapper' ? 'passing' : 'probe';
        if (isOurs && functionName === 'copyAndSend') share = 'pictures';
        shares.set(id, share === 'passing' ? 'probe' : share);
        for (const child of children) visit(byId.get(child), share);
    }
    visit(nodes[0], 'game');
    return shares;
}

const builds = process.argv.slice(2);
const browser = await harness.launchBrowser();
if (builds.length === 0)
    console.log(`stand-in: ${await benchPile(browser, harness.standInBuild())}`);
for (const build of builds) {
    if (process.env.ONLY !== 'game') console.log(`${build}: ${await benchPile(browser, build)}`);
    if (process.env.ONLY !== 'pile') console.log(`${build}: ${await benchGame(browser, build)}`);
}
await browser.close();
