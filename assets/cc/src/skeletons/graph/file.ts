// An animation graph, a variant or a mask, as its file has it once its links are followed.

import type { AnimationClip } from '../../animation/clip';
import { Asset } from '../../assets/index';
import { assetOf } from '../../assets/library';
import { classNamed, type Constructor } from '../../core/classes';
import { native } from '../../native';

/** A variable, or failing that a constant. */
export interface Bindable {
    variable?: string;
    value?: number | boolean;
}

export interface SavedCondition {
    __type__: string;
    operator?: number;
    operand?: Bindable;
    trigger?: string;
    /** From 3.8 the two sides are numbers, and the left has a binding. */
    lhs?: number | Bindable;
    rhs?: number | Bindable;
    lhsBinding?: { __type__: string; variableName?: string } | null;
}

/** The name of a method to call on the node's components. */
export interface EventBinding {
    methodName?: string;
}

export interface SavedTransition {
    __type__: string;
    from: SavedState;
    to: SavedState;
    conditions?: SavedCondition[];
    duration?: number;
    relativeDuration?: boolean;
    exitConditionEnabled?: boolean;
    _exitCondition?: number;
    destinationStart?: number;
    relativeDestinationStart?: boolean;
    startEventBinding?: EventBinding;
    endEventBinding?: EventBinding;
}

export interface BlendItem {
    motion?: SavedMotion | null;
    threshold?: number | { x: number; y: number };
    weight?: number | Bindable;
}

export interface SavedMotion {
    __type__: string;
    clip?: AnimationClip | null;
    _items?: BlendItem[];
    param?: Bindable;
    paramX?: Bindable;
    paramY?: Bindable;
}

export interface SavedState {
    __type__: string;
    name?: string;
    _components?: ({ __type__: string } | null)[];
    _stateMachine?: SavedMachine;
    motion?: SavedMotion | null;
    speed?: number;
    speedMultiplier?: string;
    speedMultiplierEnabled?: boolean;
    transitionInEventBinding?: EventBinding;
    transitionOutEventBinding?: EventBinding;
}

export interface SavedMachine {
    _states: SavedState[];
    _transitions: SavedTransition[];
    _entryState: SavedState;
    _exitState: SavedState;
    _anyState: SavedState;
}

export interface SavedLayer {
    _stateMachine: SavedMachine;
    weight?: number;
    mask?: AnimationMask | null;
    additive?: boolean;
}

export interface SavedVariable {
    __type__: string;
    _type?: number;
    _value?: unknown;
    _flags?: number;
}

export interface SavedGraph {
    _layers?: SavedLayer[];
    _variables?: Record<string, SavedVariable>;
}

interface SavedVariant {
    _graph?: Asset | null;
    _clipOverrides?: { _entries?: { original: AnimationClip; substitution: AnimationClip }[] };
}

type Fields = Record<string, unknown>;

/** Such as `ClipMotion`. */
export const kindOf = (saved: { __type__: string }): string =>
    saved.__type__.replace('cc.animation.', '');

function link(objects: Fields[]): unknown {
    const made = new Map<object, Fields>();
    const visit = (value: unknown): unknown => {
        if (typeof value !== 'object' || value === null) return value;
        const { __id__: index } = value as Fields;
        const saved = typeof index === 'number' ? objects[index] : (value as Fields);
        if (!saved) throw new Error(`it refers to object ${index}, which is missing`);
        if (typeof saved.__uuid__ === 'string') return assetOf(saved.__uuid__);
        if (made.has(saved)) return made.get(saved);
        const name = String(saved.__type__);
        const type =
            /^cc\.(Vec.|Quat|Size|Color|Rect)$/.test(name) && (classNamed(name) as Constructor);
        const object = (type ? new type() : Array.isArray(saved) ? [] : {}) as Fields;
        made.set(saved, object);
        for (const [key, field] of Object.entries(saved))
            if (key !== '__editorExtras__') object[key] = visit(field);
        return object;
    };
    return visit(objects[0]);
}

export const contents = Symbol('contents');

/** Its file is read when a controller first needs it. */
class LinkedAsset<T> extends Asset {
    #contents: T | undefined;

    [contents](): T {
        return (this.#contents ??= link([JSON.parse(native.readText(this.file))].flat()) as T);
    }
}

export class AnimationGraph extends LinkedAsset<SavedGraph> {}
export class AnimationGraphVariant extends LinkedAsset<SavedVariant> {}
export class AnimationMask extends LinkedAsset<{
    _jointMasks?: { path: string; enabled: boolean }[];
}> {}
