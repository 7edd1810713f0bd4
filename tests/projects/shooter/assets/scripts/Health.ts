import { _decorator, Collider2D, Component, Contact2DType } from 'cc';

@_decorator.ccclass('Health')
export class Health extends Component {
    hits = 0;

    start() {
        this.getComponent(Collider2D)!.on(Contact2DType.BEGIN_CONTACT, this.onHit, this);
    }

    onHit() {
        this.hits++;
    }
}
