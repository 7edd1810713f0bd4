import { _decorator, Component } from 'cc';

@_decorator.ccclass('Game')
export class Game extends Component {
    static instance: Game;

    landings = 0;
    looks = 0;
    lazy = new Proxy({}, { ownKeys: () => [`${this.looks++}`] });
    table: unknown = { ...Array.from({ length: 2000 }, () => 0) };
    novel = 'x'.repeat(2000);

    update() {
        if (this.landings === 0) return;
        this.table = null;
        this.novel = 'the end';
    }

    onLoad() {
        Game.instance = this;
        Object.defineProperty(this, 'spy', { enumerable: true, get: () => this.looks++ });
    }
}
