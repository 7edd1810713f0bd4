import {
    _decorator,
    animation,
    Animation,
    AnimationClip,
    Component,
    ExtrapolationMode,
    Node,
    RealCurve,
    RealInterpolationMode,
    Sprite,
    SpriteFrame,
    TangentWeightMode,
} from 'cc';
import { Case, frames, near, same } from './checks';

const { WrapMode } = AnimationClip;

// A clip that starts between frames shows its start in the next.
const after = (sixtieths: number) => frames(sixtieths + 1);

@_decorator.ccclass('Listener')
class Listener extends Component {
    heard: string[] = [];

    hear(word: string): void {
        this.heard.push(word);
    }
}

/** Over 0.21 s, x grows by one a frame from `from`. A lap so ends in the middle of a frame. */
function slide(name: string, wrapMode = WrapMode.Normal, from = 0): AnimationClip {
    const track = new animation.VectorTrack();
    track.componentsCount = 3;
    track.path = new animation.TrackPath().toProperty('position');
    track.channels()[0].curve.assignSorted([
        [0, from],
        [0.21, { value: from + 12.6 }],
    ]);
    const clip = Object.assign(new AnimationClip(), { name, wrapMode, duration: 0.21 });
    clip.addTrack(track);
    clip.events = Object.entries({ end: 0.21, start: 0, middle: 0.1 }).map(([word, frame]) => ({
        frame,
        func: 'hear',
        params: [word],
    }));
    return clip;
}

function actor(parent: Node, ...clips: AnimationClip[]) {
    const node = new Node();
    parent.addChild(node);
    const { heard } = node.addComponent(Listener);
    node.addComponent(Sprite);
    const player = node.addComponent(Animation);
    player.clips = clips;
    const told: string[] = [];
    for (const type of Object.values(Animation.EventType))
        player.on(type, (_, state) => told.push(`${type} ${state.name}`));
    player.play(clips[0].name);
    return { node, player, heard, told };
}

function curves(): void {
    const curve = new RealCurve();
    curve.assignSorted([0, 2], [{ value: 0, easingMethod: 2 }, 8]);
    near(
        [-1, 1, 3].map((time) => curve.evaluate(time)),
        [0, 2, 8],
    );
    curve.preExtrapolation = ExtrapolationMode.LINEAR;
    curve.postExtrapolation = ExtrapolationMode.PING_PONG;
    near(
        [-1, 3].map((time) => curve.evaluate(time)),
        [-4, 2],
    );
    const first = curve.getKeyframeValue(0);
    Object.assign(first, { interpolationMode: RealInterpolationMode.CUBIC, rightTangent: 12 });
    // The curve's heights are 0, 8, 8 and 8.
    near(curve.evaluate(1), 7);
    Object.assign(first, {
        rightTangent: 0,
        tangentWeightMode: TangentWeightMode.RIGHT,
        rightTangentWeight: 2,
    });
    // Its times are now 0, 2, 4/3 and 2, whose middle is 1.5, and its heights 0, 0, 8 and 8.
    near(curve.evaluate(1.5), 4);
    first.interpolationMode = RealInterpolationMode.CONSTANT;
    same([curve.addKeyFrame(1, 5), curve.evaluate(0.9), curve.evaluate(1)], [1, 0, 5]);
}

async function wraps(parent: Node): Promise<void> {
    const modes = [
        WrapMode.Normal,
        WrapMode.Loop,
        WrapMode.PingPong,
        WrapMode.Reverse,
        WrapMode.LoopReverse,
    ];
    const actors = modes.map((mode) => actor(parent, slide('a', mode)));
    const [once, loop] = actors;
    once.node.setPosition(0, 7);
    await after(20);
    near(
        actors.map(({ node }) => node.position.x),
        [12.6, 7.4, 5.2, 0, 5.2],
        1e-4,
    );
    near(once.node.position.y, 7);
    same(
        actors.map(({ heard }) => heard.join(' ')),
        [
            'start middle end',
            'start middle end start middle',
            'start middle end middle',
            'end middle start',
            'end middle start end middle',
        ],
    );
    same(
        [once.told, loop.told],
        [
            ['play a', 'stop a', 'finished a'],
            ['play a', 'lastframe a'],
        ],
    );
}

async function obeysItsState(parent: Node): Promise<void> {
    const actors = Array.from({ length: 5 }, () => actor(parent, slide('a')));
    const [fast, twice, late, jumped, backwards] = actors.map(({ player }) => player.getState('a'));
    fast.speed = 2;
    twice.repeatCount = 2;
    late.delay = 2.5 / 60;
    jumped.setTime(7 / 60);
    backwards.speed = -1;
    await after(4);
    near(
        actors.map(({ node }) => node.position.x),
        [8, 4, 2, 11, 8.6],
        1e-4,
    );
    same(actors[3].heard, []);
    await frames(16);
    same([fast.isPlaying, twice.isPlaying], [false, true]);
    await frames(6);
    same(actors[1].told, ['play a', 'lastframe a', 'lastframe a', 'stop a', 'finished a']);
}

async function pausesAndRestarts(parent: Node): Promise<void> {
    const { node, player, told } = actor(parent, slide('a'));
    await after(3);
    node.active = false;
    await frames(3);
    node.active = true;
    await frames(1);
    near(node.position.x, 4, 1e-4);
    player.play('a');
    player.play('unknown');
    await after(1);
    near(node.position.x, 1, 1e-4);
    same(told, ['play a', 'pause a', 'resume a', 'stop a', 'play a']);
}

async function fades(parent: Node): Promise<void> {
    const pairs = [false, true].map((enableTrsBlending) =>
        [slide('a'), slide('b', WrapMode.Normal, 100)].map((clip) =>
            Object.assign(clip, { enableTrsBlending }),
        ),
    );
    const [cut, blended] = pairs.map((clips) => actor(parent, ...clips));
    await after(0);
    for (const { player } of [cut, blended]) player.crossFade('b', 0.1);
    await frames(3);
    near(
        [cut.player.getState('a').weight, cut.node.position.x, blended.node.position.x],
        [0.5, 102, (3 + 102) / 2],
        1e-4,
    );
    await frames(4);
    same(cut.told, ['play a', 'play b', 'stop a']);
}

async function showsFrames(parent: Node): Promise<void> {
    const pictures = [new SpriteFrame(), new SpriteFrame()];
    const clip = Object.assign(AnimationClip.createWithSpriteFrames(pictures, 10), {
        name: 'walk',
    });
    const { node } = actor(parent, clip);
    const shown = () => pictures.indexOf(node.getComponent(Sprite).spriteFrame);
    await after(5);
    same([clip.duration, shown()], [0.2, 0]);
    await frames(1);
    same(shown(), 1);
}

@_decorator.ccclass('Playing')
export class Playing extends Case {
    async run(): Promise<void> {
        curves();
        await frames(1);
        for (const check of [wraps, obeysItsState, pausesAndRestarts, fades, showsFrames])
            await check(this.node);
    }
}
