// The events of the keyboard, the mouse and touches. The screen and the UI have the same
// coordinates.

import { Vec2 } from '../math/index';
import { Event } from '../scene/event';

export class EventKeyboard extends Event {
    constructor(
        public keyCode: number,
        type: string,
    ) {
        super(type);
    }

    get isPressed(): boolean {
        return this.type !== 'keyup';
    }
}

export class EventPointer extends Event {
    /** Lets the nodes underneath have it too. */
    preventSwallow = false;

    constructor(
        type: string,
        private readonly now: Vec2,
        private readonly before: Vec2,
        private readonly first: Vec2,
    ) {
        super(type, true);
    }

    getLocation(out = new Vec2()): Vec2 {
        return out.set(this.now);
    }
    getUILocation(out?: Vec2): Vec2 {
        return this.getLocation(out);
    }
    getPreviousLocation(out = new Vec2()): Vec2 {
        return out.set(this.before);
    }
    getUIPreviousLocation(out?: Vec2): Vec2 {
        return this.getPreviousLocation(out);
    }
    getStartLocation(out = new Vec2()): Vec2 {
        return out.set(this.first);
    }
    getUIStartLocation(out?: Vec2): Vec2 {
        return this.getStartLocation(out);
    }
    getDelta(out?: Vec2): Vec2 {
        return this.getLocation(out).subtract(this.before);
    }
    getUIDelta(out?: Vec2): Vec2 {
        return this.getDelta(out);
    }
    getLocationX(): number {
        return this.now.x;
    }
    getLocationY(): number {
        return this.now.y;
    }
    getUILocationX(): number {
        return this.now.x;
    }
    getUILocationY(): number {
        return this.now.y;
    }
    getDeltaX(): number {
        return this.getDelta().x;
    }
    getDeltaY(): number {
        return this.getDelta().y;
    }
    getUIDeltaX(): number {
        return this.getDeltaX();
    }
    getUIDeltaY(): number {
        return this.getDeltaY();
    }
}

/** There is one finger, and its event answers as the Touch too. */
export class EventTouch extends EventPointer {
    get touch(): this {
        return this;
    }
    getID(): number {
        return 0;
    }
    getTouches(): this[] {
        return [this];
    }
    getAllTouches(): this[] {
        return [this];
    }
    getEventCode(): string {
        return this.type;
    }
}

export class EventMouse extends EventPointer {
    static readonly BUTTON_MISSING = -1;
    static readonly BUTTON_LEFT = 0;
    static readonly BUTTON_MIDDLE = 1;
    static readonly BUTTON_RIGHT = 2;

    button: number = EventMouse.BUTTON_MISSING;
    scroll = new Vec2();

    get movementX(): number {
        return this.getDeltaX();
    }
    get movementY(): number {
        return -this.getDeltaY();
    }
    getButton(): number {
        return this.button;
    }
    getScrollX(): number {
        return this.scroll.x;
    }
    getScrollY(): number {
        return this.scroll.y;
    }
}
