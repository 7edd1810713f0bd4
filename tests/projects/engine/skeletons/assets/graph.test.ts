import { _decorator, animation, Asset, Component, Node } from 'cc';
import { Case, frames, near, same } from './checks';
import { Diary, load } from './watch';

const { ccclass, property } = _decorator;
const diary = new Diary();

@ccclass('Reporter')
export class Reporter extends animation.StateMachineComponent {
    @property label = '';

    onMotionStateEnter() {
        diary.note(`enter ${this.label}`);
    }
    onMotionStateExit() {
        diary.note(`exit ${this.label}`);
    }
    onStateMachineEnter() {
        diary.note(`enter ${this.label}`);
    }
    onStateMachineExit() {
        diary.note(`exit ${this.label}`);
    }
}

@ccclass('Boxer')
class Boxer extends Component {
    heard(what: string) {
        diary.note(what);
    }
    arrived() {
        diary.note('arrived');
    }
}

const clipsOf = (statuses) => [...statuses].map(({ clip, weight }) => [clip.name, weight]);

// `punch` lasts 0.21 s, switches the fist on at 0.06 s, and moves it 100 a second. `walk` holds the
// fist at 100. The two transitions with neither a condition nor an exit time are never taken.
@ccclass('GraphCase')
export class GraphCase extends Case {
    fist: Node;

    async run() {
        const graph = await this.boxer('boxer');
        same(await diary.take(1), ['1 enter stand']);
        await this.punches(graph);
        await this.walks(graph);

        const variant = await this.boxer('dancer');
        await frames(1);
        same(
            [clipsOf(variant.getCurrentClipStatuses(0)), this.fist.position.x],
            [[['walk', 1]], 100],
        );
    }

    async boxer(file: string): Promise<animation.AnimationController> {
        const asset = await load(file, Asset);
        await diary.take(1);
        const node = new Node();
        this.fist = new Node('fist');
        this.fist.setPosition(8, 3);
        node.addChild(this.fist);
        node.addComponent(Boxer);
        const graph = node.addComponent(animation.AnimationController);
        graph.graph = asset;
        this.node.addChild(node);
        return graph;
    }

    async punches(graph: animation.AnimationController) {
        same([graph.layerCount, this.fist.active, graph.getValue('none')], [1, false, undefined]);
        graph.setValue('punch', true);
        graph.setValue('blink', true);
        same(await diary.take(6), ['1 enter fight', '1 enter punch', '1 exit stand']);
        same(
            [this.fist.active, graph.getValue('punch'), graph.getValue('blink')],
            [true, false, false],
        );
        near(
            [this.fist.position.x, this.fist.position.y, graph.getCurrentStateStatus(0).progress],
            [10, 3, 0.1 / 0.21],
            1e-4,
        );

        // The end is passed in frame 13, and the exit time is looked at in the next.
        graph.setValue('again', true);
        same(await diary.take(8), ['1 impact', '8 enter punch', '8 exit punch']);
        graph.setValue('again', false);
        same(await diary.take(13), [
            '6 impact',
            '13 enter stand',
            '13 exit punch',
            '13 exit fight',
        ]);
        same([this.fist.active, this.fist.position.x], [false, 8]);
    }

    async walks(graph: animation.AnimationController) {
        graph.setValue('speed', 1);
        same(await diary.take(3), ['1 enter move']);
        near(
            [graph.getCurrentTransition(0).time, graph.getCurrentTransition(0).duration],
            [0.05, 0.1],
        );
        // Half of the way to a quarter of the way from 8 to 100.
        near(this.fist.position.x, 19.5, 1e-4);
        same(await diary.take(3), ['3 arrived', '3 exit stand']);
        same([graph.getCurrentTransition(0), graph.getNextStateStatus(0)], [null, null]);
        same(clipsOf(graph.getCurrentClipStatuses(0)), [
            ['stand', 0.75],
            ['walk', 0.25],
        ]);
        // The blend lasts 0.75 x 1 s + 0.25 x 0.5 s.
        near(graph.getCurrentStateStatus(0).progress, 0.1 / 0.875);
        graph.setLayerWeight(0, 0);
        await frames(1);
        same(this.fist.position.x, 8);
    }
}
