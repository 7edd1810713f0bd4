import { _decorator, Component } from 'cc';

@_decorator.ccclass('Missile')
export class Missile extends Component {
    start() {
        this.scheduleOnce(() => this.node.destroy(), 1.5);
    }
}
