// ProgressBar, which gives its bar's node a share of its full length.

import { traitsOf } from '../core/classes';
import { clamp01, Vec2 } from '../math/index';
import { counted, Inert, runsAfterScripts, watch } from './inert';
import { Sprite } from './renderers';
import { boxOf, transformOf, UITransform } from './transform';

const Mode = counted('HORIZONTAL VERTICAL FILLED');

export class ProgressBar extends Inert {
    static readonly Mode = Mode;

    declare barSprite: Sprite | null;
    declare mode: number;
    declare totalLength: number;
    declare progress: number;
    declare reverse: boolean;
    _barSprite: Sprite | null = null;
    _mode = Mode.HORIZONTAL;
    _totalLength = 1;
    _progress = 0.1;
    _reverse = false;

    _updateBarStatus(): void {
        if (this._mode === Mode.FILLED) this._totalLength = clamp01(this._totalLength);
        const bar = this._barSprite;
        if (!bar?.node) return;
        const length = this._totalLength * clamp01(this._progress);
        // Only a filled Sprite goes with the filled mode, and only the others with the rest.
        if ((bar.type === Sprite.Type.FILLED) !== (this._mode === Mode.FILLED)) return;
        if (this._mode === Mode.FILLED) {
            bar.fillRange = this._reverse ? -length : length;
            return;
        }

        // The bar grows from its anchor, which goes to one end without moving the full bar.
        const transform = transformOf(bar.node);
        const isFlat = this._mode === Mode.HORIZONTAL;
        const along = isFlat ? 'width' : 'height';
        const end = Number(this._reverse);
        const anchor = isFlat ? new Vec2(end, 0.5) : new Vec2(0.5, end);
        if (!anchor.equals(transform.anchorPoint)) {
            const full = transform.contentSize.clone();
            full[along] = this._totalLength;
            bar.node.setPosition(
                bar.node.position.x + full.width * (anchor.x - transform.anchorX),
                bar.node.position.y + full.height * (anchor.y - transform.anchorY),
            );
            transform.anchorPoint = anchor;
        }
        transform[along] = length;
    }

    protected override onLoad(): void {
        this._updateBarStatus();
    }
}

/** The bar as it is now is taken to be full. */
function measure(progress: ProgressBar): void {
    const bar = progress.barSprite;
    if (!bar?.node) return;
    const { width, height } = transformOf(bar.node);
    progress.totalLength = [width, height, bar.fillRange][progress.mode];
}

watch(ProgressBar, ['totalLength', 'progress'], (progress) => progress._updateBarStatus());
watch(ProgressBar, ['mode'], measure);
watch(ProgressBar, ['reverse'], (progress) => {
    if (progress.barSprite) progress.barSprite.fillStart = 1 - progress.barSprite.fillStart;
    progress._updateBarStatus();
});
watch(ProgressBar, ['barSprite'], (progress) => {
    const bar = progress.barSprite;
    if (bar?.fillType === Sprite.FillType.RADIAL) progress._mode = Mode.FILLED;
    measure(progress);
    if (bar?.node?.parent === progress.node)
        bar.node.setPosition(boxOf(transformOf(progress.node)).x, 0, 0);
});
traitsOf(ProgressBar).requires = [UITransform];
runsAfterScripts(ProgressBar);
