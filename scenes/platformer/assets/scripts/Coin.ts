import { _decorator, Collider2D, Component, Contact2DType } from 'cc';

/** Vanishes when the player touches it. */
@_decorator.ccclass('Coin')
export class Coin extends Component {
    onEnable(): void {
        this.getComponent(Collider2D)!.on(Contact2DType.BEGIN_CONTACT, this.onTouch, this);
    }

    onDisable(): void {
        this.getComponent(Collider2D)!.off(Contact2DType.BEGIN_CONTACT, this.onTouch, this);
    }

    private onTouch(): void {
        console.log('Coin taken');
        this.scheduleOnce((): void => void this.node.destroy());
    }
}
