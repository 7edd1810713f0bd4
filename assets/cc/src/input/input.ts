// Plays what the player did: keys, the mouse, typing, and the steps that a saved input can name.

import { Vec2 } from '../math/index';
import { later } from '../platform/clock';
import { Director, director } from '../scene/director';
import { type Camera, mainCamera } from '../ui/camera';
import { focusedEditBox, pressKey, typeText } from '../ui/edit-box';
import { cameraAt, middleOf, onScreen } from './aiming';
import { EventKeyboard, EventMouse } from './events';
import { pointerDown, pointerMove, pointerUp, turnWheel } from './pointer';
import { InputEventType, tellEveryone } from './targets';

type Point = [number, number];
type Button = 'Left' | 'Middle' | 'Right';

/** `Input` in src/script/running/input.rs. Positions are in the world. */
export type Played =
    | { KeyDown: number }
    | { KeyUp: number }
    | { PointerDown: [Point, Button] }
    | { PointerMove: Point }
    | { PointerUp: [Point, Button] }
    | { Wheel: [Point, Point] }
    | { Text: string }
    | { Press: string }
    | { LoadScene: string };

const BUTTONS = {
    Left: EventMouse.BUTTON_LEFT,
    Middle: EventMouse.BUTTON_MIDDLE,
    Right: EventMouse.BUTTON_RIGHT,
};

const heldKeys = new Set<number>();
/** A drag is seen through one camera from its start to its end. */
let dragCamera: Camera | undefined;
let isLoading = false;

director.on(Director.EVENT_BEFORE_SCENE_LOADING, () => (isLoading = true));
director.on(Director.EVENT_AFTER_SCENE_LAUNCH, () => (isLoading = false));

function keyDown(key: number): void {
    const editing = focusedEditBox();
    if (editing) return pressKey(editing, key);
    const type = heldKeys.has(key) ? InputEventType.KEY_PRESSING : InputEventType.KEY_DOWN;
    heldKeys.add(key);
    tellEveryone(new EventKeyboard(key, type));
}

function keyUp(key: number): void {
    heldKeys.delete(key);
    if (!focusedEditBox()) tellEveryone(new EventKeyboard(key, InputEventType.KEY_UP));
}

const seen = ([x, y]: Point): Vec2 =>
    onScreen({ x, y }, dragCamera?.isValid ? dragCamera : mainCamera());

function press(name: string): void {
    const point = middleOf(name);
    if (!point) return;
    pointerDown(point, EventMouse.BUTTON_LEFT);
    pointerUp(point, EventMouse.BUTTON_LEFT);
}

function loadScene(name: string): void {
    if (isLoading) later(() => loadScene(name));
    else director.loadScene(name);
}

export function play(played: Played): void {
    if ('KeyDown' in played) {
        keyDown(played.KeyDown);
    } else if ('KeyUp' in played) {
        keyUp(played.KeyUp);
    } else if ('PointerDown' in played) {
        const [at, button] = played.PointerDown;
        dragCamera = cameraAt(new Vec2(...at));
        pointerDown(seen(at), BUTTONS[button]);
    } else if ('PointerMove' in played) {
        pointerMove(seen(played.PointerMove));
    } else if ('PointerUp' in played) {
        const [at, button] = played.PointerUp;
        const point = seen(at);
        dragCamera = undefined;
        pointerUp(point, BUTTONS[button]);
    } else if ('Wheel' in played) {
        const [at, scroll] = played.Wheel;
        turnWheel(seen(at), new Vec2(...scroll));
    } else if ('Text' in played) {
        typeText(played.Text);
    } else if ('Press' in played) {
        press(played.Press);
    } else {
        loadScene(played.LoadScene);
    }
}
