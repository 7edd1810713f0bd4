// The kinds of asset. Pictures and sounds have their names and sizes, and no content.

import { CCObject } from '../core/object';
import { Rect, Size, Vec2 } from '../math/index';
import { type FrameRecord, native } from '../native';
import type { Node } from '../scene/node';
import { nodes } from '../scene/registry';

export class Asset extends CCObject {
    uuid = '';
    /** Relative to the project. */
    file = '';
    refCount = 0;

    get _uuid(): string {
        return this.uuid;
    }
    get nativeUrl(): string {
        return this.file;
    }
    addRef(): this {
        return (this.refCount++, this);
    }
    decRef(): this {
        return (this.refCount--, this);
    }
}

export class Prefab extends Asset {
    #data: Node | undefined;

    /** A copy that stays outside the scene. */
    get data(): Node | undefined {
        return (this.#data ??= nodes.get(native.instantiate(this.file)));
    }
}

export class JsonAsset extends Asset {
    json: unknown = null;
}

export class TextAsset extends Asset {
    text = '';

    override toString(): string {
        return this.text;
    }
}

export class ImageAsset extends Asset {
    width = 0;
    height = 0;
}

export class Texture2D extends ImageAsset {
    static readonly Filter = { NONE: 0, NEAREST: 1, LINEAR: 2 };
    static readonly WrapMode = { REPEAT: 0, MIRRORED_REPEAT: 1, CLAMP_TO_EDGE: 2 };

    image: ImageAsset | null = null;

    setFilters(): void {}
    setWrapMode(): void {}
    reset(size: Partial<Size>): void {
        Object.assign(this, { width: size.width, height: size.height });
    }
    uploadData(): void {}
}

export class SpriteFrame extends Asset {
    rect = new Rect();
    originalSize = new Size();
    offset = new Vec2();
    rotated = false;
    packable = true;
    #texture: Texture2D | null = null;

    static createWithImage(image: ImageAsset): SpriteFrame {
        return Object.assign(new SpriteFrame(), {
            texture: Object.assign(new Texture2D(), { width: image.width, height: image.height }),
        });
    }

    static from(
        { uuid, name, rect, originalSize, offset }: FrameRecord,
        texture: Texture2D,
    ): SpriteFrame {
        const sizes = {
            rect: new Rect(...rect),
            originalSize: new Size(...originalSize),
            offset: new Vec2(...offset),
        };
        return Object.assign(new SpriteFrame(), { texture, uuid, name, file: texture.file }, sizes);
    }

    get texture(): Texture2D | null {
        return this.#texture;
    }

    set texture(texture: Texture2D | null) {
        this.#texture = texture;
        if (texture)
            [this.rect, this.originalSize] = [
                new Rect(0, 0, texture.width, texture.height),
                new Size(texture.width, texture.height),
            ];
    }

    /** Of the whole image, as in the engine. */
    get width(): number {
        return this.#texture?.width ?? 0;
    }
    get height(): number {
        return this.#texture?.height ?? 0;
    }
    getRect(out = new Rect()): Rect {
        return out.set(this.rect);
    }
    setRect(rect: Rect): void {
        this.rect = rect.clone();
    }
    getOriginalSize(out = new Size()): Size {
        return out.set(this.originalSize);
    }
    getOffset(out = new Vec2()): Vec2 {
        return out.set(this.offset);
    }

    reset({ texture, ...rest }: Partial<SpriteFrame> = {}): void {
        Object.assign(this, texture ? { texture } : {}, rest);
    }

    clone(): SpriteFrame {
        const { texture, name, rect, originalSize, offset } = this;
        return Object.assign(new SpriteFrame(), {
            texture,
            name,
            rect: rect.clone(),
            originalSize: originalSize.clone(),
            offset: offset.clone(),
        });
    }
}

export class SpriteAtlas extends Asset {
    spriteFrames: Record<string, SpriteFrame> = {};

    getSpriteFrame(name: string): SpriteFrame | null {
        return this.spriteFrames[name] ?? null;
    }
    getSpriteFrames(): SpriteFrame[] {
        return Object.values(this.spriteFrames);
    }
    getTexture(): Texture2D | null {
        return this.getSpriteFrames()[0]?.texture ?? null;
    }
}

export class AudioClip extends Asset {
    duration = 0;

    getDuration(): number {
        return this.duration;
    }
    play(): void {}
    playOneShot(): void {}
    stop(): void {}
}

export class Font extends Asset {}
export class SceneAsset extends Asset {}

export class Material extends Asset {
    setProperty(): void {}
    getProperty(): null {
        return null;
    }
    initialize(): void {}
    copy(): void {}
    recompileShaders(): void {}
}
