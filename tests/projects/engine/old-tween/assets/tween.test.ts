import { _decorator, Node, tween } from 'cc';
import { Case, frames, near } from './checks';

/** The project's version is the last before tweens were rewritten. */
@_decorator.ccclass('OldTweens')
export class OldTweens extends Case {
    async run(): Promise<void> {
        await frames(1);
        const [moved, outer, inner, chained, alone] = Array.from({ length: 5 }, () => ({ x: 0 }));
        const node = new Node();
        this.node.addChild(node);
        tween(node).to(1, { angle: 60 }).start();
        node.active = false;
        // A lone step has read its first value by now.
        tween(moved).to(1, { x: 60 }).start();
        moved.x = 1000;
        tween(outer)
            .then(tween(inner).to(1, { x: 60 }))
            .start();
        tween(chained).delay(0.05).by(1, { x: 60 }).repeatForever().start();
        tween(alone)
            .then(tween().by(0.11, { x: 1 }).repeatForever())
            .start();

        await frames(15);
        near(
            [node.angle, moved.x, outer.x, inner.x, chained.x, alone.x],
            [14, 14, 14, 0, 0, 2],
            1e-4,
        );
    }
}
