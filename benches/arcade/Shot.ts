import { _decorator, Collider2D, Component, Contact2DType } from 'cc';
import { Brick } from './Brick';
import { Drone } from './Drone';

/** Is spent on the first thing that it hits. */
@_decorator.ccclass('Shot')
export class Shot extends Component {
    isSpent = false;

    start(): void {
        this.getComponent(Collider2D)!.on(Contact2DType.BEGIN_CONTACT, this.onHit, this);
    }

    onHit(_own: Collider2D, other: Collider2D): void {
        if (this.isSpent) return;
        this.isSpent = true;
        other.getComponent(Drone)?.hurt();
        other.getComponent(Brick)?.chip();
        this.scheduleOnce(() => this.node.destroy());
    }
}
