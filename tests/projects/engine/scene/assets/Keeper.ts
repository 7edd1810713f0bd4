import { _decorator, Component, director } from 'cc';

@_decorator.ccclass('Keeper')
export class Keeper extends Component {
    static loads = 0;

    onLoad() {
        Keeper.loads++;
        director.addPersistRootNode(this.node);
    }
}
