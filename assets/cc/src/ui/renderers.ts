// What draws pictures. A Sprite gives its node the size of its frame, and a Mask stops touches.

import { Material, type SpriteAtlas, type SpriteFrame, type Texture2D } from '../assets/asset';
import { traitsOf } from '../core/classes';
import { Enum } from '../core/enums';
import { clamp, Color, type IVec2Like, Vec2 } from '../math/index';
import { restore } from '../scene/registry';
import { counted, Inert, notShownOnce, show, showOpacity, undrawn } from './inert';
import { boxOf, inSpaceOf, transformOf, UITransform } from './transform';

export class UIRenderer extends Inert {
    _color = Color.WHITE.clone();
    customMaterial: Material | null = null;
    /** `gfx.BlendFactor.SRC_ALPHA` and `ONE_MINUS_SRC_ALPHA`. */
    srcBlendFactor = 2;
    dstBlendFactor = 4;
    #material: Material | undefined;
    #isFromFile = false;

    get color(): Color {
        return this._color;
    }
    set color(value: Color) {
        const former = this._color.a;
        this._color.set(value);
        showOpacity(this, former, this._color.a);
    }
    get material(): Material {
        return this.customMaterial ?? (this.#material ??= new Material());
    }
    set material(material: Material | null) {
        notShownOnce('UIRenderer.material');
        this.#material = material ?? undefined;
    }
    get sharedMaterial(): Material {
        return this.material;
    }
    get materials(): Material[] {
        return [this.material];
    }
    set materials(materials: Material[]) {
        this.material = materials[0];
    }
    get sharedMaterials(): Material[] {
        return this.materials;
    }
    set sharedMaterials(materials: Material[]) {
        this.materials = materials;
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
    getRenderMaterial(): Material {
        return this.material;
    }
    setMaterial(material: Material | null): void {
        this.material = material;
    }
    setSharedMaterial(material: Material | null): void {
        this.material = material;
    }
    setMaterialInstance(material: Material | null): void {
        this.material = material;
    }

    // The window draws from the properties each time, so there is nothing to bring up to date.
    markForUpdateRenderData(): void {}
    updateRenderData(): void {}

    /** Old files list the material that every renderer has. */
    override [restore](fields: object): void {
        Reflect.deleteProperty(fields, '_materials');
        super[restore](fields);
        this.#isFromFile = true;
    }

    /** The window knows what a file held, but not what `instantiate` copied from another node. */
    protected __preload(): void {
        if (!this.#isFromFile) this.showContent?.();
    }

    protected showContent?(): void;
}

export class Sprite extends UIRenderer {
    static readonly Type = counted('SIMPLE SLICED TILED FILLED');
    static readonly SizeMode = counted('CUSTOM TRIMMED RAW');
    static readonly FillType = counted('HORIZONTAL VERTICAL RADIAL');
    static readonly EventType = { SPRITE_FRAME_CHANGED: 'spriteframe-changed' };

    _spriteFrame: SpriteFrame | null = null;
    _sizeMode = Sprite.SizeMode.TRIMMED;
    _fillStart = 0;
    _fillRange = 0;
    spriteAtlas: SpriteAtlas | null = null;
    type = Sprite.Type.SIMPLE;
    fillType = Sprite.FillType.HORIZONTAL;
    fillCenter = new Vec2();
    trim = true;
    grayscale = false;

    get fillStart(): number {
        return this._fillStart;
    }
    set fillStart(share: number) {
        this._fillStart = clamp(share, -1, 1);
    }
    get fillRange(): number {
        return this._fillRange;
    }
    set fillRange(share: number) {
        this._fillRange = clamp(share, -1, 1);
    }
    get spriteFrame(): SpriteFrame | null {
        return this._spriteFrame;
    }

    set spriteFrame(frame: SpriteFrame | null) {
        if (frame === this._spriteFrame) return;
        this._spriteFrame = frame;
        this.showContent();
        this.#resize();
    }

    get sizeMode(): number {
        return this._sizeMode;
    }

    set sizeMode(mode: number) {
        if (mode === this._sizeMode) return;
        this._sizeMode = mode;
        this.#resize();
    }

    changeSpriteFrameFromAtlas(name: string): void {
        if (this.spriteAtlas) this.spriteFrame = this.spriteAtlas.getSpriteFrame(name);
    }

    protected override savedNames(): Record<string, string> {
        return { _atlas: 'spriteAtlas', _isTrimmedMode: 'trim', _useGrayscale: 'grayscale' };
    }

    protected override showContent(): void {
        const frame = this._spriteFrame;
        const cut = frame?.uuid ? undefined : frame?.rect;
        show(
            this,
            false,
            (cut ? frame?.texture?.file : frame?.uuid) ?? '',
            cut && [cut.x, cut.y, cut.width, cut.height],
        );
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

export class Graphics extends UIRenderer {
    static readonly LineJoin = counted('BEVEL ROUND MITER');
    static readonly LineCap = counted('BUTT ROUND SQUARE');

    lineWidth = 1;
    lineJoin = Graphics.LineJoin.MITER;
    lineCap = Graphics.LineCap.BUTT;
    miterLimit = 10;
    _strokeColor = Color.BLACK.clone();
    _fillColor = Color.WHITE.clone();

    // Games change these in place, so they must never be one of the frozen named colours.
    get strokeColor(): Color {
        return this._strokeColor;
    }
    set strokeColor(color: Color) {
        this._strokeColor.set(color);
    }
    get fillColor(): Color {
        return this._fillColor;
    }
    set fillColor(color: Color) {
        this._fillColor.set(color);
    }
}

undrawn(
    Graphics,
    'Graphics',
    `moveTo lineTo bezierCurveTo quadraticCurveTo arc ellipse circle rect roundRect fillRect
    clear close stroke fill`,
);

export class Mask extends Inert {
    static readonly Type = Enum({
        // The names from before 3.6.
        RECT: 0,
        ELLIPSE: 1,
        IMAGE_STENCIL: 3,
        GRAPHICS_RECT: 0,
        GRAPHICS_ELLIPSE: 1,
        GRAPHICS_STENCIL: 2,
        SPRITE_STENCIL: 3,
    });

    type: number = Mask.Type.GRAPHICS_RECT;
    inverted = false;
    segments = 64;
    alphaThreshold = 0.1;
    spriteFrame: SpriteFrame | null = null;

    /** What draws the mask's shape. */
    get subComp(): Graphics | Sprite {
        if (this.type !== Mask.Type.SPRITE_STENCIL) return this.graphics;
        return this.getComponent(Sprite) ?? this.addComponent(Sprite);
    }
    get graphics(): Graphics {
        return this.getComponent(Graphics) ?? this.addComponent(Graphics);
    }
    get _graphics(): Graphics {
        return this.graphics;
    }

    /** Any shape but an ellipse counts as the node's rectangle. */
    isHit(worldPoint: IVec2Like): boolean {
        const local = inSpaceOf(this.node, worldPoint);
        if (!local) return false;
        const box = boxOf(transformOf(this.node));
        let isInside = box.contains(local);
        if (this.type === Mask.Type.GRAPHICS_ELLIPSE) {
            const { x, y } = local.subtract(box.center);
            isInside = Math.hypot(x / box.width, y / box.height) < 0.5;
        }
        return isInside !== this.inverted;
    }
}

export class UIOpacity extends Inert {
    _opacity = 255;

    get opacity(): number {
        return this._opacity;
    }
    set opacity(opacity: number) {
        const former = this._opacity;
        this._opacity = clamp(opacity, 0, 255);
        showOpacity(this, former, this._opacity);
    }
}

export class MotionStreak extends UIRenderer {
    preview = false;
    fadeTime = 1;
    minSeg = 1;
    stroke = 64;
    texture: Texture2D | null = null;
    fastMode = false;
}

undrawn(MotionStreak, 'MotionStreak', 'reset');
traitsOf(UIRenderer).requires = [UITransform];
traitsOf(Mask).requires = [UITransform];
