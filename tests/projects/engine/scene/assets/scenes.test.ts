import { _decorator, Director, director, find, isValid, Node, Scene } from 'cc';
import { Case, frames, same } from './checks';
import { Keeper } from './Keeper';

const tops = (): string[] => director.getScene().children.map((node) => node.name);
const load = (name: string) => new Promise((done) => director.loadScene(name, done));

@_decorator.ccclass('Scenes')
export class Scenes extends Case {
    updates = 0;

    update() {
        this.updates++;
    }

    async run() {
        director.addPersistRootNode(this.node);
        await this.loading();
        await this.persisting();
        await this.madeByScript();
    }

    async loading() {
        const first = director.getScene();
        const order: string[] = [];
        director.once(Director.EVENT_BEFORE_SCENE_LOADING, (name: string) => order.push(name));
        director.once(Director.EVENT_BEFORE_SCENE_LAUNCH, () => order.push('before'));
        director.once(Director.EVENT_AFTER_SCENE_LAUNCH, () => order.push('after'));
        const launched = (problem: unknown, scene: Scene) => order.push(`${problem} ${scene.name}`);
        same(director.loadScene('Nowhere'), false);
        same(
            director.loadScene('Home', launched, () => order.push('unloaded')),
            true,
        );
        same([director.loadScene('Away'), tops()], [false, ['Case']]);
        await frames(2);
        same(order, ['Home', 'unloaded', 'before', 'null Home', 'after']);
        same(tops(), ['Keeper', 'Floor', 'Case']);
        same([isValid(first), this.node.scene === director.getScene()], [false, true]);
    }

    async persisting() {
        const keeper = find('Keeper');
        const floor = find('Floor');
        await load('Away');
        same([find('Keeper') === keeper, isValid(floor), tops()[0]], [true, false, 'Wall']);

        // Back in its own scene, it takes the place of its saved self, which never loads.
        await load('Home');
        await frames(1);
        same(
            [tops(), find('Keeper') === keeper, Keeper.loads],
            [['Keeper', 'Floor', 'Case'], true, 1],
        );

        director.removePersistRootNode(keeper);
        await load('Away');
        same([tops(), isValid(keeper)], [['Wall', 'Case'], false]);
        const before = this.updates;
        await frames(2);
        same(this.updates - before, 2);
    }

    async madeByScript() {
        const scene = new Scene('Made');
        const node = new Node('Fresh');
        scene.addChild(node);
        same([director.getScene().name, node.activeInHierarchy], ['Away', false]);
        director.runScene(scene);
        await frames(3);
        same([director.getScene() === scene, node.activeInHierarchy], [true, true]);
        same(tops().sort(), ['Case', 'Fresh']);
    }
}
