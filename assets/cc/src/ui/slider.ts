// Slider, whose handle follows a touch.

import { traitsOf } from '../core/classes';
import type { EventTouch } from '../input/events';
import { clamp01, Vec2 } from '../math/index';
import { EventHandler } from '../scene/component';
import { NodeEventType } from '../scene/event';
import { counted, Inert, runsAfterScripts, watch } from './inert';
import type { Sprite } from './renderers';
import { boxOf, inSpaceOf, transformOf, UITransform } from './transform';

const Direction = counted('Horizontal Vertical');

export class Slider extends Inert {
    static readonly Direction = Direction;

    declare progress: number;
    _progress = 0.1;
    _direction = Direction.Horizontal;
    handle: Sprite | null = null;
    slideEvents: EventHandler[] = [];
    /** While it is dragged: where on the handle it is held. */
    #grip: Vec2 | undefined;

    get direction(): number {
        return this._direction;
    }

    set direction(direction: number) {
        if (direction === this._direction) return;
        this._direction = direction;
        const transform = transformOf(this.node);
        transform.setContentSize(transform.height, transform.width);
        this.handle?.node.setPosition(0, 0);
        this._updateHandlePosition();
    }

    _updateHandlePosition(): void {
        if (!this.handle) return;
        const box = boxOf(transformOf(this.node));
        const place = this.handle.node.getPosition();
        if (this._direction === Direction.Horizontal) place.x = box.x + this._progress * box.width;
        else place.y = box.y + this._progress * box.height;
        this.handle.node.setPosition(place);
    }

    protected override onEnable(): void {
        this._updateHandlePosition();
        this.node.on(NodeEventType.TOUCH_START, this._onTouchBegan, this);
        this.node.on(NodeEventType.TOUCH_CANCEL, this._onTouchEnded, this);
        this.handle?.node?.on(NodeEventType.TOUCH_START, this._onHandleDragStart, this);
        for (const node of [this.node, this.handle?.node]) {
            node?.on(NodeEventType.TOUCH_MOVE, this._onTouchMoved, this);
            node?.on(NodeEventType.TOUCH_END, this._onTouchEnded, this);
        }
    }

    protected override onDisable(): void {
        this.node.targetOff(this);
        this.handle?.node?.targetOff(this);
    }

    protected _onHandleDragStart(event: EventTouch): void {
        if (this.handle) this.#grip = inSpaceOf(this.handle.node, event.getUILocation());
        event.propagationStopped = true;
    }

    protected _onTouchBegan(event: EventTouch): void {
        if (!this.handle) return;
        this.#grip = new Vec2();
        this._onTouchMoved(event);
    }

    /** The engine measures from the middle, wherever the anchor is. */
    protected _onTouchMoved(event: EventTouch): void {
        const local = inSpaceOf(this.node, event.getUILocation());
        if (!this.#grip || !local) return;
        const { width, height } = transformOf(this.node);
        const { x, y } = local.subtract(this.#grip);
        const fromMiddle = this._direction === Direction.Horizontal ? x / width : y / height;
        this.progress = clamp01(0.5 + fromMiddle);
        EventHandler.emitEvents(this.slideEvents, this);
        this.node.emit('slide', this);
        event.propagationStopped = true;
    }

    protected _onTouchEnded(event: EventTouch): void {
        this.#grip = undefined;
        event.propagationStopped = true;
    }
}

watch(Slider, ['progress'], (slider) => slider._updateHandlePosition());
traitsOf(Slider).requires = [UITransform];
runsAfterScripts(Slider);
