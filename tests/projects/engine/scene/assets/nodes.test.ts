import { _decorator, BoxCollider2D, Component, Event, find, instantiate, isValid } from 'cc';
import { Layers, Mat4, Node, NodePool, RigidBody2D, UITransform, Vec3 } from 'cc';
import { Case, frames, near, same } from './checks';

const told: string[] = [];

@_decorator.ccclass('Pooled')
class Pooled extends Component {
    @_decorator.property speed = 1;

    onEnable() {
        told.push('enable');
    }
    onDisable() {
        told.push('disable');
    }
    unuse() {
        told.push('unuse');
    }
    reuse(args: unknown[]) {
        told.push(`reuse ${args.join()}`);
    }
}

const xy = ({ x, y }: Vec3): number[] => [x, y];

@_decorator.ccclass('Nodes')
export class Nodes extends Case {
    async run() {
        await this.finding();
        this.internals();
        this.transforms();
        await this.changes();
        await this.events();
        this.bubbling();
        await this.pools();
    }

    child(name = 'Child', parent = this.node): Node {
        const child = new Node(name);
        child.parent = parent;
        return child;
    }

    async finding() {
        const child = this.child();
        same(find('Case/Child') === child, true);
        child.destroy();
        same([isValid(child), isValid(child, true)], [true, false]);
        await frames(1);
        same([find('Case/Child'), isValid(child)], [null, false]);
    }

    internals() {
        const node = this.child();
        same(node.layer, Layers.Enum.DEFAULT);
        const transform = node.addComponent(UITransform);
        same([node._parent === this.node, this.node._children.includes(node)], [true, true]);
        same(
            [node._components[0] === transform, node._uiProps.uiTransformComp === transform],
            [true, true],
        );
        node.width = 30;
        same([transform.width, node.height, node.anchorX, node.childrenCount], [30, 100, 0.5, 0]);
        same(
            [node.getComponent('cc.UITransform') === transform, node.getComponent('UITransform')],
            [true, null],
        );

        const brief = this.child('Brief', node);
        brief._destroyImmediate();
        same([node.children, isValid(brief, true)], [[], false]);

        const children = ['b', 'c', 'a'].map((name) => this.child(name, node));
        node.children.sort((a, b) => a.name.localeCompare(b.name));
        node._updateSiblingIndex();
        same(
            children.map((child) => child.getSiblingIndex()),
            [1, 2, 0],
        );
    }

    transforms() {
        const node = new Node();
        node.setPosition(5, 5);
        node.setPosition(NaN, 1);
        same(xy(node.position), [0, 1]);
        node.position.x = 9;
        node.setScale(2, 2, 2);
        same(node.worldPosition.x, 9);

        const inner = this.child('Inner', node);
        inner.x = 3;
        same([inner.worldPositionX, inner.worldPositionY], [15, 1]);
        inner.worldPositionY = 7;
        near(xy(inner.position), [3, 3]);
        same([inner.getWorldRS().m12, inner.getWorldRS().m00, inner.getWorldRT().m00], [0, 2, 1]);
        inner.matrix = Mat4.fromTranslation(new Mat4(), new Vec3(4, 6, 0));
        near(xy(inner.position), [4, 6]);
    }

    async changes() {
        const outer = this.child();
        const inner = this.child('Inner', outer);
        await frames(1);
        same(inner.hasChangedFlags, 0);
        outer.angle = 10;
        const { POSITION, ROTATION } = Node.TransformBit;
        same([outer.hasChangedFlags, inner.hasChangedFlags], [ROTATION, ROTATION | POSITION]);
    }

    async events() {
        const outer = this.child();
        const inner = this.child('Inner', outer);
        const heard: string[] = [];
        const { EventType } = Node;
        inner.on(EventType.ACTIVE_IN_HIERARCHY_CHANGED, () =>
            heard.push(`${inner.activeInHierarchy}`),
        );
        for (const type of [
            EventType.CHILD_ADDED,
            EventType.CHILD_REMOVED,
            EventType.LAYER_CHANGED,
        ])
            outer.on(type, () => heard.push(type));
        outer.active = false;
        outer.active = true;
        this.child('Brief', outer).removeFromParent();
        outer.layer = Layers.Enum.UI_2D;
        same(heard, ['false', 'true', 'child-added', 'child-removed', 'layer-changed']);

        const moves: number[] = [];
        inner.on(EventType.TRANSFORM_CHANGED, (bit: number) => moves.push(bit));
        inner.addComponent(RigidBody2D);
        inner.addComponent(BoxCollider2D);
        await frames(3);
        same(moves.includes(Node.TransformBit.POSITION), true);
    }

    bubbling() {
        const outer = this.child();
        const inner = this.child('Inner', outer);
        const heard: string[] = [];
        const stop = (event: Event) => {
            heard.push('inner captures');
            event.propagationStopped = true;
        };
        outer.on('ping', () => heard.push('outer captures'), this, true);
        outer.on('ping', () => heard.push('outer'));
        inner.on('ping', () => heard.push('inner'));
        inner.dispatchEvent(new Event('ping', true));
        same(heard.splice(0), ['outer captures', 'inner', 'outer']);
        inner.on('ping', stop, this, true);
        inner.dispatchEvent(new Event('ping', true));
        same(heard, ['outer captures', 'inner captures', 'inner']);
    }

    async pools() {
        const pool = new NodePool('Pooled');
        same([pool.size(), pool.get()], [0, null]);
        const first = this.child();
        first.addComponent(Pooled).speed = 7;
        const second = instantiate(first);
        same([second.parent, second.getComponent(Pooled).speed], [null, 7]);

        pool.put(first);
        pool.put(first);
        pool.put(second);
        same([pool.size(), first.parent], [2, null]);
        same(pool.get(1, 2) === second, true);
        same(told, ['enable', 'disable', 'unuse', 'unuse', 'reuse 1,2']);

        pool.clear();
        await frames(2);
        same([pool.size(), isValid(first), isValid(second)], [0, false, true]);
    }
}
