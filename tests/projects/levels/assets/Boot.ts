import { _decorator, Component, director } from 'cc';

@_decorator.ccclass('Boot')
export class Boot extends Component {
    start() {
        this.scheduleOnce(() => director.loadScene('Menu'), 0.1);
    }
}
