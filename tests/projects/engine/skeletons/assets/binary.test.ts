import { _decorator, dragonBones, Node, sp } from 'cc';
import { Case, same } from './checks';
import { Diary } from './watch';

type Bytes = (number | Bytes)[];

const bufferOf = (bytes: Bytes): ArrayBuffer => new Uint8Array(bytes.flat(9) as number[]).buffer;
const letters = (text: string): number[] => [...text].map((letter) => letter.charCodeAt(0));
const string = (text: string): Bytes => [text.length + 1, letters(text)];
const zeros = (count: number): Bytes => Array.from({ length: count }, () => 0);
const floats = (...values: number[]): Bytes =>
    values.map((value) => [...new Uint8Array(new Float32Array([value]).buffer)].reverse());
const shorts = (...values: number[]): Bytes => values.map((value) => [value, 0]);

const ROOT = [1, string('root'), floats(0, 5, 0, 1, 1, 0, 0, 0), 0, 0];
/** The number 5 stands for -3. */
const EVENT_VALUES = [5, floats(0), 0, 0];
const BEZIER = [2, floats(0, 0, 1, 1)];

// Each turns its one bone until 0.75 s, and fires `step` at 0.25 s.
const SKEL_3_8 = [
    [string('hash'), string('3.8.99'), floats(0, 0, 10, 20), 0],
    [1, string('step')],
    [ROOT, zeros(6)],
    [1, 1, EVENT_VALUES],
    [1, string('walk'), 0],
    [1, 0, 1, 0, 2, floats(0, 0), BEZIER, floats(0.75, 90)],
    zeros(5),
    [1, floats(0.25), 0, 5, floats(0), 0],
];
const SKEL_4_2 = [
    [zeros(8), string('4.2.43'), floats(0, 0, 10, 20, 100), 0],
    0,
    [ROOT, zeros(7)],
    [1, string('step'), EVENT_VALUES],
    [1, string('walk'), 2, 0],
    [1, 0, 1, 0, 2, 1, floats(0, 0, 0.75, 90), BEZIER],
    zeros(6),
    [1, floats(0.25), 0, 5, floats(0), 0],
];

function dbbin(): ArrayBuffer {
    const animation = [{ name: 'bite', duration: 7, offset: [0, 0, 0], action: 0 }];
    const armature = [{ name: 'wolf', actions: [{ type: 10, name: 'snap' }], animation }];
    const header = JSON.stringify({
        frameRate: 25,
        armature,
        offset: [0, 0, 0, 0, 0, 0, 0, 0, 0, 10, 10, 14],
    });
    // Frame 0 has no action, and frame 2 has the armature's first.
    const keys = shorts(0, 0, 2, 1, 0);
    const timeline = shorts(100, 0, 2, 0, 0, 0, 2);
    return bufferOf([
        letters('DBDT'),
        zeros(4),
        header.length,
        zeros(3),
        letters(header),
        keys,
        timeline,
    ]);
}

@_decorator.ccclass('BinaryCase')
export class BinaryCase extends Case {
    async run() {
        for (const bytes of [SKEL_3_8, SKEL_4_2]) {
            const asset = new sp.SkeletonData();
            asset._nativeAsset = bufferOf(bytes);
            const data = asset.getRuntimeData();
            const { duration, timelines } = data.findAnimation('walk');
            const [event] = timelines[0].events;
            same([data.height, data.findBone('root').x, duration], [20, 5, 0.75]);
            same([event.data.name, event.time, event.intValue], ['step', 0.25, -3]);
        }

        const diary = new Diary();
        await diary.take(1);
        const node = new Node();
        this.node.addChild(node);
        const wolf = node.addComponent(dragonBones.ArmatureDisplay);
        wolf.dragonAsset = Object.assign(new dragonBones.DragonBonesAsset(), {
            _nativeAsset: dbbin(),
        });
        wolf.dragonAtlasAsset = new dragonBones.DragonBonesAtlasAsset();
        wolf.armatureName = 'wolf';
        wolf.on(dragonBones.EventObject.FRAME_EVENT, (event) => diary.note(event.name));
        wolf.on(dragonBones.EventObject.COMPLETE, (event) => diary.note(event.type));
        wolf.playAnimation('bite');
        same(await diary.take(20), ['5 snap', '17 complete']);
    }
}
