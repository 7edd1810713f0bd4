import { _decorator, Collider2D, Component, Contact2DType, type IPhysics2DContact } from 'cc';

/** Throws back whatever lands on it, faster than it came. */
@_decorator.ccclass('Spring')
export class Spring extends Component {
    onEnable(): void {
        this.getComponent(Collider2D)!.on(Contact2DType.POST_SOLVE, this.bounce, this);
    }

    onDisable(): void {
        this.getComponent(Collider2D)!.off(Contact2DType.POST_SOLVE, this.bounce, this);
    }

    private bounce(_self: Collider2D, _other: Collider2D, contact: IPhysics2DContact): void {
        contact.setRestitution(1.3);
    }
}
