import { _decorator, Component, Node } from 'cc';

@_decorator.ccclass('Start')
export class Start extends Component {
    presses = 0;

    onLoad() {
        this.node.on(Node.EventType.TOUCH_START, () => this.presses++);
    }
}
