// `attach --record`, from the page to the trace, on the stand-in for the engine.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, describe, test } from 'node:test';

import * as harness from './harness.mjs';
import { heardIn } from './hearing.mjs';

const build = harness.standInBuild();
const browser = await harness.launchBrowser();
after(() => browser.close());

async function open(address, prepare = async () => {}) {
    const page = await harness.newPage(browser, address);
    await harness.addRig(page);
    await prepare(page);
    await page.goto(address);
    await harness.waitForScene(page);
    return page;
}

/** `play` is given the page. */
async function record(play, prepare) {
    const recording = await harness.startRecording([build]);
    const page = await open(recording.address, prepare);
    const result = await play(page, recording);
    await harness.waitUntilSent(page);
    await page.close();
    const ending = await recording.ended();
    return { result, ...ending, out: recording.out, trace: harness.traceOf(recording.out) };
}

const ofType = (trace, wanted) => trace.filter(({ type }) => type === wanted);

describe('a recorded page', { concurrency: 2 }, () => {
    test('has just what handlers heard, and a call in POST_SOLVE is too late', async () => {
        const { result, code, trace, out } = await record(
            (page) =>
                page.evaluate(() => {
                    rig.lateBounce();
                    rig.step(40);
                    return rig.heard;
                }),
            (page) => page.addInitScript(() => (window.rig.heard = [])),
        );
        assert.equal(code, 0);
        assert.ok(result.length > 20);
        assert.deepEqual(heardIn(trace), result);
        assert.equal(ofType(trace, 'log')[0].text, 'landed');
        const calls = ofType(trace, 'call');
        assert.equal(calls.length, result.length - 1);
        assert.ok(calls.every(({ verdict }) => verdict === 'too-late'));
        assert.equal(calls[0].used, 0, 'the landing was solved with no bounce');

        const { findings } = JSON.parse(harness.contactLens('check', out, '--json').stdout);
        assert.deepEqual(
            findings.map(({ rule }) => rule),
            ['contact-call-no-effect'],
        );
        // The crate's contact reached nobody, and is there all the same.
        const why = JSON.parse(
            harness.contactLens('explain', out, 'Crate', 'Floor', '--json').stdout,
        );
        assert.deepEqual([why.collides, why.notifies], [true, false]);
    });

    test('has the calls, changes, queries and exceptions of a script, by their methods', async () => {
        const { trace, out } = await record((page) =>
            page.evaluate(() => {
                const ball = rig.lateBounce();
                class Hero {
                    onLanding(self, other, contact) {
                        contact.setFriction(0.5);
                        self.node.setPosition(0, 300);
                        self.off('begin-contact', this.onLanding);
                    }

                    onLeaving() {
                        throw new TypeError('no <b>such</b> thing');
                    }
                }
                Hero.prototype.__classname__ = 'Hero';
                const hero = new Hero();
                ball.on('begin-contact', hero.onLanding, hero);
                rig.step(30);
                if (ball._callbackTable['begin-contact'].callbackInfos[1]) throw Error('still on');
                rig.system().raycast({ x: 0, y: 100 }, { x: 0, y: -100 });
                ball.on('pre-solve', hero.onLeaving, hero);
                return new Promise((resolve) => {
                    window.addEventListener('error', () => resolve());
                    setTimeout(() => rig.step(1));
                });
            }),
        );
        const friction = ofType(trace, 'call').find(({ call }) => call === 'setFriction(0.5)');
        assert.deepEqual([friction.verdict, friction.used], ['applied', 0.5]);
        const [error, ...others] = ofType(trace, 'error');
        assert.deepEqual([error.text, others], ['TypeError: no <b>such</b> thing', []]);
        const names = new Set(ofType(trace, 'handler').map(({ method }) => method));
        assert.ok(names.has('Hero.onLanding()') && names.has('Hero.onLeaving()'));
        const { findings } = JSON.parse(harness.contactLens('check', out, '--json').stdout);
        const rules = findings.map(({ rule }) => rule);
        assert.ok(rules.includes('world-changed-in-callback') && rules.includes('script-error'));
    });

    test('ends with its pile where it would be without the probe', async () => {
        const pile = (page) => page.evaluate(() => rig.pileAfter(120));
        const { result, trace } = await record(async (page, { address }) => {
            const plain = await open(address, harness.leaveProbeOut);
            return [await pile(page), await pile(plain)];
        });
        const [watched, plain] = result;
        assert.ok(plain.begins > 400);
        assert.deepEqual(watched, plain);
        const last = ofType(trace, 'body').slice(-200);
        for (const [index, [x, y]] of plain.places.entries()) {
            assert.ok(Math.hypot(last[index].x - x, last[index].y - y) < 1e-3);
        }
    });

    test('carries on through a reload, and marks it', async () => {
        const { code, trace } = await record(async (page) => {
            const play = () => page.evaluate(() => rig.lateBounce() && rig.step(30));
            await play();
            await harness.waitUntilSent(page);
            await page.reload();
            await harness.waitForScene(page);
            await play();
        });
        assert.equal(code, 0);
        assert.equal(ofType(trace, 'log').length, 2);
        assert.equal(ofType(trace, 'gap').length, 1);
    });

    test('plays on after a fault in the probe, and keeps what came before', async () => {
        const { result, code, complaints, trace } = await record((page) =>
            page.evaluate(() => {
                const ball = rig.lateBounce();
                rig.step(20);
                let heard = 0;
                ball.on('pre-solve', () => heard++);
                // Only the probe reads this.
                Object.defineProperty(ball, 'tag', { get: () => undefined.tag });
                rig.step(10);
                return heard;
            }),
        );
        assert.equal(result, 10);
        assert.equal(code, 2);
        assert.match(complaints, /has stopped: Cannot read properties of undefined/);
        assert.equal(ofType(trace, 'log').length, 1);
    });

    test('does without a worker if that fails to start', async () => {
        const { trace } = await record(
            (page) => page.evaluate(() => rig.lateBounce() && rig.step(30)),
            (page) => page.addInitScript(() => (URL.createObjectURL = () => '/not-there.js')),
        );
        assert.equal(ofType(trace, 'log').length, 1);
    });

    test('skips frames rather than wait for Contact Lens, and the gap is marked', async () => {
        const { trace } = await record(
            (page) =>
                page.evaluate(() => {
                    rig.lateBounce();
                    rig.step(5);
                    let waiting = 1e10;
                    Object.defineProperty(WebSocket.prototype, 'bufferedAmount', {
                        get: () => waiting,
                    });
                    rig.step(25);
                    waiting = 0;
                    rig.step(1);
                }),
            harness.leaveWorkersOut,
        );
        assert.match(ofType(trace, 'gap')[0].text, /^25 frames/);
        assert.ok(ofType(trace, 'body').at(-1).y < 30, 'the world has caught up');
    });
});

test('the plugin attaches in mid-play, and does nothing in a release build', async () => {
    const plugin = join(harness.scratchFolder(), 'probe.js');
    const recording = await harness.startRecording(['--plugin', plugin]);
    const server = await harness.startRecording([build]);
    for (const isDebug of [false, true]) {
        const page = await open(server.address, harness.leaveProbeOut);
        const sockets = [];
        page.on('websocket', (socket) => sockets.push(socket));
        await page.evaluate(() => rig.lateBounce() && rig.step(20));
        await page.evaluate((value) => (window.CC_DEBUG = value), isDebug);
        const namesOf = () => page.evaluate(() => Object.keys(window).length + String(console.log));
        const before = await namesOf();
        await page.addScriptTag({ content: readFileSync(plugin, 'utf8') });
        await page.waitForTimeout(500);
        await page.evaluate(() => rig.step(3));
        assert.equal(sockets.length, Number(isDebug));
        assert.equal((await namesOf()) === before, !isDebug);
        await page.close();
    }
    server.interrupt();
    assert.equal((await server.ended()).code, 0);
    assert.equal((await recording.ended()).code, 0);
    assert.equal(ofType(harness.traceOf(recording.out), 'call').length, 3);
});
