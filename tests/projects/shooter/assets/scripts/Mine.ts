import { _decorator, Collider2D, Component } from 'cc';

@_decorator.ccclass('Mine')
export class Mine extends Component {
    arm(isFriendly: boolean) {
        if (isFriendly) {
            this.getComponent(Collider2D)!.group = 1 << 1;
        }
    }
}
