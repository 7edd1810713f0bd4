// Button, with its transitions, and BlockInputEvents.

import type { SpriteFrame } from '../assets/asset';
import { traitsOf } from '../core/classes';
import type { EventTouch } from '../input/events';
import { Color, Vec3 } from '../math/index';
import { EventHandler } from '../scene/component';
import { type Event, NodeEventType, PointerEventType } from '../scene/event';
import type { Node } from '../scene/node';
import { counted, Inert, runsAfterScripts, watch } from './inert';
import { Sprite, UIRenderer } from './renderers';
import { transformOf, UITransform } from './transform';

const Transition = counted('NONE COLOR SPRITE SCALE');

type State = 'normal' | 'hover' | 'pressed' | 'disabled';

export class Button extends Inert {
    static readonly EventType: Record<string, string> = { CLICK: 'click' };
    static readonly Transition = Transition;

    declare interactable: boolean;
    declare transition: number;
    declare normalColor: Color;
    declare disabledColor: Color;
    declare hoverSprite: SpriteFrame | null;
    declare pressedSprite: SpriteFrame | null;
    declare disabledSprite: SpriteFrame | null;
    _interactable = true;
    _transition = Transition.NONE;
    _normalColor = Color.WHITE.clone();
    hoverColor = new Color(211, 211, 211);
    pressedColor = Color.WHITE.clone();
    _disabledColor = new Color(124, 124, 124);
    _normalSprite: SpriteFrame | null = null;
    _hoverSprite: SpriteFrame | null = null;
    _pressedSprite: SpriteFrame | null = null;
    _disabledSprite: SpriteFrame | null = null;
    _target: Node | null = null;
    duration = 0.1;
    zoomScale = 1.2;
    clickEvents: EventHandler[] = [];
    #isPressed = false;
    #isHovered = false;
    #shown: State = 'normal';
    /** The target's own scale, for as long as it is zoomed or on its way back. */
    #restingScale: Vec3 | undefined;
    /** The transition that is under way. `show` is given how much of it is done. */
    #fade: { elapsed: number; show(share: number): void } | undefined;

    get target(): Node {
        return this._target ?? this.node;
    }
    set target(target: Node | null) {
        this._target = target;
    }
    get normalSprite(): SpriteFrame | null {
        return this._normalSprite;
    }

    set normalSprite(frame: SpriteFrame | null) {
        if (frame === this._normalSprite) return;
        this._normalSprite = frame;
        const sprite = this.getComponent(Sprite);
        if (sprite) sprite.spriteFrame = frame;
        this._updateState();
    }

    _updateState(): void {
        if (!this._interactable) this.#rest();
        if (this.#isHovered && !this.#isPressed) this.#show('hover');
        else if (!this._interactable) this.#show('disabled');
        else this.#show(this.#isPressed ? 'pressed' : 'normal');
    }

    protected override onEnable(): void {
        this.node.on(NodeEventType.TOUCH_START, this._onTouchBegan, this);
        this.node.on(NodeEventType.TOUCH_MOVE, this._onTouchMove, this);
        this.node.on(NodeEventType.TOUCH_END, this._onTouchEnded, this);
        this.node.on(NodeEventType.TOUCH_CANCEL, this._onTouchCancel, this);
        this.node.on(NodeEventType.MOUSE_ENTER, this._onMouseMoveIn, this);
        this.node.on(NodeEventType.MOUSE_LEAVE, this._onMouseMoveOut, this);
    }

    protected override onDisable(): void {
        this.#rest();
        this.node.targetOff(this);
    }

    protected override update(dt: number): void {
        const fade = this.#fade;
        if (!fade) return;
        fade.elapsed += dt;
        const share = fade.elapsed < this.duration ? fade.elapsed / this.duration : 1;
        if (share === 1) this.#fade = undefined;
        if (this.target.isValid) fade.show(share);
    }

    protected _onTouchBegan(event?: EventTouch): void {
        if (!this.#takesInput) return;
        this.#isPressed = true;
        this._updateState();
        if (event) event.propagationStopped = true;
    }

    protected _onTouchMove(event?: EventTouch): void {
        if (!this.#takesInput || !this.#isPressed || !event) return;
        const state = transformOf(this.node).hitTest(event.getLocation()) ? 'pressed' : 'normal';
        if (state !== this.#shown) this.#show(state);
        event.propagationStopped = true;
    }

    protected _onTouchEnded(event?: EventTouch): void {
        if (!this.#takesInput) return;
        if (this.#isPressed) {
            EventHandler.emitEvents(this.clickEvents, event);
            this.node.emit(Button.EventType.CLICK, this);
        }
        this.#isPressed = false;
        this._updateState();
        if (event) event.propagationStopped = true;
    }

    protected _onTouchCancel(): void {
        if (!this.#takesInput) return;
        this.#isPressed = false;
        this._updateState();
    }

    protected _onMouseMoveIn(): void {
        if (!this.#takesInput || this.#isPressed) return;
        if (this._transition === Transition.SPRITE && !this._hoverSprite) return;
        this.#isHovered = true;
        this._updateState();
    }

    protected _onMouseMoveOut(): void {
        if (!this.#isHovered) return;
        this.#isHovered = false;
        this._updateState();
    }

    get #takesInput(): boolean {
        return this._interactable && this.enabledInHierarchy;
    }

    /** Lets go at once, with no transition. */
    #rest(): void {
        this.#isPressed = false;
        this.#isHovered = false;
        this.#fade = undefined;
        if (!this.target.isValid) return;
        if (this.#restingScale) this.target.setScale(this.#restingScale);
        this.#restingScale = undefined;
        if (this._transition !== Transition.COLOR || !this._interactable) return;
        const renderer = this.target.getComponent(UIRenderer);
        if (renderer) renderer.color = this._normalColor;
    }

    #show(state: State): void {
        this.#shown = state;
        if (!this.target.isValid) return;
        if (this._transition === Transition.COLOR) this.#tint(state);
        if (this._transition === Transition.SCALE) this.#zoom(state === 'pressed');
        if (this._transition === Transition.SPRITE) {
            const sprite = this.target.getComponent(Sprite);
            const frame = this[`${state}Sprite`];
            if (sprite && frame) sprite.spriteFrame = frame;
        }
    }

    #tint(state: State): void {
        const renderer = this.target.getComponent(UIRenderer);
        if (!renderer) return;
        const from = renderer.color.clone();
        const to = this[`${state}Color`];
        const show = (share: number): void => {
            renderer.color = Color.lerp(new Color(), from, to, share);
        };
        if (state === 'disabled') show(1);
        else this.#fade = { elapsed: 0, show };
    }

    #zoom(isPressed: boolean): void {
        if (!isPressed && !this.#restingScale) return;
        const { target } = this;
        const resting = (this.#restingScale ??= target.getScale());
        const from = isPressed ? resting : target.getScale();
        const to = resting.clone().multiplyScalar(isPressed ? this.zoomScale : 1);
        const show = (share: number): void => {
            const { x, y } = Vec3.lerp(new Vec3(), from, to, share);
            target.setScale(x, y, target.scale.z);
            if (share === 1 && !isPressed) this.#restingScale = undefined;
        };
        this.#fade = { elapsed: 0, show };
    }
}

watch(
    Button,
    [
        'interactable',
        'transition',
        'normalColor',
        'disabledColor',
        'hoverSprite',
        'pressedSprite',
        'disabledSprite',
    ],
    (button) => button._updateState(),
);
traitsOf(Button).requires = [UITransform];
runsAfterScripts(Button);

export class BlockInputEvents extends Inert {
    protected override onEnable(): void {
        const stop = (event: Event): void => {
            event.propagationStopped = true;
        };
        for (const type of Object.values(PointerEventType)) {
            if (type !== PointerEventType.TOUCH_CANCEL) this.node.on(type, stop, this);
        }
    }

    protected override onDisable(): void {
        this.node.targetOff(this);
    }
}
