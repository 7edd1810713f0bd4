import {
    _decorator,
    Color,
    easing,
    Node,
    Sprite,
    tween,
    Tween,
    tweenProgress,
    TweenSystem,
    v3,
} from 'cc';
import { Case, frames, near, same } from './checks';

// A tween that starts between frames shows its start in the next, so after n frames it has played
// n - 1 sixtieths of a second.
const after = (sixtieths: number) => frames(sixtieths + 1);
const counter = () => ({ x: 0 });

function easings(): void {
    same(Object.keys(easing).length, 44);
    for (const [name, curve] of Object.entries(easing))
        near([curve(0), curve(1)], [0, name === 'constant' ? 0 : 1]);
    near(
        [
            easing.quadOut(0.5),
            easing.cubicInOut(0.25),
            easing.quadOutIn(0.25),
            easing.bounceOut(1 / 2.75),
        ],
        [0.75, 0.0625, 0.375, 1],
    );
}

async function moves(): Promise<void> {
    const target = { x: 2, y: 0, z: 0, text: '10', color: Color.BLACK.clone(), at: v3(1, 1, 1) };
    const told: string[] = [];
    const running = tween(target)
        .to(
            0.5,
            {
                x: 10,
                y: { value: 8, easing: 'linear' },
                text: { value: 14, toFixed: 1 },
                color: Color.WHITE,
            },
            {
                easing: 'Quadratic-In',
                onStart: () => told.push('start'),
                onComplete: () => told.push('complete'),
            },
        )
        .by(0.25, { at: v3(1, 2, 3) })
        .set({ z: 7 })
        .call(() => told.push('call'))
        .start();
    await after(15);
    near([target.x, target.y, target.color.r], [4, 4, 64]);
    same([target.text, running.running, running.duration, told], ['11.0', true, 0.75, ['start']]);
    await frames(32);
    same([target.x, target.at, target.z, running.running], [10, v3(2, 3, 4), 7, false]);
    same(told, ['start', 'complete', 'call']);
}

async function composes(): Promise<void> {
    const [last, all, forever, undone, mine, lent, rewound] = Array.from({ length: 7 }, counter);
    tween(last).by(0.1, { x: 100 }).by(0.1, { x: 1 }).repeat(3).start();
    tween(all).by(0.1, { x: 100 }).by(0.1, { x: 1 }).union().repeat(3).start();
    // Each lap takes 7 frames, since what is left over is dropped.
    const endless = tween(forever).by(0.11, { x: 1 }).repeatForever().start();
    tween(undone).by(0.1, { x: 5 }).id(1).by(0.1, { x: 1 }).union().reverse(1).start();
    tween(mine)
        .parallel(tween().to(0.1, { x: 1 }), tween(lent).to(0.2, { x: 2 }))
        .start();
    tween(rewound).to(0.1, { x: 9 }).reverseTime().start();
    await after(42);
    near(
        [last, all, forever, undone, mine, lent, rewound].map(({ x }) => x),
        [103, 303, 6, 1, 1, 2, 0],
    );
    same(endless.duration === Infinity, true);
    endless.stop();
}

async function keepsTime(): Promise<void> {
    const [fast, late, paused, custom, waiting] = Array.from({ length: 5 }, counter);
    tween(fast).to(1, { x: 60 }).timeScale(2).start();
    tween(late).to(1, { x: 60 }).start(0.5);
    const held = tween(paused).to(1, { x: 60 }).start().pause();
    tween(custom)
        .update(1, (target, ratio, scale) => (target.x = ratio * scale), 600)
        .start();
    let isOver = false;
    let ends = 0;
    const short = tween().to(0.05, { x: 1 }, { onComplete: () => ends++ });
    tween(waiting)
        .parallel(
            short,
            tween().updateUntil(() => isOver),
        )
        .set({ x: 2 })
        .start();
    await after(10);
    near(
        [fast, late, paused, custom, waiting].map(({ x }) => x),
        [20, 40, 0, 100, 1],
    );
    isOver = true;
    held.resume();
    await after(5);
    near([paused.x, waiting.x, ends], [5, 2, 1]);
}

async function followsCurves(): Promise<void> {
    const arc = { at: v3(1, 0, 0) };
    const goal = tweenProgress.bezier(v3(0, 8, 0), v3(8, 8, 0), v3(8, 0, 0));
    tween(arc).by(0.2, { at: goal }).id(1).reverse(1).start();
    await after(6);
    near([arc.at.x, arc.at.y], [5, 6]);
    await frames(12);
    near([arc.at.x, arc.at.y], [5, 6]);
    await frames(7);
    near([arc.at.x, arc.at.y], [1, 0]);
}

async function followsNodes(parent: Node): Promise<void> {
    const [bound, free, doomed, hidden] = Array.from({ length: 4 }, () => new Node());
    for (const node of [bound, free, doomed, hidden]) parent.addChild(node);
    const sprite = hidden.addComponent(Sprite);
    tween(bound)
        .to(1, { position: v3(60, 0, 0) })
        .start();
    tween(free).bindNodeState(false).to(1, { angle: 60 }).start();
    tween(doomed).destroySelf().start();
    tween(doomed).delay(9).start();
    tween(hidden).hide().removeSelf().start();
    await after(5);
    bound.active = false;
    free.active = false;
    await frames(5);
    near([bound.position.x, free.angle], [5, 10], 1e-4);
    same(
        [doomed.isValid, Tween.getRunningCount(doomed), sprite.enabled, hidden.parent],
        [false, 0, false, null],
    );
    bound.active = true;
    await frames(5);
    near(bound.position.x, 10, 1e-4);
}

async function stops(): Promise<void> {
    const target = { x: 0, y: 0 };
    let told = 0;
    tween(target).tag(1).to(1, { x: 60 }).start();
    const other = tween(target)
        .to(1, { y: { value: 60, onStop: () => told++ } })
        .start();
    await after(2);
    Tween.stopAllByTag(1);
    same(Tween.getRunningCount(target), 1);
    const manager = TweenSystem.instance.ActionManager;
    const paused = manager.pauseAllRunningActions();
    await frames(3);
    manager.resumeTargets(paused);
    await frames(1);
    other.stop();
    await frames(1);
    near([target.x, target.y, told], [2, 3, 1]);
}

@_decorator.ccclass('Tweens')
export class Tweens extends Case {
    async run(): Promise<void> {
        easings();
        await frames(1);
        for (const check of [moves, composes, keepsTime, followsCurves, followsNodes, stops])
            await check(this.node);
    }
}
