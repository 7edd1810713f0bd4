// Events that travel through the node tree, and the names of a node's own.

import type { Node } from './node';

export class Event {
    static readonly NO_TYPE = 'no_type';
    static readonly TOUCH = 'touch';
    static readonly MOUSE = 'mouse';
    static readonly KEYBOARD = 'keyboard';
    static readonly ACCELERATION = 'acceleration';
    static readonly NONE = 0;
    static readonly CAPTURING_PHASE = 1;
    static readonly AT_TARGET = 2;
    static readonly BUBBLING_PHASE = 3;

    target: Node | null = null;
    currentTarget: Node | null = null;
    eventPhase = Event.NONE;
    propagationStopped = false;
    propagationImmediateStopped = false;

    constructor(
        public type: string,
        public bubbles = false,
    ) {}

    unuse(): void {
        this.reuse(Event.NO_TYPE);
        this.target = null;
        this.currentTarget = null;
        this.eventPhase = Event.NONE;
        this.propagationStopped = false;
        this.propagationImmediateStopped = false;
    }
    reuse(type: string, bubbles = false): void {
        this.type = type;
        this.bubbles = bubbles;
    }
    isStopped(): boolean {
        return this.propagationStopped || this.propagationImmediateStopped;
    }
    getCurrentTarget(): Node | null {
        return this.currentTarget;
    }
    getType(): string {
        return this.type;
    }
}

export const PointerEventType = {
    TOUCH_START: 'touch-start',
    TOUCH_MOVE: 'touch-move',
    TOUCH_END: 'touch-end',
    TOUCH_CANCEL: 'touch-cancel',
    MOUSE_DOWN: 'mouse-down',
    MOUSE_MOVE: 'mouse-move',
    MOUSE_UP: 'mouse-up',
    MOUSE_WHEEL: 'mouse-wheel',
    MOUSE_ENTER: 'mouse-enter',
    MOUSE_LEAVE: 'mouse-leave',
} as const;

export const NodeEventType = {
    ...PointerEventType,
    TRANSFORM_CHANGED: 'transform-changed',
    SIZE_CHANGED: 'size-changed',
    ANCHOR_CHANGED: 'anchor-changed',
    COLOR_CHANGED: 'color-changed',
    CHILD_ADDED: 'child-added',
    CHILD_REMOVED: 'child-removed',
    PARENT_CHANGED: 'parent-changed',
    NODE_DESTROYED: 'node-destroyed',
    LAYER_CHANGED: 'layer-changed',
    SIBLING_ORDER_CHANGED: 'sibling-order-changed',
    CHILDREN_ORDER_CHANGED: 'sibling-order-changed',
    ACTIVE_IN_HIERARCHY_CHANGED: 'active-in-hierarchy-changed',
    ACTIVE_CHANGED: 'active-changed',
    COMPONENT_ADDED: 'component-added',
    COMPONENT_REMOVED: 'component-removed',
} as const;

export const TransformBit = { NONE: 0, POSITION: 1, ROTATION: 2, SCALE: 4, RS: 6, TRS: 7 } as const;
export const MobilityMode = { Static: 0, Stationary: 1, Movable: 2 } as const;
export const NodeSpace = { LOCAL: 0, WORLD: 1 } as const;
