import {
    _decorator,
    Animation,
    AnimationClip,
    BoxCollider2D,
    Node,
    PolygonCollider2D,
    resources,
    Size,
    v2,
} from 'cc';
import { Case, frames, near, same } from './checks';

const load = (name: string) =>
    new Promise<AnimationClip>((done) =>
        resources.load(name, AnimationClip, (_, clip) => done(clip)),
    );

/** The two files hold the same clip, as Creator saves it from 3.3 on and before. */
@_decorator.ccclass('Files')
export class Files extends Case {
    async run(): Promise<void> {
        for (const name of ['swing', 'old-swing']) {
            const clip = await load(name);
            await frames(1);
            const root = new Node();
            const arm = new Node('Arm');
            root.addChild(arm);
            const box = Object.assign(arm.addComponent(BoxCollider2D), {
                size: new Size(1, 4),
                offset: v2(0, 3),
            });
            const polygon = arm.addComponent(PolygonCollider2D);
            Object.assign(root.addComponent(Animation), { defaultClip: clip, playOnLoad: true });
            this.node.addChild(root);
            // A track stays with the node that it found at first.
            arm.name = 'Renamed';

            await frames(7);
            near(
                [box.size.width, box.size.height, box.offset.x, box.offset.y, arm.angle],
                [20, 4, 2, 3, 40],
                1e-4,
            );
            same([box.enabled, arm.active, polygon.points[1].x], [true, true, 10]);
            await frames(3);
            same([box.enabled, arm.active, polygon.points[1].x], [false, false, 30]);
        }
    }
}
