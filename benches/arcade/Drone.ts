import { _decorator, Component, director, RigidBody2D, tween, Vec2, Vec3 } from 'cc';

const SPEED = 4;

/** Flies from one place to the next, until it is shot down. */
@_decorator.ccclass('Drone')
export class Drone extends Component {
    health = 3;
    patience = 0;
    goal = new Vec2();
    random = (): number => 0;

    update(seconds: number): void {
        this.patience -= seconds;
        if (this.patience <= 0) {
            this.patience = 2;
            this.goal.set(600 * this.random(), 320 * this.random());
        }
        const here = this.node.position;
        const wanted = new Vec2(this.goal.x - here.x, this.goal.y - here.y);
        wanted.normalize().multiplyScalar(SPEED);
        const body = this.getComponent(RigidBody2D)!;
        body.linearVelocity = body.linearVelocity.clone().lerp(wanted, 0.1);
    }

    hurt(): void {
        this.health -= 1;
        if (this.health !== 0) return;
        director.emit('drone-down');
        tween(this.node)
            .to(0.2, { scale: new Vec3(0.3, 0.3, 1) })
            .call(() => this.node.destroy())
            .start();
    }
}
