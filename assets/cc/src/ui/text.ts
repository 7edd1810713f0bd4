// What draws text. No font is measured, so a node keeps its size when its text changes.

import type { Font, SpriteAtlas } from '../assets/asset';
import { traitsOf } from '../core/classes';
import { Color, Vec2 } from '../math/index';
import { counted, Inert, show } from './inert';
import { UIRenderer } from './renderers';
import { UITransform } from './transform';

export const HorizontalTextAlignment = counted('LEFT CENTER RIGHT');
export const VerticalTextAlignment = counted('TOP CENTER BOTTOM');
export const Overflow = counted('NONE CLAMP SHRINK RESIZE_HEIGHT');
export const CacheMode = counted('NONE BITMAP CHAR');

/** The window draws no more of a text than this. */
const MOST_SHOWN = 400;
const SAVED_NAMES = { _isSystemFontUsed: 'useSystemFont' };

export class Label extends UIRenderer {
    static readonly HorizontalAlign = HorizontalTextAlignment;
    static readonly VerticalAlign = VerticalTextAlignment;
    static readonly Overflow = Overflow;
    static readonly CacheMode = CacheMode;

    _string = 'label';
    horizontalAlign = HorizontalTextAlignment.CENTER;
    verticalAlign = VerticalTextAlignment.CENTER;
    fontSize = 40;
    actualFontSize = 0;
    fontFamily = 'Arial';
    font: Font | null = null;
    useSystemFont = true;
    lineHeight = 40;
    spacingX = 0;
    overflow = Overflow.NONE;
    enableWrapText = true;
    cacheMode = CacheMode.NONE;
    isBold = false;
    isItalic = false;
    isUnderline = false;
    underlineHeight = 2;
    enableOutline = false;
    outlineColor = Color.BLACK.clone();
    outlineWidth = 2;
    enableShadow = false;
    shadowColor = Color.BLACK.clone();
    shadowOffset = new Vec2(2, 2);
    shadowBlur = 2;

    get string(): string {
        return this._string;
    }

    set string(value: unknown) {
        const text = String(value ?? '');
        if (text === this._string) return;
        this._string = text;
        this.showContent();
    }

    protected override showContent(): void {
        show(this, true, this._string.slice(0, MOST_SHOWN).replace(/\p{Surrogate}/gu, ''));
    }

    protected override savedNames(): Record<string, string> {
        return SAVED_NAMES;
    }
}

export class LabelOutline extends Inert {
    color = Color.BLACK.clone();
    width = 2;
}

export class LabelShadow extends Inert {
    color = Color.BLACK.clone();
    offset = new Vec2(2, 2);
    blur = 2;
}

export class RichText extends Inert {
    static readonly HorizontalAlign = HorizontalTextAlignment;
    static readonly VerticalAlign = VerticalTextAlignment;

    string = '<color=#00ff00>Rich</color><color=#0fffff>Text</color>';
    horizontalAlign = HorizontalTextAlignment.LEFT;
    verticalAlign = VerticalTextAlignment.TOP;
    fontSize = 40;
    fontColor = Color.WHITE.clone();
    fontFamily = 'Arial';
    font: Font | null = null;
    useSystemFont = true;
    cacheMode = CacheMode.NONE;
    maxWidth = 0;
    lineHeight = 40;
    imageAtlas: SpriteAtlas | null = null;
    handleTouchEvent = true;

    protected override savedNames(): Record<string, string> {
        return SAVED_NAMES;
    }
}

traitsOf(RichText).requires = [UITransform];
traitsOf(LabelOutline).requires = [Label];
traitsOf(LabelShadow).requires = [Label];
