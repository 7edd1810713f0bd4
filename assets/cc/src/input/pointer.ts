// How the mouse reaches nodes and `input`. While any button is down, it is a finger too.

import { Vec2 } from '../math/index';
import { PointerEventType as Pointer } from '../scene/event';
import { type Node, travel } from '../scene/node';
import { pausedNodes, pointerNodes } from '../scene/registry';
import { focusedEditBox } from '../ui/edit-box';
import { UITransform } from '../ui/transform';
import { EventMouse, type EventPointer, EventTouch } from './events';
import { tellEveryone } from './targets';
import { Touch, touches } from './touch';

/** Where the mouse is, in the window's pixels. */
let place = new Vec2();
let previousPlace = new Vec2();
let heldButton: number = EventMouse.BUTTON_MISSING;
/** The nodes that the touch began on. */
let claimants: Node[] = [];
let hovered: Node | undefined;

const hears = (node: Node): boolean =>
    node.isValid && node.activeInHierarchy && !pausedNodes.has(node);

const isUnderPointer = (node: Node): boolean =>
    node.getComponent(UITransform)?.hitTest(place) ?? false;

/** Sorts as nodes are drawn: by their camera's priority, and then by their place in the tree. */
function drawingOrderOf(node: Node): number[] {
    const order: number[] = [];
    for (let each = node; each.parent; each = each.parent) order.unshift(each.getSiblingIndex());
    return [node.getComponent(UITransform)?.cameraPriority ?? 0, ...order];
}

function topmostFirst(a: Node, b: Node): number {
    const one = drawingOrderOf(a);
    const other = drawingOrderOf(b);
    const at = one.findIndex((step, depth) => step !== other[depth]);
    return at < 0 || at >= other.length ? other.length - one.length : other[at] - one[at];
}

/** A node that listens for one event of a kind swallows the others of that kind too. */
export function listeningNodes(kind: 'touch' | 'mouse', isWanted: (node: Node) => boolean): Node[] {
    const types = Object.values(Pointer).filter((type) => type.startsWith(kind));
    const listens = (node: Node): boolean => types.some((type) => node.hasEventListener(type));
    return [...pointerNodes]
        .filter((node) => hears(node) && listens(node) && isWanted(node))
        .sort(topmostFirst);
}

function send(node: Node, event: EventPointer, bubbles: boolean): void {
    event.bubbles = bubbles;
    travel(node, event, (each) => each.announce(event.type, event));
}

/** Offers an event to nodes in turn, until one swallows it. Gives the nodes that had it. */
function offer(nodes: Node[], make: (node: Node) => EventPointer): Node[] {
    const had: Node[] = [];
    for (const node of nodes) {
        if (!hears(node)) continue;
        const event = make(node);
        send(node, event, true);
        had.push(node);
        if (!event.preventSwallow) break;
    }
    return had;
}

function mouseEvent(type: string, button: number): EventMouse {
    const event = new EventMouse(type, false, previousPlace);
    event.setLocation(place.x, place.y);
    event.setButton(button);
    event.movementX = event.getDeltaX();
    event.movementY = -event.getDeltaY();
    return event;
}

function hover(node: Node | undefined): void {
    const left = hovered;
    if (node === left) return;
    hovered = node;
    if (left && hears(left)) send(left, mouseEvent(Pointer.MOUSE_LEAVE, heldButton), false);
    if (node) send(node, mouseEvent(Pointer.MOUSE_ENTER, heldButton), false);
}

function sendMouse(type: string, button: number, scroll = Vec2.ZERO): void {
    const make = (): EventMouse => {
        const event = mouseEvent(type, button);
        event.setScrollData(scroll.x, scroll.y);
        return event;
    };
    const under = listeningNodes('mouse', isUnderPointer);
    if (type === Pointer.MOUSE_MOVE) hover(under[0]);
    if (offer(under, make).length === 0) tellEveryone(make());
}

function touchEvent(touch: Touch, type: string): EventTouch {
    const event = new EventTouch([touch], false, type, [...touches]);
    event.touch = touch;
    return event;
}

function startTouch(): void {
    const touch = new Touch(place.x, place.y);
    touches.splice(0, touches.length, touch);
    const make = (): EventTouch => touchEvent(touch, Pointer.TOUCH_START);
    const had = offer(listeningNodes('touch', isUnderPointer), make);
    if (had.length === 0) tellEveryone(make());
    claimants = had.filter(hears);
    // One that was switched off by its own listener will not hear the end.
    for (const node of had) {
        if (node.isValid && !hears(node)) send(node, touchEvent(touch, Pointer.TOUCH_CANCEL), true);
    }
}

/** Once its nodes have stopped listening, the rest of a touch goes to `input`. */
function continueTouch(type: string): void {
    const [touch] = touches;
    if (!touch) return;
    touch.setTouchInfo(touch.getID(), place.x, place.y);
    const isEnd = type === Pointer.TOUCH_END;
    if (isEnd) touches.pop();
    const nodes = listeningNodes('touch', (node) => claimants.includes(node));
    const had = offer(nodes, (node) => {
        const event = touchEvent(touch, type);
        if (isEnd && !isUnderPointer(node)) event.type = Pointer.TOUCH_CANCEL;
        return event;
    });
    if (had.length === 0) tellEveryone(touchEvent(touch, type));
}

function goTo(point: Vec2): void {
    previousPlace = place;
    place = point;
}

export function pointerDown(point: Vec2, button: number): void {
    goTo(point);
    const editing = focusedEditBox();
    // A browser's own text field lies over the box, and takes the click.
    if (editing && isUnderPointer(editing.node)) return;
    editing?.blur();
    heldButton = button;
    startTouch();
    sendMouse(Pointer.MOUSE_DOWN, button);
}

export function pointerMove(point: Vec2): void {
    goTo(point);
    continueTouch(Pointer.TOUCH_MOVE);
    sendMouse(Pointer.MOUSE_MOVE, heldButton);
}

export function pointerUp(point: Vec2, button: number): void {
    goTo(point);
    heldButton = EventMouse.BUTTON_MISSING;
    continueTouch(Pointer.TOUCH_END);
    sendMouse(Pointer.MOUSE_UP, button);
}

export function turnWheel(point: Vec2, scroll: Vec2): void {
    goTo(point);
    sendMouse(Pointer.MOUSE_WHEEL, EventMouse.BUTTON_LEFT, scroll);
}
