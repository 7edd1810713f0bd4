// Starting `contact-lens attach --record`, and a browser that can reach nothing but this machine.

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const TOOLS = join(ROOT, 'target/typescript/node_modules');
const { chromium } = createRequire(join(TOOLS, 'index.js'))('playwright-core');
const BINARY = process.env.CONTACT_LENS;
const ALL_FRAMES = '5000000';
/** In milliseconds. It only bounds a failure. */
const LOADING_TIME = 60_000;

const cleanUps = [];
process.on('exit', () => {
    for (const cleanUp of cleanUps) cleanUp();
});

export function scratchFolder() {
    const folder = mkdtempSync(join(tmpdir(), 'contact-lens-'));
    cleanUps.push(() => rmSync(folder, { recursive: true, force: true }));
    return folder;
}

/** A web build whose engine is npm's Box2D under our stand-in for `cc`. */
export function standInBuild() {
    const folder = scratchFolder();
    cpSync(join(ROOT, 'tests/browser/stand-in'), folder, { recursive: true });
    const box2d = join(TOOLS, '@cocos/box2d/build/box2d/box2d.umd.js');
    cpSync(box2d, join(folder, 'cocos-js/box2d.js'));
    return folder;
}

export function launchBrowser() {
    const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium'));
    return chromium.launch({
        executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
        args: [
            '--use-gl=angle',
            '--use-angle=swiftshader',
            '--enable-unsafe-swiftshader',
            '--disable-background-networking',
            '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
        ],
    });
}

/** A page that gets answers from our server alone, and not from another port of this machine. */
export async function newPage(browser, address, viewport = { width: 480, height: 720 }) {
    const page = await browser.newPage({ viewport, hasTouch: false });
    const { host } = new URL(address);
    await page.route(
        (url) => url.host !== host,
        (route) => route.abort(),
    );
    return page;
}

export async function startRecording(args, out = join(scratchFolder(), 'run.lens')) {
    const child = spawn(BINARY, ['attach', ...args, '--port', '0', '--record', out]);
    let complaints = '';
    child.stderr.on('data', (text) => (complaints += text));
    const exit = once(child, 'exit');
    const firstLine = once(createInterface(child.stdout), 'line');
    const [address] = await Promise.race([firstLine, exit]);
    if (typeof address !== 'string') throw new Error(complaints);
    cleanUps.push(() => child.kill());
    return {
        address,
        out,
        interrupt: () => child.kill('SIGINT'),
        /** Once the page has closed. */
        async ended() {
            const [code] = await exit;
            return { code, complaints };
        },
    };
}

export function contactLens(...args) {
    return spawnSync(BINARY, args, { encoding: 'utf8', maxBuffer: 1 << 30 });
}

export function traceOf(recording) {
    const { stdout, stderr, status } = contactLens('trace', recording, '--frames', ALL_FRAMES);
    if (status !== 0) throw new Error(stderr);
    return stdout
        .trim()
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line));
}

/** Gives the page `window.rig`, our own scenes and scripts for whichever engine it has. */
export async function addRig(page) {
    await page.addInitScript({ path: join(ROOT, 'tests/browser/rig.mjs') });
}

export async function waitForScene(page) {
    await page.waitForFunction(() => window.rig.hasScene(), null, { timeout: LOADING_TIME });
}

/** For a game that stands still. A page that goes takes what its worker has yet to send with it. */
export async function waitUntilSent(page) {
    // The probe's own timer is shorter, and so has fired by then.
    await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 100)));
    const isSent = () => window.rig.worker.batches === 0 && window.rig.worker.bytes === 0;
    await page.waitForFunction(isSent, null, { timeout: LOADING_TIME });
}

/** As in a mini-game. The socket is then the page's own, where a test can reach it. */
export async function leaveWorkersOut(page) {
    await page.addInitScript(() => delete window.Worker);
}

/** The same page, as it would be without Contact Lens. */
export async function leaveProbeOut(page) {
    await page.route('**/__contact-lens/**', (route) => route.fulfill({ body: '' }));
}
