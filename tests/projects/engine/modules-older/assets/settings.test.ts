import { _decorator } from 'cc';
import { Case, same } from './checks';

class Base {
    heard: number[] = [];
    kept = 1;

    set watched(given: number) {
        this.heard.push(given);
    }
}

class Fields extends Base {
    kept: number;
    watched = 9;
}

@_decorator.ccclass('Settings')
export class Settings extends Case {
    run(): void {
        same(new Fields(), { heard: [], kept: 1, watched: 9 });
    }
}
