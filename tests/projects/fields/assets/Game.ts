import { _decorator, Component } from 'cc';

@_decorator.ccclass('Game')
export class Game extends Component {
    static instance: Game;

    landings = 0;
    looks = 0;
    lazy = new Proxy({}, { ownKeys: () => [`${this.looks++}`] });

    onLoad() {
        Game.instance = this;
        Object.defineProperty(this, 'spy', { enumerable: true, get: () => this.looks++ });
    }
}
