import { _decorator, Component, ERaycast2DType, PhysicsSystem2D, Vec2 } from 'cc';
import { Player } from './Player';

const PLAYER = 1 << 1;

/** Catches the player who walks right below it. */
@_decorator.ccclass('Sentry')
export class Sentry extends Component {
    lateUpdate(): void {
        const eye = this.node.position;
        const hits = PhysicsSystem2D.instance.raycast(
            eye,
            new Vec2(eye.x, eye.y - 130),
            ERaycast2DType.Closest,
            PLAYER,
        );
        hits[0]?.collider.getComponent(Player)?.hurt();
    }
}
