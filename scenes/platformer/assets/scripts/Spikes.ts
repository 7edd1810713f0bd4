import { _decorator, type Collider2D, Component, Contact2DType } from 'cc';
import { Player } from './Player';

/** Sends the player back to the start. */
@_decorator.ccclass('Spikes')
export class Spikes extends Component {
    onEnable(): void {
        this.node.on(Contact2DType.BEGIN_CONTACT, this.onTouch, this);
    }

    onDisable(): void {
        this.node.off(Contact2DType.BEGIN_CONTACT, this.onTouch, this);
    }

    private onTouch(_self: Collider2D, other: Collider2D): void {
        other.getComponent(Player)?.hurt();
    }
}
