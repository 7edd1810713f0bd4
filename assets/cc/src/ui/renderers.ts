// What draws or plays. Only a Sprite has an effect: it gives its node the size of its picture.

import { type AudioClip, Material, type SpriteAtlas, type SpriteFrame } from '../assets/asset';
import { traitsOf } from '../core/classes';
import { harmless } from '../core/missing';
import { Color } from '../math/index';
import { counted, ignoring, Inert, show } from './inert';
import { UITransform } from './transform';

export class UIRenderer extends Inert {
    _color = Color.WHITE.clone();
    material = new Material();
    customMaterial: Material | null = null;

    get color(): Color {
        return this._color;
    }
    set color(value: Color) {
        this._color = new Color(value);
    }
    getMaterial(): Material {
        return this.material;
    }
    getSharedMaterial(): Material {
        return this.material;
    }
    getMaterialInstance(): Material {
        return this.material;
    }
}

export class Sprite extends UIRenderer {
    static readonly Type = counted('SIMPLE SLICED TILED FILLED');
    static readonly SizeMode = counted('CUSTOM TRIMMED RAW');
    static readonly FillType = counted('HORIZONTAL VERTICAL RADIAL');

    _spriteFrame: SpriteFrame | null = null;
    _sizeMode = Sprite.SizeMode.TRIMMED;
    atlas: SpriteAtlas | null = null;
    type = Sprite.Type.SIMPLE;
    fillStart = 0;
    fillRange = 0;
    grayscale = false;

    get spriteAtlas(): SpriteAtlas | null {
        return this.atlas;
    }
    set spriteAtlas(atlas: SpriteAtlas | null) {
        this.atlas = atlas;
    }
    get spriteFrame(): SpriteFrame | null {
        return this._spriteFrame;
    }

    set spriteFrame(frame: SpriteFrame | null) {
        if (frame === this._spriteFrame) return;
        this._spriteFrame = frame;
        const cut = frame?.uuid ? undefined : frame?.rect;
        show(
            this,
            false,
            (cut ? frame?.texture?.file : frame?.uuid) ?? '',
            cut && [cut.x, cut.y, cut.width, cut.height],
        );
        this.#resize();
    }

    get sizeMode(): number {
        return this._sizeMode;
    }

    set sizeMode(mode: number) {
        this._sizeMode = mode;
        this.#resize();
    }

    changeSpriteFrameFromAtlas(name: string): void {
        this.spriteFrame = this.atlas?.getSpriteFrame(name) ?? null;
    }

    #resize(): void {
        if (!this._spriteFrame?.rect || this._sizeMode === Sprite.SizeMode.CUSTOM || !this.node)
            return;
        const { width, height } =
            this._sizeMode === Sprite.SizeMode.RAW
                ? this._spriteFrame.originalSize
                : this._spriteFrame.rect;
        this.node.getComponent(UITransform)?.setContentSize(width, height);
    }
}

export class Label extends UIRenderer {
    static readonly HorizontalAlign = counted('LEFT CENTER RIGHT');
    static readonly VerticalAlign = counted('TOP CENTER BOTTOM');
    static readonly Overflow = counted('NONE CLAMP SHRINK RESIZE_HEIGHT');
    static readonly CacheMode = counted('NONE BITMAP CHAR');

    _string = 'label';
    fontSize = 40;
    lineHeight = 40;

    get string(): string {
        return this._string;
    }

    set string(value: unknown) {
        const text = String(value ?? '');
        if (text !== this._string)
            show(this, true, text.slice(0, 400).replace(/\p{Surrogate}/gu, ''));
        this._string = text;
    }
}

export class RichText extends Inert {
    string = '';
}

export class Graphics extends UIRenderer {
    static readonly LineJoin = counted('BEVEL ROUND MITER');
    static readonly LineCap = counted('BUTT ROUND SQUARE');

    lineWidth = 1;
    strokeColor = Color.BLACK.clone();
    fillColor = Color.WHITE.clone();
}

export class Mask extends Inert {
    static readonly Type = {
        ...counted('GRAPHICS_RECT GRAPHICS_ELLIPSE GRAPHICS_STENCIL SPRITE_STENCIL'),
        RECT: 0,
        ELLIPSE: 1,
    };

    get graphics(): unknown {
        return harmless('Mask.graphics');
    }
}

export class UIOpacity extends Inert {
    opacity = 255;
}

export class ParticleSystem2D extends UIRenderer {}
export class MotionStreak extends UIRenderer {}
export class LabelOutline extends UIRenderer {}
export class LabelShadow extends UIRenderer {}

export class AudioSource extends Inert {
    static readonly EventType = { STARTED: 'started', ENDED: 'ended' };

    clip: AudioClip | null = null;
    loop = false;
    volume = 1;
    playing = false;
    currentTime = 0;
    duration = 0;

    play(): void {
        this.playing = true;
    }
    pause(): void {
        this.playing = false;
    }
    stop(): void {
        this.playing = false;
    }
}

ignoring(UIRenderer, 'setMaterial setSharedMaterial markForUpdateRenderData updateRenderData');
ignoring(
    Graphics,
    `moveTo lineTo bezierCurveTo quadraticCurveTo arc ellipse circle rect roundRect fillRect
    clear close stroke fill`,
);
ignoring(ParticleSystem2D, 'resetSystem stopSystem addParticle');
ignoring(MotionStreak, 'reset');
ignoring(AudioSource, 'playOneShot');
for (const type of [Sprite, Label, RichText, Graphics, Mask])
    traitsOf(type).requires = [UITransform];
