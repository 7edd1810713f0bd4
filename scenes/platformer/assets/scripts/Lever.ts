import { _decorator, Collider2D, Component, Contact2DType } from 'cc';

const { ccclass, property } = _decorator;

/** Lets the player through the gate. */
@ccclass('Lever')
export class Lever extends Component {
    @property(Collider2D) gate: Collider2D | null = null;

    onEnable(): void {
        this.getComponent(Collider2D)!.on(Contact2DType.BEGIN_CONTACT, this.onTouch, this);
    }

    onDisable(): void {
        this.getComponent(Collider2D)!.off(Contact2DType.BEGIN_CONTACT, this.onTouch, this);
    }

    private onTouch(): void {
        this.scheduleOnce(this.open);
    }

    private open(): void {
        console.log('The gate opens');
        this.gate!.sensor = true;
    }
}
