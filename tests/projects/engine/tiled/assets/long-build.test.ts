import { _decorator, BoxCollider2D } from 'cc';
import { Case, same } from './checks';

/** More than a script may do in each frame. */
const TURNS = 35_000_000;

@_decorator.ccclass('LongBuild')
export class LongBuild extends Case {
    run(): void {
        let turns = 0;
        while (turns < TURNS) turns++;
        same([turns, this.addComponent(BoxCollider2D).enabled], [TURNS, true]);
    }
}
