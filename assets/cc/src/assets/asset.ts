// The kinds of asset.

import { notShown } from '../core/missing';
import { native } from '../native';
import type { Node } from '../scene/node';
import { nodes } from '../scene/registry';
import { Asset } from './base';
import type { SpriteFrame } from './pictures';

export { Asset };
export { ImageAsset, RenderTexture, SpriteAtlas, SpriteFrame, Texture2D } from './pictures';

export class Prefab extends Asset {
    static readonly OptimizationPolicy = { AUTO: 0, SINGLE_INSTANCE: 1, MULTI_INSTANCE: 2 };
    static OptimizationPolicyThreshold = 3;

    optimizationPolicy = 0;
    persistent = false;
    #data: Node | null = null;

    /** The node that instances are copies of. It stays outside the scene. */
    get data(): Node | null {
        if (!this.#data && this.file) this.#data = nodes.get(native.instantiate(this.file)) ?? null;
        return this.#data;
    }
    set data(node: Node | null) {
        this.#data = node;
    }

    /** It only makes instantiating quicker. */
    compileCreateFunction(): void {}
}

export class SceneAsset extends Asset {
    /** Its nodes are made when the director runs it, and till then the asset stands for them. */
    get scene(): this {
        return this;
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

export class BufferAsset extends Asset {
    #buffer: ArrayBufferLike | undefined;

    override get _nativeAsset(): ArrayBufferLike {
        return this.buffer();
    }
    override set _nativeAsset(data: ArrayBuffer | ArrayBufferView) {
        this.#buffer = data instanceof ArrayBuffer ? data : data.buffer;
    }
    buffer(): ArrayBufferLike {
        this.#buffer ??= this.file ? native.readBytes(this.file).buffer : new ArrayBuffer(0);
        return this.#buffer;
    }
}

export class AudioClip extends Asset {
    #duration: number | undefined;

    /** In seconds. It is 0 if the file can't be read. */
    get duration(): number {
        this.#duration ??= native.soundDuration(this.file) ?? 0;
        return this.#duration;
    }
    set duration(seconds: number) {
        this.#duration = seconds;
    }
    getDuration(): number {
        return this.duration;
    }
    play(): void {
        notShown('AudioClip.play');
    }
    playOneShot(): void {
        notShown('AudioClip.playOneShot');
    }
}

export class VideoClip extends Asset {}
export class EffectAsset extends Asset {}

export class ParticleAsset extends Asset {
    spriteFrame: SpriteFrame | null = null;
}

export class Font extends Asset {}
export class TTFFont extends Font {}

export class BitmapFont extends Font {
    spriteFrame: SpriteFrame | null = null;
    fontSize = -1;
    fntConfig: unknown = null;
}

export class LabelAtlas extends BitmapFont {}

interface MaterialInfo {
    effectAsset?: EffectAsset | null;
    effectName?: string;
    technique?: number;
}

/** It keeps the properties that scripts set, and nothing is drawn with them. */
export class Material extends Asset {
    effectAsset: EffectAsset | null = null;
    effectName = '';
    technique = 0;
    #properties = new Map<string, unknown>();

    initialize(info: MaterialInfo = {}): void {
        this.effectAsset = info.effectAsset ?? null;
        this.effectName = info.effectName ?? info.effectAsset?.name ?? '';
        this.technique = info.technique ?? 0;
    }
    reset(info?: MaterialInfo): void {
        this.initialize(info);
    }
    copy(other: Material): void {
        this.initialize(other);
        if (#properties in other) this.#properties = new Map(other.#properties);
    }
    setProperty(name: string, value: unknown): void {
        if (!this.#properties.has(name)) notShown('Material.setProperty');
        this.#properties.set(name, value);
    }
    getProperty(name: string): unknown {
        return this.#properties.get(name) ?? null;
    }
}
