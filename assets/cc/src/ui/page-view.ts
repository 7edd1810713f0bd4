// PageView, a ScrollView that comes to rest on one of its content's children, and its row of dots.

import type { SpriteFrame } from '../assets/asset';
import type { Touch } from '../input/touch';
import { Size, Vec2 } from '../math/index';
import { EventHandler } from '../scene/component';
import { NodeEventType } from '../scene/event';
import { Node } from '../scene/node';
import { counted, Inert, watch } from './inert';
import { Layout } from './layout';
import { Sprite } from './renderers';
import { ScrollView } from './scroll-view';
import { ScrollEvent } from './scroller';
import { transformOf, UITransform } from './transform';

const SizeMode = counted('Unified Free');
/** Both spellings are the engine's, from different versions. */
const Direction = { ...counted('Horizontal Vertical'), HORIZONTAL: 0, VERTICAL: 1 };
const PAGE_TURNING = 'page-turning';

export class PageView extends ScrollView {
    static override readonly EventType = { ...ScrollView.EventType, PAGE_TURNING };
    static readonly SizeMode = SizeMode;
    static readonly Direction = Direction;

    declare sizeMode: number;
    declare direction: number;
    declare indicator: PageViewIndicator | null;
    _sizeMode = SizeMode.Unified;
    _direction = Direction.HORIZONTAL;
    _indicator: PageViewIndicator | null = null;
    scrollThreshold = 0.5;
    pageTurningEventTiming = 0.1;
    autoPageTurningThreshold = 100;
    pageTurningSpeed = 0.3;
    pageEvents: EventHandler[] = [];
    _pages: Node[] = [];
    _curPageIdx = 0;
    _lastPageIdx = 0;
    /** For pages of free size: the offset at which each is in the middle. */
    #centres: number[] = [];

    get curPageIdx(): number {
        return this._curPageIdx;
    }
    getCurrentPageIndex(): number {
        return this._curPageIdx;
    }
    setCurrentPageIndex(index: number): void {
        this.scrollToPage(index, 1);
    }
    getPages(): Node[] {
        return this._pages;
    }
    override getScrollEndedEventTiming(): number {
        return this.pageTurningEventTiming;
    }

    addPage(page: Node): void {
        this.insertPage(page, this._pages.length);
    }

    insertPage(page: Node, index: number): void {
        if (index < 0 || !this.content || this._pages.includes(page)) return;
        if (!page?.getComponent(UITransform)) return;
        if (index < this._pages.length) this.content.insertChild(page, index);
        else this.content.addChild(page);
        this._pages.splice(index, 0, page);
        this._updatePageView();
    }

    removePage(page: Node): void {
        this.removePageAtIndex(this._pages.indexOf(page));
    }

    removePageAtIndex(index: number): void {
        if (!this._pages[index]) return;
        this.content?.removeChild(this._pages[index]);
        this._pages.splice(index, 1);
        this._updatePageView();
    }

    removeAllPages(): void {
        for (const page of this._pages.splice(0)) this.content?.removeChild(page);
        this._updatePageView();
    }

    scrollToPage(index: number, seconds = 0.3): void {
        if (index < 0 || index >= this._pages.length) return;
        this._curPageIdx = index;
        const offset = new Vec2();
        offset[this.#axis] = this.#offsetOf(index);
        this.scrollToOffset(offset, seconds, true);
        this._indicator?._refresh();
    }

    _updatePageView(): void {
        const { content, view } = this;
        if (!content || !view) return;
        this.horizontal = this._direction === Direction.HORIZONTAL;
        this.vertical = !this.horizontal;
        const layout = content.getComponent(Layout);
        if (layout?.enabled) layout.updateLayout();
        if (this._curPageIdx >= this._pages.length)
            this._lastPageIdx = this._curPageIdx = Math.max(this._pages.length - 1, 0);
        const axis = this.#axis;
        this.#centres = this._pages.map((page) =>
            Math.abs(content.position[axis] + page.position[axis]),
        );
        this._indicator?.setPageView(this);
    }

    /** Pages of free size get the padding that lets the first and the last reach the middle. */
    _syncSizeMode(): void {
        const layout = this.content?.getComponent(Layout);
        const { view } = this;
        if (!layout || !view || this._sizeMode !== SizeMode.Free || !this._pages[0]) return;
        const first = transformOf(this._pages[0]);
        const last = transformOf(this._pages[this._pages.length - 1]);
        if (this._direction === Direction.HORIZONTAL) {
            layout.paddingLeft = (view.width - first.width) / 2;
            layout.paddingRight = (view.width - last.width) / 2;
        } else {
            layout.paddingTop = (view.height - first.height) / 2;
            layout.paddingBottom = (view.height - last.height) / 2;
        }
    }

    protected override onLoad(): void {
        this._pages = [...new Set([...this._pages, ...(this.content?.children ?? [])])];
        this._syncSizeMode();
        this._updatePageView();
    }

    protected override onEnable(): void {
        super.onEnable();
        this.node.on(NodeEventType.SIZE_CHANGED, this.#resizePages, this);
        this.node.on(ScrollEvent.SCROLL_ENG_WITH_THRESHOLD, this.#announceTurn, this);
    }

    /** The wheel turns no page. */
    protected override _onMouseWheel(): void {}

    protected override _handleReleaseLogic(touch: Touch): void {
        // Forward is to the left, or up.
        const forward = this.#axis === 'x' ? -1 : 1;
        if (this.bounceBack()) {
            const isPastLast = this.wayBack()[this.#axis] * forward < 0;
            this._curPageIdx = isPastLast ? Math.max(this._pages.length - 1, 0) : 0;
            this._indicator?._refresh();
        } else {
            const drag = touch.getUILocation().subtract(touch.getUIStartLocation());
            this.#settle(drag[this.#axis] * forward);
        }
        this.endScrolling();
    }

    get #axis(): 'x' | 'y' {
        return this._direction === Direction.HORIZONTAL ? 'x' : 'y';
    }

    #offsetOf(index: number): number {
        if (this._sizeMode === SizeMode.Free) return this.#centres[index];
        return index * (this.view?.[this.#axis === 'x' ? 'width' : 'height'] ?? 0);
    }

    /** A drag that is long enough or fast enough turns one page. Any other goes back. */
    #settle(dragged: number): void {
        const index = this._curPageIdx;
        const next = index + Math.sign(dragged);
        const pitch = Math.abs(this.#offsetOf(next) - this.#offsetOf(index));
        const isFar = Math.abs(dragged) >= pitch * this.scrollThreshold;
        const speed = Math.abs(this._calculateTouchMoveVelocity()[this.#axis]);
        const turns = next < this._pages.length && (isFar || speed > this.autoPageTurningThreshold);
        this.scrollToPage(turns ? next : index, next === index ? 0 : this.pageTurningSpeed);
    }

    #resizePages(): void {
        const { view } = this;
        if (!view || this._sizeMode !== SizeMode.Unified) return;
        for (const page of this._pages) transformOf(page).setContentSize(view.contentSize);
    }

    #announceTurn(): void {
        if (this._lastPageIdx === this._curPageIdx) return;
        this._lastPageIdx = this._curPageIdx;
        EventHandler.emitEvents(this.pageEvents, this, PAGE_TURNING);
        this.node.emit(PAGE_TURNING, this);
    }
}

watch(PageView, ['sizeMode', 'direction', 'indicator'], (pageView) => {
    pageView._syncSizeMode();
    pageView._updatePageView();
});

const OPAQUE = 255;
const DIMMED = 127;

export class PageViewIndicator extends Inert {
    static readonly Direction = Direction;

    spriteFrame: SpriteFrame | null = null;
    direction = Direction.HORIZONTAL;
    cellSize = new Size(20, 20);
    spacing = 0;
    #pageView: PageView | undefined;
    readonly #dots: Sprite[] = [];

    setPageView(pageView: PageView): void {
        this.#pageView = pageView;
        this._refresh();
    }

    /** One dot for each page, and all but the present one dimmed. */
    _refresh(): void {
        const count = this.#pageView?.getPages().length ?? 0;
        while (this.#dots.length < count) this.#dots.push(this.#newDot());
        for (const extra of this.#dots.splice(count)) extra.node.removeFromParent();
        for (const [index, dot] of this.#dots.entries())
            dot.color.a = index === this.#pageView?.curPageIdx ? OPAQUE : DIMMED;
    }

    protected override onLoad(): void {
        const layout = this.getComponent(Layout) ?? this.addComponent(Layout);
        const isFlat = this.direction === Direction.HORIZONTAL;
        layout.type = isFlat ? Layout.Type.HORIZONTAL : Layout.Type.VERTICAL;
        layout[isFlat ? 'spacingX' : 'spacingY'] = this.spacing;
        layout.resizeMode = Layout.ResizeMode.CONTAINER;
    }

    #newDot(): Sprite {
        const node = new Node();
        node.layer = this.node.layer;
        const dot = node.addComponent(Sprite);
        dot.sizeMode = Sprite.SizeMode.CUSTOM;
        dot.spriteFrame = this.spriteFrame;
        transformOf(node).setContentSize(this.cellSize);
        node.parent = this.node;
        return dot;
    }
}
