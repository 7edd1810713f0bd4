// The events of the keyboard, the mouse and touches.

import { type IVec2Like, Vec2 } from '../math/index';
import { Event, PointerEventType } from '../scene/event';
import { Touch } from './touch';

export class EventKeyboard extends Event {
    keyCode: number;
    windowId = 0;

    /** In place of a type, the oldest form says whether the key is down. */
    constructor(key: number | { keyCode: number }, type: string | boolean, bubbles = false) {
        const keyType = type ? 'keydown' : 'keyup';
        super(typeof type === 'string' ? type : keyType, bubbles);
        this.keyCode = typeof key === 'number' ? key : key.keyCode;
    }

    get isPressed(): boolean {
        return this.type !== 'keyup';
    }
}

/** What the mouse and a touch have in common: where they are, and where they were. */
export abstract class EventPointer extends Event {
    /** Lets the nodes underneath have it too. */
    preventSwallow = false;
    windowId = 0;

    protected abstract get place(): Touch;

    setLocation(x: number, y: number): void {
        this.place.setPoint(x, y);
    }
    getLocation(out?: Vec2): Vec2 {
        return this.place.getLocation(out);
    }
    getUILocation(out?: Vec2): Vec2 {
        return this.place.getUILocation(out);
    }
    getLocationInView(out?: Vec2): Vec2 {
        return this.place.getLocationInView(out);
    }
    getPreviousLocation(out?: Vec2): Vec2 {
        return this.place.getPreviousLocation(out);
    }
    getUIPreviousLocation(out?: Vec2): Vec2 {
        return this.place.getUIPreviousLocation(out);
    }
    getDelta(out?: Vec2): Vec2 {
        return this.place.getDelta(out);
    }
    getUIDelta(out?: Vec2): Vec2 {
        return this.place.getUIDelta(out);
    }
    getLocationX(): number {
        return this.getLocation().x;
    }
    getLocationY(): number {
        return this.getLocation().y;
    }
    getUILocationX(): number {
        return this.getUILocation().x;
    }
    getUILocationY(): number {
        return this.getUILocation().y;
    }
    getDeltaX(): number {
        return this.getDelta().x;
    }
    getDeltaY(): number {
        return this.getDelta().y;
    }
    getUIDeltaX(): number {
        return this.getUIDelta().x;
    }
    getUIDeltaY(): number {
        return this.getUIDelta().y;
    }
}

export class EventTouch extends EventPointer {
    static readonly MAX_TOUCHES = 5;
    static readonly BEGAN = PointerEventType.TOUCH_START;
    static readonly MOVED = PointerEventType.TOUCH_MOVE;
    static readonly ENDED = PointerEventType.TOUCH_END;
    static readonly CANCELLED = PointerEventType.TOUCH_CANCEL;

    touch: Touch | null = null;
    /** It was sent by a ScrollView, and not by the player. */
    simulate = false;
    readonly #code: string;
    readonly #changed: Touch[];
    readonly #all: Touch[];

    constructor(changed: Touch[], bubbles: boolean, type: string, all: Touch[] = []) {
        super(type, bubbles);
        this.#code = type;
        this.#changed = changed ?? [];
        this.#all = all;
    }

    protected get place(): Touch {
        return this.touch ?? new Touch();
    }

    getID(): number | null {
        return this.touch?.getID() ?? null;
    }
    getTouches(): Touch[] {
        return this.#changed;
    }
    getAllTouches(): Touch[] {
        return this.#all;
    }
    /** A touch that ends outside its node has the type of a cancel, and the code of an end. */
    getEventCode(): string {
        return this.#code;
    }
    getStartLocation(out?: Vec2): Vec2 {
        return this.place.getStartLocation(out);
    }
    getUIStartLocation(out?: Vec2): Vec2 {
        return this.place.getUIStartLocation(out);
    }
    getUILocationInView(out?: Vec2): Vec2 {
        return this.getLocationInView(out);
    }
}

export class EventMouse extends EventPointer {
    static readonly BUTTON_MISSING = -1;
    static readonly BUTTON_LEFT = 0;
    static readonly BUTTON_MIDDLE = 1;
    static readonly BUTTON_RIGHT = 2;
    static readonly BUTTON_4 = 3;
    static readonly BUTTON_5 = 4;
    static readonly BUTTON_6 = 5;
    static readonly BUTTON_7 = 6;
    static readonly BUTTON_8 = 7;
    static readonly DOWN = PointerEventType.MOUSE_DOWN;
    static readonly UP = PointerEventType.MOUSE_UP;
    static readonly MOVE = PointerEventType.MOUSE_MOVE;
    static readonly SCROLL = PointerEventType.MOUSE_WHEEL;

    movementX = 0;
    movementY = 0;
    _button: number = EventMouse.BUTTON_MISSING;
    readonly #place = new Touch();
    readonly #scroll = new Vec2();

    constructor(type: string, bubbles = false, previous?: IVec2Like) {
        super(type, bubbles);
        if (previous) this.#place.setPrevPoint(previous);
    }

    protected get place(): Touch {
        return this.#place;
    }
    get eventType(): string {
        return this.type;
    }
    get _x(): number {
        return this.getLocationX();
    }
    get _y(): number {
        return this.getLocationY();
    }

    getButton(): number {
        return this._button;
    }
    setButton(button: number): void {
        this._button = button;
    }
    getScrollX(): number {
        return this.#scroll.x;
    }
    getScrollY(): number {
        return this.#scroll.y;
    }
    setScrollData(x: number, y: number): void {
        this.#scroll.set(x, y);
    }
}
