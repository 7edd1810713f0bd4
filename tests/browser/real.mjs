// Plays each web build while it is recorded. The recording must have just the callbacks that the
// game's own handlers heard, and a `setRestitution` in POST_SOLVE must be too late.

import assert from 'node:assert/strict';
import { copyFileSync } from 'node:fs';
import { basename, join } from 'node:path';

import * as harness from './harness.mjs';
import { heardIn } from './hearing.mjs';
import { playAtRandom } from './playing.mjs';

const SECONDS_OF_PLAY = Number(process.env.SECONDS_OF_PLAY ?? 20);

async function tryBuild(browser, folder) {
    const recording = await harness.startRecording([folder]);
    const page = await harness.newPage(browser, recording.address);
    await harness.addRig(page);
    await page.addInitScript(() => (window.rig.heard = []));
    await page.goto(recording.address);
    await harness.waitForScene(page);
    await playAtRandom(page, SECONDS_OF_PLAY);
    const { inGame, heard, version } = await page.evaluate(() => {
        const { rig } = window;
        const inGame = rig.heard.length;
        rig.lateBounce();
        rig.step(40);
        return { inGame, heard: rig.heard, version: window.cc.ENGINE_VERSION };
    });
    await harness.waitUntilSent(page);
    await page.close();
    const { code, complaints } = await recording.ended();
    assert.equal(code, 0, complaints);
    if (process.env.KEEP_IN) {
        copyFileSync(recording.out, join(process.env.KEEP_IN, `${basename(folder)}.lens`));
    }

    const trace = harness.traceOf(recording.out);
    const recorded = heardIn(trace);
    for (let index = 0; index < Math.max(recorded.length, heard.length); index++) {
        assert.equal(`${index}: ${recorded[index]}`, `${index}: ${heard[index]}`);
    }
    assert.deepEqual(
        trace.filter(({ type }) => type === 'gap'),
        [],
    );
    // The builtin back end and 3.7.2 to 3.7.4 have no POST_SOLVE.
    const solves = heard.slice(inGame).filter(([event]) => event === 'POST_SOLVE').length;
    const calls = trace.filter(({ call }) => call === 'setRestitution(0.9)');
    assert.deepEqual(
        calls.map(({ verdict }) => verdict),
        Array.from({ length: solves }, () => 'too-late'),
    );
    const frames = trace.at(-1).frame;
    return `Creator ${version}, ${frames} frames, ${inGame} calls of its handlers, ${solves} too late`;
}

const browser = await harness.launchBrowser();
for (const folder of process.argv.slice(2)) {
    try {
        console.log(`ok     ${folder}: ${await tryBuild(browser, folder)}`);
    } catch (error) {
        console.log(`FAILED ${folder}: ${error.message.slice(0, 2000)}`);
        process.exitCode = 1;
    }
}
await browser.close();
process.exit();
