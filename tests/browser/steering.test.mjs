// What the probe does when it is steered. The test takes the place of Contact Lens at the socket.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import * as harness from './harness.mjs';

const server = await harness.startRecording([harness.standInBuild()]);
const browser = await harness.launchBrowser();
after(async () => {
    await browser.close();
    server.interrupt();
});

async function steeredPage() {
    const page = await harness.newPage(browser, server.address);
    const messages = [];
    let socket;
    await page.routeWebSocket(/socket/, (opened) => {
        socket = opened;
        socket.onMessage((data) => typeof data === 'string' && messages.push(JSON.parse(data)));
    });
    await harness.addRig(page);
    await harness.leaveWorkersOut(page);
    await page.goto(server.address);
    await harness.waitForScene(page);

    const steering = {
        paused: false,
        steps: 0,
        reloads: 0,
        cells: [],
        breakpoints: [],
        questions: [],
    };
    const steer = (changes) => socket.send(JSON.stringify(Object.assign(steering, changes)));
    const sent = (kind) =>
        messages.filter((message) => kind in message).map((message) => message[kind]);
    async function until(isDone) {
        for (let tries = 0; !(await isDone()); tries++) {
            assert.ok(tries < 1500, `never came: ${isDone}`);
            await page.waitForTimeout(20);
        }
    }
    const isPaused = () => page.evaluate(() => rig.cc.game.isPaused());
    const start = () =>
        page.evaluate(() => void ((window.ball = rig.lateBounce()), rig.cc.game.resume()));
    steer({ pictures: true });
    return { page, steer, sent, until, isPaused, start, close: () => socket.close() };
}

test('a breakpoint stops the game in its frame, a step takes one more, and play lets it go', async () => {
    const { steer, sent, until, isPaused, start } = await steeredPage();
    steer({ breakpoints: [{ callback: 0, impulse: null, subject: { Pair: ['Floor', 'Ball'] } }] });
    await start();
    await until(() => sent('Frame').at(-1)?.has_stopped);
    assert.ok(await isPaused());
    assert.match(JSON.stringify(sent('Frame').at(-1).notes), /landed/);
    const frames = sent('Frame').length;
    await until(() => sent('Picture').at(-1)?.frame === frames - 1);
    assert.deepEqual(sent('Picture').at(-1).corners[0], [-320, -240]);

    steer({ paused: true, steps: 1 });
    await until(() => sent('Picture').at(-1).frame === frames);
    assert.equal(sent('Frame').length, frames + 1);
    steer({ paused: false });
    await until(() => sent('Frame').length > frames + 5);
});

test('the engine answers a ray while the game stands still, and that is not logged', async () => {
    const { steer, sent, until, isPaused, start } = await steeredPage();
    await start();
    await until(() => JSON.stringify(sent('Frame')).includes('Floor'));
    steer({ paused: true });
    await until(isPaused);
    steer({ questions: [{ Ray: { from: [-200, 110], to: [-200, -90], mode: 'Closest' } }] });
    await until(() => sent('Answers').length > 0);
    const [[{ hits }]] = sent('Answers');
    assert.deepEqual([hits.length, hits[0].fraction], [1, 0.5]);
    steer({ steps: 1 });
    await until(() => sent('Frame').at(-1).answers.length > 0);
    assert.doesNotMatch(JSON.stringify(sent('Frame').at(-1).notes), /Query/);
});

test('a cell that is switched off is felt at once', async () => {
    const { page, steer, sent, until, start } = await steeredPage();
    await start();
    await until(() => JSON.stringify(sent('Frame')).includes('landed'));
    steer({ cells: [[0, 0, false]] });
    await until(() => page.evaluate(() => window.ball.node.position.y < -50));
    assert.equal(sent('Frame').findLast(({ matrix }) => matrix).matrix.rows[0], 0);
});

test('a game that was paused goes on when Contact Lens has gone, and is found again', async () => {
    const { steer, sent, until, isPaused, start, close } = await steeredPage();
    await start();
    steer({ paused: true });
    await until(isPaused);
    await close();
    await until(async () => !(await isPaused()));
    await until(() => sent('Frame').filter(({ engine }) => engine).length === 2);
    assert.equal(sent('Frame').findLast(({ engine }) => engine).nodes.length, 3);
});
