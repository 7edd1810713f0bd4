import { _decorator, Component, instantiate, Prefab } from 'cc';
import { Mine } from './Mine';

@_decorator.ccclass('Minefield')
export class Minefield extends Component {
    @_decorator.property(Prefab) mine: Prefab | null = null;

    start() {
        for (let place = 0; place < 2; place++) {
            const mine = instantiate(this.mine!);
            mine.setPosition(place * 80, 0);
            mine.getComponent(Mine)!.arm(place === 0);
            this.node.addChild(mine);
        }
    }
}
