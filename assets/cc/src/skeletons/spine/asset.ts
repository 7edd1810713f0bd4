// `sp.SkeletonData`: a Spine file, which is read when a skeleton first needs it.

import { Asset, type Texture2D } from '../../assets/index';
import { Enum } from '../../core/enums';
import { notSimulated } from '../../core/missing';
import { native } from '../../native';
import { causeOf, numbered } from '../text';
import { readSkel } from './binary';
import { GuessedSkeletonData, SkeletonData as RuntimeData } from './data';
import type { SpineFile } from './file';

export class SkeletonData extends Asset {
    atlasText = '';
    textures: Texture2D[] = [];
    textureNames: string[] = [];
    scale = 1;
    #json: SpineFile | null = null;
    #bytes: ArrayBuffer | null = null;
    #runtime: RuntimeData | null = null;

    get skeletonJson(): SpineFile | null {
        return (this.#json ??= this.#jsonOfFile());
    }

    set skeletonJson(json: SpineFile | string | null) {
        this.#json = typeof json === 'string' ? JSON.parse(json) : json;
        this.reset();
    }

    get _skeletonJson(): SpineFile | null {
        return this.skeletonJson;
    }
    get _skeletonCache(): RuntimeData {
        return this.getRuntimeData();
    }
    get skeletonJsonStr(): string {
        return this.skeletonJson ? JSON.stringify(this.skeletonJson) : '';
    }
    override get _nativeAsset(): ArrayBuffer | null {
        return this.#bytes;
    }

    override set _nativeAsset(bytes: ArrayBuffer | null) {
        this.#bytes = bytes;
        this.reset();
    }

    reset(): void {
        this.#runtime = null;
    }

    getRuntimeData(): RuntimeData {
        if (this.#runtime) return this.#runtime;
        try {
            this.#runtime = new RuntimeData(this.#read());
        } catch (problem) {
            const which = this.file || 'a Spine skeleton';
            notSimulated(
                `the timing of ${which} (${causeOf(problem)}; each animation is given 1 s)`,
            );
            this.#runtime = new GuessedSkeletonData();
        }
        this.#runtime.name = this.name;
        return this.#runtime;
    }

    getSkinsEnum(): Record<string, number> {
        return Enum(numbered(this.getRuntimeData().skins.map((skin) => skin.name)));
    }

    getAnimsEnum(): Record<string, number> {
        const names = this.getRuntimeData().animations.map((animation) => animation.name);
        return Enum(numbered(['<None>', ...names]));
    }

    #jsonOfFile(): SpineFile | null {
        return /\.json$/i.test(this.file) ? JSON.parse(native.readText(this.file)) : null;
    }

    /** The JSON is large, and is not kept unless a script has asked for it. */
    #read(): SpineFile {
        if (this.#bytes) return readSkel(new Uint8Array(this.#bytes));
        const json = this.#json ?? this.#jsonOfFile();
        if (json) return json;
        if (!this.file) throw new Error('it was given no data');
        return readSkel(native.readBytes(this.file));
    }
}
