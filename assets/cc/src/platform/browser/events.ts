// The DOM's events. They are not the engine's, though some names are the same.

import { type Callback, guarded } from '../../core/guard';
import { clockGlobals, totalTime } from '../clock';

type Handler = Callback | { handleEvent: Callback };
type Options = boolean | { once?: boolean };

const isHalted = Symbol('isHalted');

export class Event {
    target: unknown = null;
    currentTarget: unknown = null;
    bubbles = false;
    cancelBubble = false;
    defaultPrevented = false;
    readonly timeStamp = totalTime();
    [isHalted] = false;

    /** It takes whatever fields it is given, so one class serves for every kind of event. */
    constructor(
        readonly type: string,
        fields?: object,
    ) {
        Object.assign(this, fields);
    }

    preventDefault(): void {
        this.defaultPrevented = true;
    }
    stopPropagation(): void {
        this.cancelBubble = true;
    }
    stopImmediatePropagation(): void {
        this.cancelBubble = true;
        this[isHalted] = true;
    }
}

export class CustomEvent extends Event {}
export class MessageEvent extends Event {}
export class ErrorEvent extends Event {}
export class CloseEvent extends Event {}
export class ProgressEvent extends Event {}
export class UIEvent extends Event {}
export class KeyboardEvent extends UIEvent {}
export class TouchEvent extends UIEvent {}
export class MouseEvent extends UIEvent {}
export class PointerEvent extends MouseEvent {}
export class WheelEvent extends MouseEvent {}

export class EventTarget {
    /** For each type of event, its handlers, and whether each is to be called only once. */
    #handlers = new Map<string, Map<Handler, boolean>>();
    #owner: object;

    /** The global object is no EventTarget, and has one that acts for it. */
    constructor(owner?: object) {
        this.#owner = owner ?? this;
    }

    addEventListener(type: string, handler: Handler | null, options?: Options): void {
        if (!handler) return;
        const handlers = this.#handlers.get(type) ?? new Map();
        handlers.set(handler, typeof options === 'object' && Boolean(options?.once));
        this.#handlers.set(type, handlers);
    }

    removeEventListener(type: string, handler: Handler): void {
        this.#handlers.get(type)?.delete(handler);
    }

    dispatchEvent(event: Event): boolean {
        const owner = this.#owner;
        event.target ??= owner;
        event.currentTarget = owner;
        const assigned: unknown = Object.getOwnPropertyDescriptor(owner, `on${event.type}`)?.value;
        if (typeof assigned === 'function') guarded(assigned as Callback, owner, event);
        const handlers = this.#handlers.get(event.type) ?? new Map<Handler, boolean>();
        for (const [handler, once] of Array.from(handlers)) {
            if (event[isHalted] || !handlers.has(handler)) continue;
            if (once) handlers.delete(handler);
            if (typeof handler === 'function') guarded(handler, owner, event);
            else guarded(handler.handleEvent, handler, event);
        }
        return !event.defaultPrevented;
    }
}

declare const DOMException: new (message: string, name: string) => Error;

export const domError = (name: string, message: string): Error => new DOMException(message, name);

export class AbortSignal extends EventTarget {
    aborted = false;
    reason: unknown = undefined;

    static timeout(milliseconds: number): AbortSignal {
        const controller = new AbortController();
        const reason = domError('TimeoutError', 'signal timed out');
        clockGlobals.setTimeout(() => controller.abort(reason), milliseconds);
        return controller.signal;
    }

    throwIfAborted(): void {
        if (this.aborted) throw this.reason;
    }
}

export class AbortController {
    readonly signal = new AbortSignal();

    abort(reason: unknown = domError('AbortError', 'signal is aborted without reason')): void {
        if (this.signal.aborted) return;
        this.signal.aborted = true;
        this.signal.reason = reason;
        this.signal.dispatchEvent(new Event('abort'));
    }
}
