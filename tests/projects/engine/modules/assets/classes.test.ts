import { _decorator, Component, Node } from 'cc';
import { Case, same } from './checks';
import { type OnlyAType, value } from './lib/value';

const { ccclass, property } = _decorator;

function doubled(_target, _key, descriptor) {
    const { initializer } = descriptor;
    descriptor.initializer = function () {
        return 2 * initializer.call(this);
    };
}

function clamped(_target, key, descriptor) {
    return {
        get() {
            return this[`_${key}`] ?? descriptor.initializer.call(this);
        },
        set(given) {
            this[`_${key}`] = Math.min(given, 10);
        },
    };
}

class Base {
    heard: number[] = [];
    kept = 1;
    reset = 1;

    set watched(given: number) {
        this.heard.push(given);
    }
}

class Fields extends Base {
    @doubled static shared = 4;
    first = 1;
    @doubled
    second: number = this.first + 2;
    third = this.second + 1;
    @clamped health = 5;
    declare kept: number;
    reset: number;
    watched = 9;
}

@ccclass('Early')
class Early extends Component {
    @property({ type: [Late] }) items: Late[] = [];
    @property(Node) target!: Node;
    name = 'own name';
}

@ccclass('Late')
class Late {}

const enum Side {
    Left = 1,
    Right = Left << 1,
}

namespace Shapes {
    export const sides = 4;
    export class Square {}
}
namespace Shapes {
    export function make(): Square {
        return new Shapes.Square();
    }
}

@ccclass('Classes')
export class Classes extends Case {
    run(): void {
        const fields = new Fields();
        same([fields.first, fields.second, fields.third, Fields.shared], [1, 6, 7, 8]);
        same([fields.health, Object.hasOwn(fields, 'health')], [5, false]);
        fields.health = 99;
        same([fields.health, new Fields().health], [10, 5]);
        same([fields.kept, fields.reset === undefined, fields.heard], [1, true, [9]]);
        same(Object.getOwnPropertyNames(Fields.prototype), ['constructor', 'health']);

        const early = this.node.addComponent(Early);
        same([early.items, 'target' in early, early.name], [[], true, 'own name']);

        const typed: OnlyAType = value;
        same([Side.Right, Shapes.sides, typed], [2, 4, 42]);
        same(Shapes.make() instanceof Shapes.Square, true);
    }
}
