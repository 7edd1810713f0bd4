import { _decorator, BoxCollider2D, Director, director, Game, game, Node } from 'cc';
import { RigidBody2D, Scheduler, System, Vec2 } from 'cc';
import { Case, frames, near, same } from './checks';

const wait = (milliseconds: number) => new Promise((done) => setTimeout(done, milliseconds));

let hasHeardOfStart = false;
game.once(Game.EVENT_GAME_INITED, () => (hasHeardOfStart = true));

@_decorator.ccclass('Time')
export class Time extends Case {
    steps: string[] = [];
    dt = 0;

    update(dt: number) {
        this.dt = dt;
        this.steps.push('update');
    }

    lateUpdate() {
        this.steps.push('late');
    }

    async run() {
        same([hasHeardOfStart, game.inited, Director.instance === director], [true, true, true]);
        await frames(1);
        await this.systems();
        await this.pausing();
        await this.slowMotion();
    }

    async systems() {
        const { steps } = this;
        const system = (name: string) =>
            Object.assign(new System(), {
                update: () => steps.push(name),
                postUpdate: () => steps.push(`${name} after`),
            });
        const low = system('low');
        const high = system('high');
        director.registerSystem('low', low, System.Priority.LOW);
        director.registerSystem('high', high, System.Priority.HIGH);
        director.once(Director.EVENT_AFTER_PHYSICS, () => steps.push('physics'));
        same(director.getSystem(Scheduler.ID) === director.getScheduler(), true);
        steps.length = 0;
        await frames(1);
        same(steps, ['update', 'high', 'low', 'late', 'high after', 'physics', 'low after']);
        director.unregisterSystem(low);
        director.unregisterSystem(high);
    }

    async pausing() {
        let ends = 0;
        director.on(Director.EVENT_END_FRAME, () => ends++);
        this.steps.length = 0;
        director.pause();
        await frames(2);
        same([this.steps, ends, game.isPaused()], [[], 2, false]);
        director.resume();

        game.pause();
        same([game.isPaused(), director.isPaused()], [true, false]);
        director.resume();
        await wait(100);
        same([this.steps, ends], [[], 2]);
        game.resume();
        await frames(2);
        same(this.steps.includes('update'), true);
    }

    async slowMotion() {
        const node = new Node();
        node.parent = this.node;
        const body = node.addComponent(RigidBody2D);
        node.addComponent(BoxCollider2D);
        body.gravityScale = 0;
        // A metre a second is 32 pixels.
        body.linearVelocity = new Vec2(1, 0);
        const { tick } = director;
        director.tick = (dt: number) => tick.call(director, dt / 2);
        await frames(60);
        near(this.dt, 1 / 120);
        near(node.x, 16, 32 / 60 + 0.01);
    }
}
