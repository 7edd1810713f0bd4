import * as cc from 'cc';
import { _decorator, Asset, Component, js, MeshRenderer, MotionStreak, Node } from 'cc';
import { Renderer, Sprite, Vec3, VideoClip } from 'cc';
import sdk, { Client } from 'absent-sdk';
import { Case, frames, same } from './checks';

let loads = 0;

@_decorator.ccclass('Trail')
class Trail extends MotionStreak {
    onEnable() {
        super.onEnable();
        loads++;
    }
}

@_decorator.ccclass('StandIns')
export class StandIns extends Case {
    async run() {
        this.components();
        this.members();
        await this.packages();
    }

    components() {
        const node = new Node();
        node.parent = this.node;
        const mesh = node.addComponent('cc.MeshRenderer');
        same([mesh instanceof MeshRenderer, mesh instanceof Component], [true, true]);
        for (const kind of [MeshRenderer, Renderer, 'cc.ModelRenderer', 'cc.ModelComponent'])
            same(node.getComponent(kind) === mesh, true);
        same([js.getClassName(mesh), node.getComponent(Sprite)], ['cc.MeshRenderer', null]);
        same(new Node().addComponent(Sprite) instanceof Renderer, true);
        same(
            [new VideoClip() instanceof Asset, cc.RigidBodyComponent === cc.RigidBody],
            [true, true],
        );
        node.addComponent(Trail);
        same(loads, 1);
    }

    members() {
        const body = new Node().addComponent(cc.RigidBody);
        same(
            [body.isSleeping, body.mass + 1, body.getMask(), body.wakeUp()],
            [false, 1, 0, undefined],
        );
        same([body.linearFactor instanceof Vec3, new MeshRenderer().sharedMaterials], [true, []]);
        body.mass = 4;
        same([body.mass, new cc.RigidBody().mass], [4, 0]);
        same(
            [body.notInTheEngine, body.update, cc.notInTheEngine],
            [undefined, undefined, undefined],
        );
        same([cc.ERigidBodyType.STATIC, cc.ERigidBodyType[2]], [2, 'STATIC']);
        same(cc.PhysicsSystem.instance.raycastClosest(), false);

        // Its events are real.
        const collider = new cc.BoxCollider();
        let heard = 0;
        collider.once('ping', () => heard++);
        collider.emit('ping');
        same(heard, 1);
    }

    async packages() {
        const steps: string[] = [];
        sdk.init()
            .then(() => steps.push('then'))
            .catch(() => steps.push('catch'))
            .finally(() => steps.push('finally'));
        const session = await sdk.login();
        await session.profile.load();
        same(steps, ['then', 'finally']);
        same(
            [sdk.isReady(), sdk.name.indexOf('x'), sdk.list().length, [...sdk.list()]],
            [false, -1, 0, []],
        );

        class Lobby extends Client {}
        const lobby = new Lobby();
        lobby.connect();
        same([lobby instanceof Lobby, lobby._socket], [true, undefined]);

        // A loop of awaits takes a frame for each turn.
        let turns = 0;
        const poll = async () => {
            for (; ; turns++) await sdk.poll();
        };
        void poll();
        await frames(5);
        same(turns, 4);
    }
}
