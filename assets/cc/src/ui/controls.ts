// Buttons and toggles, which can be clicked, and the other controls, which only hold a value.

import { traitsOf } from '../core/classes';
import { EventHandler } from '../scene/component';
import { type Event, NodeEventType } from '../scene/event';
import { counted, ignoring, Inert } from './inert';
import { UITransform } from './transform';

export class Button extends Inert {
    static readonly EventType: Record<string, string> = { CLICK: 'click' };
    static readonly Transition = counted('NONE COLOR SPRITE SCALE');

    interactable = true;
    clickEvents: EventHandler[] = [];
    #isPressed = false;

    protected override onEnable(): void {
        this.node.on(NodeEventType.TOUCH_START, this.#press, this);
        this.node.on(NodeEventType.TOUCH_END, this.#release, this);
    }

    protected override onDisable(): void {
        this.#isPressed = false;
        this.node.targetOff(this);
    }

    protected clicked(event: Event): void {
        EventHandler.emitEvents(this.clickEvents, event);
        this.node?.emit(Button.EventType.CLICK, this);
    }

    #press(event: Event): void {
        event.propagationStopped = this.#isPressed = this.interactable;
    }

    #release(event: Event): void {
        if (!this.#isPressed || !this.interactable) return;
        [this.#isPressed, event.propagationStopped] = [false, true];
        this.clicked(event);
    }
}

export class Toggle extends Button {
    static override readonly EventType = { CLICK: 'click', TOGGLE: 'toggle' };

    _isChecked = true;
    checkEvents: EventHandler[] = [];

    get isChecked(): boolean {
        return this._isChecked;
    }

    set isChecked(value: boolean) {
        if (value === this._isChecked) return;
        this._isChecked = value;
        this.node.emit(Toggle.EventType.TOGGLE, this);
        EventHandler.emitEvents(this.checkEvents, this);
    }

    setIsCheckedWithoutNotify(value: boolean): void {
        this._isChecked = value;
    }

    protected override clicked(event: Event): void {
        super.clicked(event);
        this.isChecked = !this.isChecked;
    }
}

export class BlockInputEvents extends Inert {
    protected override onEnable(): void {
        const stop = (event: Event): boolean => (event.propagationStopped = true);
        for (const type of [
            NodeEventType.TOUCH_START,
            NodeEventType.TOUCH_MOVE,
            NodeEventType.TOUCH_END,
            NodeEventType.MOUSE_DOWN,
        ])
            this.node.on(type, stop, this);
    }

    protected override onDisable(): void {
        this.node.targetOff(this);
    }
}

export class ProgressBar extends Inert {
    progress = 0.1;
    totalLength = 1;
}

export class Slider extends Inert {
    progress = 0.1;
    slideEvents: EventHandler[] = [];
}

export class EditBox extends Inert {
    static readonly EventType = {
        EDITING_DID_BEGAN: 'editing-did-began',
        EDITING_DID_ENDED: 'editing-did-ended',
        TEXT_CHANGED: 'text-changed',
        EDITING_RETURN: 'editing-return',
    };

    string = '';
}

export class ScrollView extends Inert {}
export class ToggleContainer extends Inert {}

/** It leaves the children where they were saved. */
export class Layout extends Inert {
    static readonly Type = counted('NONE HORIZONTAL VERTICAL GRID');
    static readonly ResizeMode = counted('NONE CONTAINER CHILDREN');
}

ignoring(Layout, 'updateLayout');
ignoring(EditBox, 'focus blur setFocus');
ignoring(
    ScrollView,
    'scrollToTop scrollToBottom scrollToLeft scrollToRight scrollTo scrollToOffset stopAutoScroll',
);
traitsOf(Button).requires = [UITransform];
