// ScrollBar, whose handle shows which part of a ScrollView's content is in view.

import { traitsOf } from '../core/classes';
import { clamp01, type IVec2Like, Vec3 } from '../math/index';
import { counted, Inert, notShownOnce } from './inert';
import type { Sprite } from './renderers';
import type { ScrollView } from './scroll-view';
import { boxOf, transformOf, UITransform } from './transform';

const Direction = counted('HORIZONTAL VERTICAL');

/** The handle shrinks as if the content were longer by this many times its overshoot. */
const SHRINKING = 20;

export class ScrollBar extends Inert {
    static readonly Direction = Direction;

    _scrollView: ScrollView | null = null;
    handle: Sprite | null = null;
    direction = Direction.HORIZONTAL;
    enableAutoHide = false;
    autoHideTime = 1;

    setScrollView(scrollView: ScrollView): void {
        this._scrollView = scrollView;
    }
    show(): void {
        notShownOnce('ScrollBar.show');
    }
    hide(): void {
        notShownOnce('ScrollBar.hide');
    }

    onScroll(outOfBoundary: IVec2Like): void {
        const scrollView = this._scrollView;
        const handle = this.handle?.node;
        if (!scrollView?.content || !handle?.parent) return;
        const isFlat = this.direction === Direction.HORIZONTAL;
        const [along, across] = isFlat ? (['x', 'y'] as const) : (['y', 'x'] as const);
        const length = isFlat ? 'width' : 'height';
        const breadth = isFlat ? 'height' : 'width';
        const content = transformOf(scrollView.content);
        const frame = transformOf(scrollView.node);
        const hidden = content[length] - frame[length];
        if (hidden <= 0) return;

        const bar = transformOf(this.node);
        const overshoot = Math.abs(outOfBoundary[along]);
        const transform = transformOf(handle);
        transform.setAnchorPoint(0, 0);
        transform[length] =
            (bar[length] * frame[length]) / (content[length] + overshoot * SHRINKING);

        const contentCorner = frame.convertToNodeSpaceAR(worldCornerOf(content));
        const passed = boxOf(frame)[along] - contentCorner[along];
        const place = handle.parent.inverseTransformPoint(new Vec3(), worldCornerOf(bar));
        place[along] += (bar[length] - transform[length]) * clamp01(passed / (hidden + overshoot));
        place[across] += (bar[breadth] - transform[breadth]) / 2;
        handle.setPosition(place);
    }
}

function worldCornerOf(transform: UITransform): Vec3 {
    const { x, y } = boxOf(transform);
    return transform.convertToWorldSpaceAR(new Vec3(x, y, 0));
}

traitsOf(ScrollBar).requires = [UITransform];
