// DragonBones' two assets, and the factory that builds armatures from them by name.

import { Asset, type Texture2D } from '../../assets/index';
import { Enum } from '../../core/enums';
import { notShown, notSimulated } from '../../core/missing';
import { native } from '../../native';
import { causeOf, numbered } from '../text';
import { Armature } from './armature';
import { readDbbin } from './binary';
import { type CCArmatureDisplay, clock, soundEvents, type WorldClock } from './clock';
import { type ArmatureData, DragonBonesData } from './data';
import type { DragonBonesFile } from './file';

const dataByKey = new Map<string, DragonBonesData>();
let assetsWithoutUuid = 0;

const textOf = ({ file }: Asset): string => (/\.json$/i.test(file) ? native.readText(file) : '');

export class DragonBonesAtlasAsset extends Asset {
    texture: Texture2D | null = null;
    #json: string | undefined;

    get atlasJson(): string {
        return this.#json ?? textOf(this);
    }
    set atlasJson(json: string) {
        this.#json = json;
    }
}

/** Its file is read when an armature first needs it. */
export class DragonBonesAsset extends Asset {
    #bytes: ArrayBuffer | null = null;

    override get _nativeAsset(): ArrayBuffer | null {
        return this.#bytes;
    }
    override set _nativeAsset(bytes: ArrayBuffer | null) {
        this.#bytes = bytes;
    }
    #json: string | undefined;
    #data: DragonBonesData | undefined;

    get dragonBonesJson(): string {
        return this.#json ?? textOf(this);
    }

    set dragonBonesJson(json: string) {
        this.#json = json;
        this.reset();
    }

    reset(): void {
        this.#data = undefined;
    }

    /** Gives the key that the factory knows its data by. */
    init(_factory?: CCFactory, atlasUuid = ''): string {
        this.uuid ||= `dragonbones-${++assetsWithoutUuid}`;
        const key = `${this.uuid}#${atlasUuid}`;
        dataByKey.set(key, this.#parsed());
        return key;
    }

    getArmatureEnum(): Record<string, number> {
        return Enum(numbered(this.#parsed().armatureNames));
    }

    getAnimsEnum(armatureName: string): Record<string, number> | null {
        const armature = this.#parsed().getArmature(armatureName);
        return armature && Enum(numbered(['<None>', ...armature.animationNames]));
    }

    #parsed(): DragonBonesData {
        try {
            this.#data ??= new DragonBonesData(this.#read());
        } catch (problem) {
            notSimulated(`${this.file || 'a DragonBones armature'} (${causeOf(problem)})`);
            this.#data = new DragonBonesData();
        }
        return this.#data;
    }

    #read(): DragonBonesFile {
        if (this._nativeAsset) return readDbbin(new Uint8Array(this._nativeAsset));
        const json = this.dragonBonesJson;
        if (json) return JSON.parse(json);
        if (!this.file) throw new Error('it was given no data');
        return readDbbin(native.readBytes(this.file));
    }
}

export class CCFactory {
    static #instance = new CCFactory();

    static getInstance(): CCFactory {
        return CCFactory.#instance;
    }

    get clock(): WorldClock {
        return clock;
    }
    get dragonBones(): { clock: WorldClock; eventManager: CCArmatureDisplay } {
        return { clock, eventManager: soundEvents };
    }
    get _dragonBones(): CCFactory['dragonBones'] {
        return this.dragonBones;
    }
    getDragonBonesData(key: string): DragonBonesData | null {
        return dataByKey.get(key) ?? null;
    }

    /** With no key, every file that has been read is searched. */
    getArmatureData(name: string, key = ''): ArmatureData | null {
        const files = key ? [dataByKey.get(key)] : dataByKey.values();
        for (const file of files) {
            const data = file?.getArmature(name);
            if (data) return data;
        }
        return null;
    }

    buildArmature(name: string, key = ''): Armature | null {
        const data = this.getArmatureData(name, key);
        if (!data) native.log('warn', `No armature data: ${name}`);
        return data && new Armature(data);
    }

    replaceAnimation(armature: Armature, from: ArmatureData, replacesAll = true): boolean {
        const { animation } = armature;
        animation.animations = { ...(replacesAll ? {} : animation.animations), ...from.animations };
        return true;
    }

    replaceDisplay(): void {
        notShown('dragonBones.CCFactory.replaceDisplay');
    }

    replaceSlotDisplay(): boolean {
        notShown('dragonBones.CCFactory.replaceSlotDisplay');
        return true;
    }
    replaceSkin(): boolean {
        notShown('dragonBones.CCFactory.replaceSkin');
        return true;
    }
}
