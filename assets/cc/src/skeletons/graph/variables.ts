// A graph's variables, and the conditions that read them.

import { notSimulated } from '../../core/missing';
import { type Bindable, kindOf, type SavedCondition, type SavedVariable } from './file';

export enum VariableType {
    FLOAT,
    BOOLEAN,
    TRIGGER,
    INTEGER,
    VEC3_experimental,
    QUAT_experimental,
}

/** Flags of a trigger. */
const IS_SET = 1;
const LASTS_ONE_FRAME = 2;
const FALSY_OPERATOR = 1;

const COMPARISONS: ((left: number, right: number) => boolean)[] = [
    (left, right) => left === right,
    (left, right) => left !== right,
    (left, right) => left < right,
    (left, right) => left <= right,
    (left, right) => left > right,
    (left, right) => left >= right,
];

const TYPE_OF_KIND: Record<string, VariableType> = {
    TriggerVariable: VariableType.TRIGGER,
    Vec3Variable: VariableType.VEC3_experimental,
    QuatVariable: VariableType.QUAT_experimental,
};

/** What a condition can read of the state that a transition leaves. */
export interface Source {
    readonly progress: number;
    readonly weight: number;
}

export class Variables {
    readonly all = new Map<string, { type: VariableType; value: unknown }>();
    #fleeting: string[] = [];

    constructor(saved: Record<string, SavedVariable> = {}) {
        for (const [name, variable] of Object.entries(saved)) {
            const { _type = VariableType.FLOAT, _flags = 0, _value } = variable;
            const type = TYPE_OF_KIND[kindOf(variable)] ?? _type;
            const unset = type === VariableType.TRIGGER ? (_flags & IS_SET) !== 0 : 0;
            this.all.set(name, { type, value: _value ?? unset });
            if (_flags & LASTS_ONE_FRAME) this.#fleeting.push(name);
        }
    }

    get(name = ''): unknown {
        return this.all.get(name)?.value;
    }

    set(name: string, value: unknown): void {
        const variable = this.all.get(name);
        if (variable) variable.value = value;
    }

    number(bindable: Bindable | number = 0): number {
        if (typeof bindable === 'number') return bindable;
        return Number(this.get(bindable.variable) ?? bindable.value ?? 0);
    }

    endFrame(): void {
        for (const name of this.#fleeting) this.set(name, false);
    }

    holds(condition: SavedCondition, source: Source): boolean {
        const { operator = 0, operand, trigger, rhs } = condition;
        if (trigger !== undefined) return Boolean(this.get(trigger));
        if (operand) return Boolean(this.number(operand)) !== (operator === FALSY_OPERATOR);
        const compare = COMPARISONS[operator] ?? COMPARISONS[0];
        return compare(this.#leftOf(condition, source), this.number(rhs));
    }

    #leftOf({ lhs, lhsBinding }: SavedCondition, source: Source): number {
        switch (lhsBinding && kindOf(lhsBinding)) {
            case 'TCStateWeightBinding':
                return source.weight;
            case 'TCStateMotionTimeBinding':
                return source.progress;
            case 'TCAuxiliaryCurveBinding':
                notSimulated('conditions on auxiliary curves');
                return 0;
            default:
                return Number(this.get(lhsBinding?.variableName) ?? this.number(lhs));
        }
    }
}
