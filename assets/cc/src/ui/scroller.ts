// The half of ScrollView that knows where its content is, and moves it when a script asks.

import { clamp01, type IVec2Like, Rect, Vec2, Vec3 } from '../math/index';
import { EventHandler } from '../scene/component';
import type { Node } from '../scene/node';
import { Inert } from './inert';
import { Layout } from './layout';
import type { ScrollBar } from './scroll-bar';
import { Glide } from './scroll-motion';
import { boxOf, transformOf, UITransform } from './transform';

/** In the order of the numbers that the editor's handlers are given. */
export const ScrollEvent = {
    SCROLL_TO_TOP: 'scroll-to-top',
    SCROLL_TO_BOTTOM: 'scroll-to-bottom',
    SCROLL_TO_LEFT: 'scroll-to-left',
    SCROLL_TO_RIGHT: 'scroll-to-right',
    SCROLLING: 'scrolling',
    BOUNCE_TOP: 'bounce-top',
    BOUNCE_BOTTOM: 'bounce-bottom',
    BOUNCE_LEFT: 'bounce-left',
    BOUNCE_RIGHT: 'bounce-right',
    SCROLL_ENDED: 'scroll-ended',
    TOUCH_UP: 'touch-up',
    SCROLL_ENG_WITH_THRESHOLD: 'scroll-ended-with-threshold',
    SCROLL_BEGAN: 'scroll-began',
};

/** The content's position is rounded to so many parts of a pixel. */
const PRECISION = 1e4;

export const isTiny = ({ x, y }: IVec2Like): boolean =>
    Math.max(Math.abs(x), Math.abs(y)) <= 1 / PRECISION;

/** What takes a drag for itself, so that one inside another doesn't move both. */
export class ViewGroup extends Inert {}

export abstract class Scroller extends ViewGroup {
    _content: Node | null = null;
    _horizontalScrollBar: ScrollBar | null = null;
    _verticalScrollBar: ScrollBar | null = null;
    horizontal = true;
    vertical = true;
    elastic = true;
    bounceDuration = 1;
    scrollEvents: EventHandler[] = [];
    _scrolling = false;
    #glide: Glide | undefined;
    #isBouncing = false;
    /** Each edge is announced once, until the scrolling ends. */
    readonly #edgesReached = new Set<string>();

    get content(): Node | null {
        return this._content;
    }
    set content(content: Node | null) {
        if (content && !content.parent?.getComponent(UITransform)) return;
        this._content = content;
        this._calculateBoundary();
    }
    get view(): UITransform | null {
        return this._content?.parent?.getComponent(UITransform) ?? null;
    }
    get _autoScrolling(): boolean {
        return this.#glide !== undefined;
    }

    isScrolling(): boolean {
        return this._scrolling;
    }
    isAutoScrolling(): boolean {
        return this._autoScrolling;
    }
    stopAutoScroll(): void {
        this.#glide = undefined;
    }
    getScrollEndedEventTiming(): number {
        return 1 / PRECISION;
    }
    getContentPosition(): Vec3 {
        return this._content?.getPosition() ?? new Vec3();
    }
    setContentPosition(position: Vec3): void {
        if (!isTiny(this.getContentPosition().subtract(position)))
            this._content?.setPosition(position);
    }

    /** From the top left. Its x is negative, as in the engine. */
    getScrollOffset(): Vec2 {
        const [content, view] = this.boxes();
        return new Vec2(content.xMin - view.xMin, content.yMax - view.yMax);
    }
    getMaxScrollOffset(): Vec2 {
        const { x, y } = this.range();
        return new Vec2(Math.max(x, 0), Math.max(y, 0));
    }

    scrollToTop(seconds?: number, slowsDown = true): void {
        this.#scrollToShare({ y: 1 }, seconds, slowsDown);
    }
    scrollToBottom(seconds?: number, slowsDown = true): void {
        this.#scrollToShare({ y: 0 }, seconds, slowsDown);
        if (!seconds) this.bounceBack();
    }
    scrollToLeft(seconds?: number, slowsDown = true): void {
        this.#scrollToShare({ x: 0 }, seconds, slowsDown);
    }
    scrollToRight(seconds?: number, slowsDown = true): void {
        this.#scrollToShare({ x: 1 }, seconds, slowsDown);
    }
    scrollToTopLeft(seconds?: number, slowsDown = true): void {
        this.#scrollToShare({ x: 0, y: 1 }, seconds, slowsDown);
    }
    scrollToTopRight(seconds?: number, slowsDown = true): void {
        this.#scrollToShare({ x: 1, y: 1 }, seconds, slowsDown);
    }
    scrollToBottomLeft(seconds?: number, slowsDown = true): void {
        this.#scrollToShare({ x: 0, y: 0 }, seconds, slowsDown);
    }
    scrollToBottomRight(seconds?: number, slowsDown = true): void {
        this.#scrollToShare({ x: 1, y: 0 }, seconds, slowsDown);
    }
    scrollToPercentHorizontal(x: number, seconds?: number, slowsDown = true): void {
        this.#scrollToShare({ x }, seconds, slowsDown);
    }
    scrollToPercentVertical(y: number, seconds?: number, slowsDown = false): void {
        this.#scrollToShare({ y }, seconds, slowsDown);
    }
    scrollTo(anchor: IVec2Like, seconds?: number, slowsDown = false): void {
        this.#scrollToShare(anchor, seconds, slowsDown);
    }

    scrollToOffset(offset: IVec2Like, seconds?: number, slowsDown = true): void {
        const most = this.getMaxScrollOffset();
        const x = most.x === 0 ? 0 : offset.x / most.x;
        const y = most.y === 0 ? 1 : 1 - offset.y / most.y;
        this.#scrollToShare({ x, y }, seconds, slowsDown);
    }

    /** Content that is smaller than the view goes to the top left, and any other into bounds. */
    _calculateBoundary(): void {
        if (!this._content || !this.view) return;
        const layout = this._content.getComponent(Layout);
        if (layout?.enabledInHierarchy) layout.updateLayout();
        const range = this.range();
        const offset = this.getScrollOffset();
        this.moveBy(new Vec2(range.x < 0 ? -offset.x : 0, range.y < 0 ? -offset.y : 0));
        const { x, y } = this.wayBack();
        this.setContentPosition(this.getContentPosition().add3f(x, y, 0));
        this.updateBars();
    }

    /** The content and the view, both in the view's space. */
    protected boxes(): [content: Rect, view: Rect] {
        const { content, view } = this;
        if (!content || !view) return [new Rect(), new Rect()];
        const box = boxOf(transformOf(content));
        box.x += content.position.x;
        box.y += content.position.y;
        return [box, boxOf(view)];
    }

    /** How much larger the content is than the view. */
    protected range(): Vec2 {
        const [content, view] = this.boxes();
        return new Vec2(content.width - view.width, content.height - view.height);
    }

    /** Leaves out an axis along which the content is smaller than the view. */
    protected withinRange({ x, y }: IVec2Like): Vec2 {
        const range = this.range();
        return new Vec2(range.x < 0 ? 0 : x, range.y < 0 ? 0 : y);
    }

    /** The move that would bring the content back into bounds, after it had moved by `move`. */
    protected wayBack(move: IVec2Like = Vec2.ZERO): Vec2 {
        const [content, view] = this.boxes();
        const along = (lowGap: number, highGap: number): number =>
            lowGap > 0 ? -lowGap : Math.max(highGap, 0);
        return this.withinRange({
            x: along(content.xMin + move.x - view.xMin, view.xMax - content.xMax - move.x),
            y: along(content.yMin + move.y - view.yMin, view.yMax - content.yMax - move.y),
        });
    }

    protected moveBy({ x, y }: IVec2Like): void {
        const rounded = (pixels: number): number => Math.round(pixels * PRECISION) / PRECISION;
        const place = this.getContentPosition();
        if (this.horizontal) place.x = rounded(place.x + x);
        if (this.vertical) place.y = rounded(place.y + y);
        this.setContentPosition(place);
        this.updateBars();
    }

    protected updateBars(): void {
        for (const bar of [this._horizontalScrollBar, this._verticalScrollBar]) {
            if (bar?.isValid) bar.onScroll(this.wayBack());
        }
    }

    protected startGlide(by: Vec2, seconds: number, slowsDown: boolean): void {
        this.#glide = new Glide(this.#place(), by, seconds, slowsDown);
    }

    /** A touch catches the content. */
    protected catchContent(): void {
        if (this.#glide) this._dispatchEvent(ScrollEvent.SCROLL_ENDED);
        this.#glide = undefined;
        this.#isBouncing = false;
    }

    /** False if the content is in bounds, or doesn't bounce. */
    protected bounceBack(): boolean {
        const back = this.wayBack();
        if (!this.elastic || isTiny(back)) return false;
        this.startGlide(back, Math.max(this.bounceDuration, 0), true);
        if (this.#isBouncing) return true;
        this.#isBouncing = true;
        if (back.y > 0) this._dispatchEvent(ScrollEvent.BOUNCE_TOP);
        if (back.y < 0) this._dispatchEvent(ScrollEvent.BOUNCE_BOTTOM);
        if (back.x > 0) this._dispatchEvent(ScrollEvent.BOUNCE_RIGHT);
        if (back.x < 0) this._dispatchEvent(ScrollEvent.BOUNCE_LEFT);
        return true;
    }

    protected _processAutoScrolling(dt: number): void {
        const glide = this.#glide;
        if (!glide) return;
        if (this.elastic) glide.notePlace(this.#place(), !isTiny(this.wayBack()));
        const [place, left] = glide.advance(dt);
        if (left <= this.getScrollEndedEventTiming() && !glide.isAnnounced) {
            glide.isAnnounced = true;
            this._dispatchEvent(ScrollEvent.SCROLL_ENG_WITH_THRESHOLD);
        }
        const move = place.subtract(this.#place());
        const excess = this.elastic ? Vec2.ZERO : this.wayBack(move);
        const isOver = left <= 1 / PRECISION || !isTiny(excess);
        if (isOver) this.#glide = undefined;
        this.moveBy(this.withinRange(move.add(excess)));
        if (isOver) this.bounceBack();
        this._dispatchEvent(ScrollEvent.SCROLLING);
        if (this.#glide) return;
        this.#isBouncing = false;
        this._scrolling = false;
        this._dispatchEvent(ScrollEvent.SCROLL_ENDED);
    }

    protected _dispatchEvent(event: string): void {
        if (this.#edgesReached.has(event)) return;
        if (event.startsWith('scroll-to-')) this.#edgesReached.add(event);
        if (event === ScrollEvent.SCROLL_ENDED) this.#edgesReached.clear();
        EventHandler.emitEvents(this.scrollEvents, this, Object.values(ScrollEvent).indexOf(event));
        this.node.emit(event, this);
    }

    #place(): Vec2 {
        const { x, y } = this.getContentPosition();
        return new Vec2(x, y);
    }

    /** A share of 0 is the left or the bottom. An axis that has none stays as it is. */
    #scrollToShare(share: Partial<IVec2Like>, seconds = 0, slowsDown: boolean): void {
        this._calculateBoundary();
        const [content, view] = this.boxes();
        const range = this.range();
        const move = new Vec2();
        for (const axis of ['x', 'y'] as const) {
            const wanted = share[axis];
            if (wanted !== undefined)
                move[axis] = view[axis] - content[axis] - range[axis] * clamp01(wanted);
        }
        if (seconds) this.startGlide(move, seconds, slowsDown);
        else this.moveBy(move);
    }
}
