// `input`, and the way that what a player does reaches nodes and scripts.

import { EventTarget, type EventType, listeners } from '../core/events';
import type { Callback } from '../core/guard';
import { notSimulated } from '../core/missing';
import { Vec2 } from '../math/index';
import { PointerEventType as Pointer } from '../scene/event';
import { type Node, travel } from '../scene/node';
import { pointerNodes } from '../scene/registry';
import { hudCameraOf, worldToScreen } from '../ui/camera';
import { UITransform } from '../ui/transform';
import { EventKeyboard, EventMouse, type EventPointer, EventTouch } from './events';

export const SystemEventType = {
    ...Pointer,
    KEY_DOWN: 'keydown',
    KEY_PRESSING: 'key-pressing',
    KEY_UP: 'keyup',
    DEVICEMOTION: 'devicemotion',
    GAMEPAD_INPUT: 'gamepad-input',
    GAMEPAD_CHANGE: 'gamepad-change',
} as const;

export class Input extends EventTarget {
    static readonly EventType = SystemEventType;

    override on<F extends Callback>(
        type: EventType,
        callback: F,
        target?: unknown,
        once = false,
    ): F {
        if (/^(gamepad|devicemotion)/.test(String(type))) notSimulated(`input.on('${type}')`);
        return super.on(type, callback, target, once);
    }

    setAccelerometerEnabled(): void {}
    setAccelerometerInterval(): void {}
}

export const input = new Input();
/** The name from before 3.4. Its touch listeners get the touch and then the event. */
export const systemEvent = new Input();

type Point = [number, number];
type Button = 'Left' | 'Middle' | 'Right';

/** `Input` in src/script/running/input.rs. Positions are in the world. */
export type Played =
    | { KeyDown: number }
    | { KeyUp: number }
    | { PointerDown: [Point, Button] }
    | { PointerMove: Point }
    | { PointerUp: [Point, Button] }
    | { Wheel: [Point, Point] };

const heldKeys = new Set<number>();
const pointer = {
    world: new Vec2(),
    now: new Vec2(),
    before: new Vec2(),
    first: new Vec2(),
    isTouching: false,
};
/** The nodes that the touch began on. */
let claimants: Node[] = [];
let hovered: Node | undefined;

function tellEveryone(event: EventKeyboard | EventPointer): void {
    input[listeners].announce(event.type, event);
    systemEvent[listeners].announce(
        event.type,
        event,
        ...(event instanceof EventTouch ? [event] : []),
    );
}

function isUnderPointer(node: Node): boolean {
    const at = hudCameraOf(node)?.screenToWorld(pointer.now) ?? pointer.world;
    return node.getComponent(UITransform)?.isHit(at) ?? false;
}
const placeOf = (node: Node): number[] =>
    node.parent ? [...placeOf(node.parent), node.getSiblingIndex()] : [];

function drawnLaterFirst(a: Node, b: Node): number {
    const [one, other] = [placeOf(a), placeOf(b)];
    const at = one.findIndex((step, depth) => step !== other[depth]);
    return at < 0 || at >= other.length ? other.length - one.length : other[at] - one[at];
}

function listeningUnderPointer(kind: string): Node[] {
    const types = Object.values(Pointer).filter((type) => type.startsWith(kind));
    const listens = (node: Node): boolean =>
        node.activeInHierarchy && types.some((type) => node.hasEventListener(type));
    return [...pointerNodes]
        .filter((node) => listens(node) && isUnderPointer(node))
        .sort(drawnLaterFirst);
}

/**
 * Offers an event to nodes in turn, and then to `input`, until a node swallows it. Gives the nodes
 * that had it.
 */
function offer(nodes: Node[], make: (node?: Node) => EventPointer): Node[] {
    for (const [at, node] of nodes.entries()) {
        const event = make(node);
        travel(node, event, (each) => each.announce(event.type, event));
        if (!event.preventSwallow) return nodes.slice(0, at + 1);
    }
    tellEveryone(make());
    return nodes;
}

const places = (): [Vec2, Vec2, Vec2] => [pointer.now, pointer.before, pointer.first];

function mouse(type: string, details: Partial<EventMouse> = {}): void {
    const under = listeningUnderPointer('mouse');
    if (under[0] !== hovered) {
        hovered?.[listeners].announce(
            Pointer.MOUSE_LEAVE,
            new EventMouse(Pointer.MOUSE_LEAVE, ...places()),
        );
        under[0]?.[listeners].announce(
            Pointer.MOUSE_ENTER,
            new EventMouse(Pointer.MOUSE_ENTER, ...places()),
        );
        hovered = under[0];
    }
    offer(under, () => Object.assign(new EventMouse(type, ...places()), details));
}

function touch(type: string): void {
    const isStart = type === Pointer.TOUCH_START;
    const nodes = isStart
        ? listeningUnderPointer('touch')
        : claimants.filter((node) => node.activeInHierarchy);
    const isCancelled = (node?: Node): boolean =>
        type === Pointer.TOUCH_END && node !== undefined && !isUnderPointer(node);
    const had = offer(
        nodes,
        (node) => new EventTouch(isCancelled(node) ? Pointer.TOUCH_CANCEL : type, ...places()),
    );
    if (isStart) claimants = had;
    pointer.isTouching = type !== Pointer.TOUCH_END;
}

function moveTo([x, y]: Point): void {
    pointer.world = new Vec2(x, y);
    [pointer.before, pointer.now] = [pointer.now, new Vec2(worldToScreen(pointer.world))];
}

const numberOf = (button: Button): number => ['Left', 'Middle', 'Right'].indexOf(button);

export function play(played: Played): void {
    if ('KeyDown' in played) {
        const isRepeat = heldKeys.has(played.KeyDown);
        heldKeys.add(played.KeyDown);
        tellEveryone(
            new EventKeyboard(
                played.KeyDown,
                isRepeat ? SystemEventType.KEY_PRESSING : SystemEventType.KEY_DOWN,
            ),
        );
    } else if ('KeyUp' in played) {
        heldKeys.delete(played.KeyUp);
        tellEveryone(new EventKeyboard(played.KeyUp, SystemEventType.KEY_UP));
    } else if ('PointerDown' in played) {
        const [at, button] = played.PointerDown;
        moveTo(at);
        pointer.before = pointer.first = pointer.now;
        mouse(Pointer.MOUSE_DOWN, { button: numberOf(button) });
        if (button === 'Left') touch(Pointer.TOUCH_START);
    } else if ('PointerMove' in played) {
        moveTo(played.PointerMove);
        mouse(Pointer.MOUSE_MOVE, pointer.isTouching ? { button: EventMouse.BUTTON_LEFT } : {});
        if (pointer.isTouching) touch(Pointer.TOUCH_MOVE);
    } else if ('PointerUp' in played) {
        const [at, button] = played.PointerUp;
        moveTo(at);
        mouse(Pointer.MOUSE_UP, { button: numberOf(button) });
        if (button === 'Left' && pointer.isTouching) touch(Pointer.TOUCH_END);
    } else {
        moveTo(played.Wheel[0]);
        mouse(Pointer.MOUSE_WHEEL, { scroll: new Vec2(...played.Wheel[1]) });
    }
}
