// Images, textures and sprite frames. They have their names and sizes, and no pixels.

import { Rect, Size, Vec2 } from '../math/index';
import { Asset } from './base';

interface Sized {
    width?: number;
    height?: number;
}

export class ImageAsset extends Asset {
    width = 0;
    height = 0;

    constructor(source?: Sized) {
        super();
        if (source) this.reset(source);
    }

    get url(): string {
        return this.nativeUrl;
    }
    reset(source: Sized): void {
        this.width = Number(source.width) || 0;
        this.height = Number(source.height) || 0;
    }
}

class TextureBase extends Asset {
    static readonly Filter = { NONE: 0, NEAREST: 1, LINEAR: 2 };
    static readonly WrapMode = {
        REPEAT: 0,
        MIRRORED_REPEAT: 1,
        CLAMP_TO_EDGE: 2,
        CLAMP_TO_BORDER: 3,
    };

    width = 0;
    height = 0;

    reset(size: Sized): void {
        this.width = Number(size.width) || 0;
        this.height = Number(size.height) || 0;
    }
}

export class Texture2D extends TextureBase {
    #image: ImageAsset | null = null;

    get image(): ImageAsset | null {
        return this.#image;
    }
    set image(image: ImageAsset | null) {
        this.#image = image;
        this.file = image?.file ?? '';
        this.reset(image ?? {});
    }
    get mipmaps(): ImageAsset[] {
        return this.#image ? [this.#image] : [];
    }
    set mipmaps(images: ImageAsset[]) {
        this.image = images[0] ?? null;
    }
    create(width: number, height: number): void {
        this.reset({ width, height });
    }
}

export class RenderTexture extends TextureBase {
    initialize(size: Sized): void {
        this.reset(size);
    }
    resize(width: number, height: number): void {
        this.reset({ width, height });
    }
}

interface FrameInfo {
    texture?: TextureBase;
    rect?: Rect;
    originalSize?: Size;
    offset?: Vec2;
    borderTop?: number;
    borderBottom?: number;
    borderLeft?: number;
    borderRight?: number;
    isRotate?: boolean;
    isFlipUv?: boolean;
}

export class SpriteFrame extends Asset {
    rotated = false;
    packable = true;
    flipUVX = false;
    flipUVY = false;
    insetTop = 0;
    insetBottom = 0;
    insetLeft = 0;
    insetRight = 0;
    atlasUuid = '';
    pixelsToUnit = 100;
    pivot = new Vec2(0.5, 0.5);
    /** Only a frame that was packed while the game ran has one. */
    original = null;
    #rect = new Rect();
    #originalSize = new Size();
    #offset = new Vec2();
    #texture: TextureBase | null = null;

    static createWithImage(source: Sized): SpriteFrame {
        const texture = new Texture2D();
        texture.image = source instanceof ImageAsset ? source : new ImageAsset(source);
        const frame = new SpriteFrame();
        frame.texture = texture;
        return frame;
    }

    get rect(): Rect {
        return this.#rect;
    }
    set rect(rect: Rect) {
        this.#rect.set(rect);
    }
    get originalSize(): Size {
        return this.#originalSize;
    }
    set originalSize(size: Size) {
        this.#originalSize.set(size);
    }
    get offset(): Vec2 {
        return this.#offset;
    }
    set offset(offset: Vec2) {
        this.#offset.set(offset);
    }
    get texture(): TextureBase | null {
        return this.#texture;
    }
    set texture(texture: TextureBase | null) {
        if (texture && texture !== this.#texture) this.reset({ texture }, true);
    }

    /** Of the whole image, as in the engine. */
    get width(): number {
        return this.#texture?.width ?? 0;
    }
    get height(): number {
        return this.#texture?.height ?? 0;
    }

    textureLoaded(): boolean {
        return this.#texture !== null;
    }
    isRotated(): boolean {
        return this.rotated;
    }
    setRotated(rotated: boolean): void {
        this.rotated = rotated;
    }
    getRect(out = new Rect()): Rect {
        return out.set(this.#rect);
    }
    setRect(rect: Rect): void {
        this.rect = rect;
    }
    getOriginalSize(out = new Size()): Size {
        return out.set(this.#originalSize);
    }
    setOriginalSize(size: Size): void {
        this.originalSize = size;
    }
    getOffset(out = new Vec2()): Vec2 {
        return out.set(this.#offset);
    }
    setOffset(offset: Vec2): void {
        this.offset = offset;
    }

    reset(info: FrameInfo = {}, clearsFirst = false): void {
        if (clearsFirst) this.#clear();
        if (info.texture) {
            const { width, height } = info.texture;
            this.#texture = info.texture;
            this.#rect.set(0, 0, width, height);
            if (this.#originalSize.width === 0 || this.#originalSize.height === 0)
                this.#originalSize.set(width, height);
        }
        if (info.originalSize) this.originalSize = info.originalSize;
        if (info.rect) this.rect = info.rect;
        if (info.offset) this.offset = info.offset;
        this.insetTop = info.borderTop ?? this.insetTop;
        this.insetBottom = info.borderBottom ?? this.insetBottom;
        this.insetLeft = info.borderLeft ?? this.insetLeft;
        this.insetRight = info.borderRight ?? this.insetRight;
        this.rotated = info.isRotate ?? this.rotated;
        this.flipUVY = info.isFlipUv ?? this.flipUVY;
    }

    /** The copy is no asset of the project's, so it has no uuid. */
    clone(): SpriteFrame {
        const copy = new SpriteFrame();
        const { rect, originalSize, offset } = this;
        copy.reset({ texture: this.#texture ?? undefined, rect, originalSize, offset });
        return Object.assign(copy, this, { uuid: '', refCount: 0, pivot: this.pivot.clone() });
    }

    #clear(): void {
        this.#rect.set(0, 0, 0, 0);
        this.#originalSize.set(0, 0);
        this.#offset.set(0, 0);
        this.reset({ borderTop: 0, borderBottom: 0, borderLeft: 0, borderRight: 0 });
        this.rotated = false;
    }
}

export class SpriteAtlas extends Asset {
    spriteFrames: Record<string, SpriteFrame> = Object.create(null);

    getSpriteFrame(name: string): SpriteFrame | null {
        return this.spriteFrames[name] ?? null;
    }
    getSpriteFrames(): SpriteFrame[] {
        return Object.values(this.spriteFrames);
    }
    getTexture(): TextureBase | null {
        return this.getSpriteFrames()[0]?.texture ?? null;
    }
}
