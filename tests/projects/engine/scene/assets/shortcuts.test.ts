// Where the engine spares itself work, a script must not be able to tell.

import { _decorator, Component, instantiate, Node, Prefab, resources, RigidBody2D, Vec2 } from 'cc';
import { Case, frames, same } from './checks';
import { Turret } from './Turret';

const told: string[] = [];

class Idle extends Component {
    update(_dt: number) {}
}

class Busy extends Component {
    update() {
        told.push(this.node.name);
    }
}

/** Its body is empty, but calling it still does something. */
class BusyInItsHead extends Component {
    update(_dt: number, _unused = told.push('head')) {}
}

@_decorator.ccclass('Shortcuts')
export class Shortcuts extends Case {
    async run() {
        await this.emptyUpdates();
        await this.heldVectors();
        this.firstListeners();
        await this.copiesOfAPrefab();
    }

    child(name: string): Node {
        const child = new Node(name);
        this.node.addChild(child);
        return child;
    }

    async emptyUpdates() {
        const idle = this.child('first').addComponent(Idle);
        this.child('a').addComponent(Busy);
        this.child('b').addComponent(Busy);
        this.child('second').addComponent(Idle);
        this.child('head').addComponent(BusyInItsHead);
        await frames(1);
        same(told.splice(0), ['a', 'b', 'head']);

        idle.update = () => told.push('woken');
        await frames(1);
        same(told.splice(0), ['woken', 'a', 'b', 'head']);
    }

    /** Whether a node has a body is remembered, until its components change. */
    async heldVectors() {
        const node = this.child('faller');
        same(node.position.x, 0);
        await frames(2);

        const body = node.addComponent(RigidBody2D);
        body.linearVelocity = new Vec2(1, 0);
        const held = node.position;
        await frames(3);
        const { x } = held;
        same([x > 0, x], [true, node.position.x]);

        // What is written into the position of a node with no body counts from its next change.
        body.destroy();
        await frames(2);
        node.position.x = 500;
        node.angle = 10;
        same(Math.round(node.worldPosition.x), 500);
    }

    /** Nodes with no listener share one empty table. */
    firstListeners() {
        const heard: string[] = [];
        const hearing = this.child('hearing');
        const deaf = this.child('deaf');
        hearing.setPosition(1, 0);
        hearing.on(Node.EventType.TRANSFORM_CHANGED, () => heard.push('moved'));
        hearing.on('ping', () => heard.push('ping'));
        for (const node of [deaf, hearing]) {
            node.setPosition(2, 0);
            node.emit('ping');
        }
        same(heard, ['moved', 'ping']);
    }

    /** The first copy is made from the file, and the others from what was read for the first. */
    async copiesOfAPrefab() {
        const prefab = await new Promise<Prefab>((settle) =>
            resources.load('turret', Prefab, (_, loaded) => settle(loaded)),
        );
        for (let copy = 0; copy < 3; copy++) {
            const node = instantiate(prefab);
            const [barrel] = node.children;
            const turret = node.getComponent(Turret);
            same([node.name, barrel.name], ['Turret', 'Barrel']);
            same(turret.barrel === barrel, true);
            same(turret.bodies.length, 1);
            same(turret.bodies[0] === barrel.getComponent(RigidBody2D), true);
            same([turret.aim.x, turret.aim.y], [1, 2]);

            // None of this may reach the next copy, though it moves that one's ids on.
            node.name = 'Used';
            turret.aim.x = 9;
            turret.bodies.push(null);
            for (let extra = 0; extra <= copy; extra++) this.child('extra');
            barrel.addComponent(Idle);
        }
    }
}
