// `System`: something that the director calls in every frame.

import { Enum } from './enums';

export class System {
    static readonly Priority = Enum({ LOW: 0, MEDIUM: 100, HIGH: 200, SCHEDULER: 2 ** 31 });

    id = '';
    priority = 0;

    /** The highest comes first. */
    static sortByPriority(a: System, b: System): number {
        return Math.sign(b.priority - a.priority);
    }

    init(): void {}
    /** Between the components' `update` and `lateUpdate`. */
    update(_dt: number): void {}
    /** After `lateUpdate`, once what was destroyed is gone. Physics steps here, at priority LOW. */
    postUpdate(_dt: number): void {}
    destroy(): void {}
}
