// A node's listeners, and how an event travels through the tree.

import { type EventType, Listeners, listeners } from '../core/events';
import type { Callback } from '../core/guard';
import { native, POSITION, ROTATION, type TransformPart } from '../native';
import { Event, NodeEventType, TransformBit } from './event';
import type { Node } from './node';
import { changed, isMovedByPhysics } from './pose';
import { id, pausedNodes, pointerNodes } from './registry';
import { Spatial } from './spatial';

export const capturing = Symbol('capturing');
export const activityChanged = Symbol('activityChanged');

/** Until something depends on it, a change of activity is not followed down the tree. */
let isActivityWatched = false;

/** Nodes that have listened for a change of transform, and where physics found them. */
const posesOfWatched = new Map<Listening, string[]>();

function textOf(node: Listening, part: TransformPart): string {
    native.readTransform(node[id], part);
    return native.readout.subarray(0, 4).join();
}

const poseOf = (node: Listening): string[] => [textOf(node, POSITION), textOf(node, ROTATION)];

export function notePosesBeforePhysics(): void {
    if (posesOfWatched.size === 0) return;
    for (const node of posesOfWatched.keys()) {
        if (!node.isValid) posesOfWatched.delete(node);
        else posesOfWatched.set(node, node[isMovedByPhysics] ? poseOf(node) : []);
    }
}

export function tellOfMovesByPhysics(): void {
    if (posesOfWatched.size === 0) return;
    for (const [node, before] of posesOfWatched) {
        if (!node.isValid || before.length === 0) continue;
        const [position, rotation] = poseOf(node);
        const tell = (bit: number): void =>
            node[listeners].announce(NodeEventType.TRANSFORM_CHANGED, bit);
        if (position !== before[0]) tell(TransformBit.POSITION);
        if (rotation !== before[1]) tell(TransformBit.ROTATION);
    }
}

export abstract class Listening extends Spatial {
    readonly [listeners] = new Listeners();
    [capturing]: Listeners | undefined;
    #isTransformHeard = false;

    on(type: EventType, callback: Callback, target?: unknown, capture = false): void {
        this.#listen(type, capture).add(type, callback, target);
    }
    once(type: EventType, callback: Callback, target?: unknown, capture = false): void {
        this.#listen(type, capture).add(type, callback, target, true);
    }
    off(type: EventType, callback?: Callback, target?: unknown, capture = false): void {
        this.#listenersFor(capture).remove(type, callback, target);
    }
    emit(type: EventType, ...args: unknown[]): void {
        this[listeners].emit(type, args);
    }
    targetOff(target: unknown): void {
        for (const each of [this[listeners], this[capturing]]) each?.removeAll(target);
    }
    hasEventListener(type: EventType, callback?: Callback, target?: unknown): boolean {
        return [this[listeners], this[capturing]].some((each) => each?.has(type, callback, target));
    }

    dispatchEvent(this: Node, event: Event): void {
        travel(this, event, (each) => each.emit(event.type, [event]));
    }

    /** Until it is resumed, or activated again. */
    pauseSystemEvents(this: Node, recursive = false): void {
        isActivityWatched = true;
        if (recursive) this.walk((node) => pausedNodes.add(node));
        else pausedNodes.add(this);
    }

    resumeSystemEvents(this: Node, recursive = false): void {
        if (recursive) this.walk((node) => pausedNodes.delete(node));
        else pausedNodes.delete(this);
    }

    [activityChanged](this: Node, isActive: boolean): void {
        if (!isActivityWatched || !this.isValid) return;
        for (const child of this.children.slice()) {
            if (child.active) child[activityChanged](isActive);
        }
        if (isActive) pausedNodes.delete(this);
        this.emit(NodeEventType.ACTIVE_CHANGED, this, isActive);
        this.emit(NodeEventType.ACTIVE_IN_HIERARCHY_CHANGED, this);
    }

    [changed](bit: number): void {
        if (this.#isTransformHeard) this.emit(NodeEventType.TRANSFORM_CHANGED, bit);
    }

    #listen(type: EventType, capture: boolean): Listeners {
        const name = String(type);
        if (name.startsWith('touch-') || name.startsWith('mouse-'))
            pointerNodes.add(this as unknown as Node);
        else if (name.startsWith('active-')) isActivityWatched = true;
        else if (name === NodeEventType.TRANSFORM_CHANGED) {
            posesOfWatched.set(this, []);
            this.#isTransformHeard = true;
        }
        return this.#listenersFor(capture);
    }

    #listenersFor(capture: boolean): Listeners {
        return capture ? (this[capturing] ??= new Listeners()) : this[listeners];
    }
}

/**
 * Down from the root to those that capture, then to the target, and up again if the event bubbles.
 */
export function travel(target: Node, event: Event, tell: (listeners: Listeners) => void): void {
    const above: Node[] = [];
    for (let node = target.parent; node; node = node.parent) above.push(node);
    const visit = (phase: number, node: Node, each: Listeners | undefined): void => {
        event.eventPhase = phase;
        event.currentTarget = node;
        if (each) tell(each);
    };
    event.target = target;
    for (const node of above.toReversed()) {
        visit(Event.CAPTURING_PHASE, node, node[capturing]);
        if (event.propagationStopped) return;
    }
    visit(Event.AT_TARGET, target, target[capturing]);
    if (!event.propagationImmediateStopped) visit(Event.AT_TARGET, target, target[listeners]);
    if (!event.bubbles) return;
    for (const node of above) {
        if (event.propagationStopped) return;
        visit(Event.BUBBLING_PHASE, node, node[listeners]);
    }
}
