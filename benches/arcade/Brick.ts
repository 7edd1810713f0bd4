import { _decorator, Component } from 'cc';

/** Counts its hits, and never moves. */
@_decorator.ccclass('Brick')
export class Brick extends Component {
    hits = 0;
    isCracked = false;

    chip(): void {
        this.hits += 1;
        this.isCracked = this.hits > 2;
    }
}
