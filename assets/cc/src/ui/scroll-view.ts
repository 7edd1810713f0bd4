// ScrollView, as a player moves it: by dragging, flicking and the wheel.

import { traitsOf } from '../core/classes';
import { type EventMouse, EventTouch } from '../input/events';
import type { Touch } from '../input/touch';
import { Vec2 } from '../math/index';
import { Director, director } from '../scene/director';
import { Event, NodeEventType, TransformBit } from '../scene/event';
import type { Node } from '../scene/node';
import { runsAfterScripts, watch } from './inert';
import type { ScrollBar } from './scroll-bar';
import { Flick, inertiaOf } from './scroll-motion';
import { isTiny, Scroller, ScrollEvent, ViewGroup } from './scroller';
import { inSpaceOf, UITransform } from './transform';

/** A touch that has moved farther than this is a drag, and no longer presses what it began on. */
const DRAG_PIXELS = 7;
const PIXELS_PER_WHEEL_UNIT = -0.1;
/** The wheel has stopped after so many seconds. */
const WHEEL_REST = 0.1;
/** Beyond an edge, content follows the finger by this share. */
const STRETCHING = 0.5;

export class ScrollView extends Scroller {
    static readonly EventType: Record<string, string> = { NONE: '', ...ScrollEvent };

    declare horizontalScrollBar: ScrollBar | null;
    declare verticalScrollBar: ScrollBar | null;
    inertia = true;
    brake = 0.5;
    cancelInnerEvents = true;
    #flick = new Flick();
    /** Input since the last update, which is when the content moves. */
    #pending = new Vec2();
    #isDragging = false;
    /** Seconds since the wheel last turned, while that scrolling lasts. */
    #sinceWheel: number | undefined;

    protected override onEnable(): void {
        // It captures, so as to hear what its children swallow.
        this.node.on(NodeEventType.TOUCH_START, this._onTouchBegan, this, true);
        this.node.on(NodeEventType.TOUCH_MOVE, this._onTouchMoved, this, true);
        this.node.on(NodeEventType.TOUCH_END, this._onTouchEnded, this, true);
        this.node.on(NodeEventType.TOUCH_CANCEL, this._onTouchCancelled, this, true);
        this.node.on(NodeEventType.MOUSE_WHEEL, this._onMouseWheel, this, true);
        for (const node of [this.content, this.view?.node]) {
            node?.on(NodeEventType.SIZE_CHANGED, this._calculateBoundary, this);
            node?.on(NodeEventType.TRANSFORM_CHANGED, this._scaleChanged, this);
        }
        this._calculateBoundary();
    }

    protected override onDisable(): void {
        for (const node of [this.node, this.content, this.view?.node]) node?.targetOff(this);
        this.#pending = new Vec2();
        this.stopAutoScroll();
    }

    /** Widgets and Layouts may still change sizes in this frame. */
    protected override start(): void {
        this._calculateBoundary();
        director.once(Director.EVENT_BEFORE_DRAW, this._calculateBoundary, this);
    }

    protected override update(dt: number): void {
        const pending = this.#pending;
        this.#pending = new Vec2();
        if (this._autoScrolling) this._processAutoScrolling(dt);
        else if (pending.x !== 0 || pending.y !== 0) this.#drag(pending);
        this.#watchWheel(dt);
    }

    protected _scaleChanged(bits: number): void {
        if (bits === TransformBit.SCALE) this._calculateBoundary();
    }

    protected _onTouchBegan(event: EventTouch): void {
        if (!this.#takes(event)) return;
        this._handlePressLogic();
        this.#isDragging = false;
        this._stopPropagationIfTargetIsMe(event);
    }

    protected _onTouchMoved(event: EventTouch): void {
        if (!this.#takes(event) || !event.touch) return;
        this.#pending.add(this.#moveOf(event.touch));
        if (!this.cancelInnerEvents) return;
        const isFar =
            Vec2.distance(event.getUILocation(), event.getUIStartLocation()) > DRAG_PIXELS;
        if (isFar && !this.#isDragging && event.target !== this.node) {
            const cancel = new EventTouch(event.getTouches(), true, NodeEventType.TOUCH_CANCEL);
            cancel.touch = event.touch;
            cancel.simulate = true;
            event.target?.dispatchEvent(cancel);
            this.#isDragging = true;
        }
        this._stopPropagationIfTargetIsMe(event);
    }

    protected _onTouchEnded(event: EventTouch): void {
        if (!this.#takes(event) || !event.touch) return;
        this._dispatchEvent(ScrollEvent.TOUCH_UP);
        this._handleReleaseLogic(event.touch);
        if (this.#isDragging) event.propagationStopped = true;
        this._stopPropagationIfTargetIsMe(event);
    }

    protected _onTouchCancelled(event: EventTouch): void {
        if (!this.#takes(event) || !event.touch) return;
        if (!event.simulate) this._handleReleaseLogic(event.touch);
        this._stopPropagationIfTargetIsMe(event);
    }

    protected _onMouseWheel(event: EventMouse): void {
        if (!this.#takes(event)) return;
        this.#pending[this.vertical ? 'y' : 'x'] += event.getScrollY() * PIXELS_PER_WHEEL_UNIT;
        if (this.#sinceWheel === undefined) this._handlePressLogic();
        this.#sinceWheel = 0;
        this._stopPropagationIfTargetIsMe(event);
    }

    /** Whether another view lies between this one and the event's target, and so has the event. */
    protected _hasNestedViewGroup(event: Event): boolean {
        if (event.eventPhase !== Event.CAPTURING_PHASE) return false;
        let node: Node | null = event.target;
        while (node && node !== this.node) {
            if (node.getComponent(ViewGroup)?.enabled) return true;
            node = node.parent;
        }
        return false;
    }

    protected _stopPropagationIfTargetIsMe(event: Event): void {
        if (event.target === this.node) event.propagationStopped = true;
    }

    protected _handlePressLogic(): void {
        this.catchContent();
        this.#flick = new Flick();
    }

    protected _handleReleaseLogic(touch: Touch): void {
        this.#flick.add(this.withinRange(this.#moveOf(touch)));
        this.#letGo();
    }

    protected _calculateTouchMoveVelocity(): Vec2 {
        return this.#flick.velocity(this.brake);
    }

    /** If the content glides on, the event waits for the end of that. */
    protected endScrolling(): void {
        if (!this._scrolling) return;
        this._scrolling = false;
        if (!this._autoScrolling) this._dispatchEvent(ScrollEvent.SCROLL_ENDED);
    }

    #takes(event: Event): boolean {
        return this.enabledInHierarchy && Boolean(this.content) && !this._hasNestedViewGroup(event);
    }

    #moveOf(touch: Touch): Vec2 {
        const now = inSpaceOf(this.node, touch.getUILocation());
        const before = inSpaceOf(this.node, touch.getUIPreviousLocation());
        return now && before ? now.subtract(before) : new Vec2();
    }

    #drag(wanted: Vec2): void {
        const move = this.withinRange(wanted);
        if (this.elastic) {
            const back = this.wayBack();
            if (back.x !== 0) move.x *= STRETCHING;
            if (back.y !== 0) move.y *= STRETCHING;
        } else {
            move.add(this.wayBack(move));
        }
        this.moveBy(move);
        this.#flick.add(move);

        const x = this.horizontal ? move.x : 0;
        const y = this.vertical ? move.y : 0;
        if (x === 0 && y === 0) return;
        if (!this._scrolling) {
            this._scrolling = true;
            this._dispatchEvent(ScrollEvent.SCROLL_BEGAN);
        }
        this._dispatchEvent(ScrollEvent.SCROLLING);
        const [content, view] = this.boxes();
        if (y > 0 && content.yMin >= view.yMin) this._dispatchEvent(ScrollEvent.SCROLL_TO_BOTTOM);
        if (y < 0 && content.yMax <= view.yMax) this._dispatchEvent(ScrollEvent.SCROLL_TO_TOP);
        if (x < 0 && content.xMax <= view.xMax) this._dispatchEvent(ScrollEvent.SCROLL_TO_RIGHT);
        if (x > 0 && content.xMin >= view.xMin) this._dispatchEvent(ScrollEvent.SCROLL_TO_LEFT);
    }

    #letGo(): void {
        const isBouncing = this.bounceBack();
        const velocity = this._calculateTouchMoveVelocity();
        if (!isBouncing && this.inertia && this.brake < 1 && !isTiny(velocity))
            this.startGlide(...inertiaOf(velocity, this.range(), this.brake), true);
        this.endScrolling();
    }

    #watchWheel(dt: number): void {
        if (this.#sinceWheel === undefined) return;
        this.#sinceWheel += dt;
        const isOutside = !isTiny(this.wayBack());
        if (!isOutside && this.#sinceWheel <= WHEEL_REST) return;
        this.#sinceWheel = undefined;
        if (isOutside) this.#letGo();
        else this.endScrolling();
    }
}

watch(ScrollView, ['horizontalScrollBar', 'verticalScrollBar'], (scrollView) => {
    for (const bar of [scrollView.horizontalScrollBar, scrollView.verticalScrollBar]) {
        bar?.setScrollView(scrollView);
        bar?.onScroll(Vec2.ZERO);
    }
});
traitsOf(ScrollView).requires = [UITransform];
runsAfterScripts(ScrollView);
