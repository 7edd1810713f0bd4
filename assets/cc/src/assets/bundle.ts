// A bundle: the assets under one folder, by their paths. A path has no extension, and may go on to
// something inside the file, as in `hero/spriteFrame`.

import { native } from '../native';
import type { Asset } from './base';
import { Cache } from './cache';
import { extensionOf } from './importers';
import {
    assetsIn,
    load,
    loadedAsset,
    loadedAssets,
    partsOf,
    release,
    typeOf,
    uuidOf,
} from './library';
import { argumentsIn, asItems, type AssetType, deliver, isSubclass, type Rest } from './requests';

export interface AssetInfo {
    uuid: string;
    path: string;
    ctor: AssetType;
}

interface SceneInfo {
    uuid: string;
    url: string;
}

/** Where each asset is: its file, and its place among the file's assets. */
const places = new WeakMap<AssetInfo, [string, number]>();

const isScript = (file: string): boolean => /\.([cm]?js|ts)$/i.test(file);
const normalized = (path: string): string => path.replace(/^\.?\//, '');

function assetAt(info: AssetInfo, from: (file: string) => Asset[]): Asset {
    const [file, index] = places.get(info) as [string, number];
    return from(file)[index];
}

export class Bundle {
    readonly name: string;
    /** Its folder in the project, with a `/` at the end. */
    readonly base: string;
    readonly deps: string[] = [];
    #holds: (file: string) => boolean;
    #infosOfFile = new Map<string, AssetInfo[]>();

    /** `holds` narrows it down to some of the files under its folder. */
    constructor(name = '', folder = '', holds = (_file: string) => true) {
        this.name = name;
        this.base = `${folder}/`;
        this.#holds = holds;
    }

    /** Games read its `paths` and `scenes` to list what they have. */
    get config(): object {
        const paths = new Cache<AssetInfo[]>();
        for (const info of this.getDirWithPath(''))
            paths.add(info.path, [...(paths.get(info.path) ?? []), info]);
        const scenes = new Cache<SceneInfo>();
        for (const scene of this.#scenes()) scenes.add(scene.url, scene);
        return { name: this.name, base: this.base, deps: this.deps, paths, scenes };
    }

    getInfoWithPath(path: string, type?: AssetType | null): AssetInfo | null {
        if (!path) return null;
        const wanted = normalized(path);
        const outer = wanted.slice(0, Math.max(0, wanted.lastIndexOf('/')));
        const candidates = [
            ...this.#infosStarting(`${wanted}.`),
            ...this.#infosStarting(`${outer}.`),
        ];
        const isWanted = (info: AssetInfo): boolean =>
            info.path === wanted && (!type || isSubclass(info.ctor, type));
        return candidates.find(isWanted) ?? null;
    }

    getDirWithPath(path: string, type?: AssetType | null, out: AssetInfo[] = []): AssetInfo[] {
        const folder = normalized(path).replace(/\/$/, '');
        for (const info of this.#infosStarting(folder)) {
            const isInside = folder === '' || `${info.path}/`.startsWith(`${folder}/`);
            if (isInside && (!type || isSubclass(info.ctor, type))) out.push(info);
        }
        return out;
    }

    getAssetInfo(uuid: string): AssetInfo | null {
        const file = native.assetFile(uuid);
        if (!file?.startsWith(this.base) || !this.#holds(file)) return null;
        return this.#infosOf(file).find((info) => info.uuid === uuid) ?? null;
    }

    getSceneInfo(name: string): SceneInfo | null {
        const file = name.endsWith('.scene') ? name : `${name}.scene`;
        const ending = /^(\/|db:\/\/)/.test(file) ? file : `/${file}`;
        return this.#scenes().find((scene) => scene.url.endsWith(ending)) ?? null;
    }

    load(paths: string | string[], ...rest: Rest): void {
        const request = argumentsIn(rest);
        deliver(request, () => this.#at(paths, request.type, load));
    }

    preload(paths: string | string[], ...rest: Rest): void {
        const request = argumentsIn(rest);
        deliver(request, () => this.#at(paths, request.type, assetsIn), asItems);
    }

    loadDir(folder: string, ...rest: Rest): void {
        const request = argumentsIn(rest);
        deliver(request, () => this.#under(folder, request.type, load));
    }

    preloadDir(folder: string, ...rest: Rest): void {
        const request = argumentsIn(rest);
        deliver(request, () => this.#under(folder, request.type, assetsIn), asItems);
    }

    loadScene(name: string, ...rest: Rest): void {
        deliver(argumentsIn(rest), () => load(this.#sceneFile(name))[0]);
    }

    preloadScene(name: string, ...rest: Rest): void {
        const find = (): Asset => assetsIn(this.#sceneFile(name))[0];
        deliver(argumentsIn(rest), find, () => undefined);
    }

    /** Null unless it has been loaded. */
    get(path: string, type?: AssetType | null): Asset | null {
        const info = this.getInfoWithPath(path, type);
        return info && loadedAsset(info.uuid);
    }

    release(path: string, type?: AssetType | null): void {
        release(this.get(path, type));
    }

    releaseAll(): void {
        loadedAssets.forEach((asset) => {
            if (asset.file.startsWith(this.base) && this.#holds(asset.file)) release(asset);
        });
    }

    /** We don't count what the scene uses, so everything stays loaded. */
    releaseUnusedAssets(): void {}

    #at(
        paths: string | string[],
        type: AssetType | undefined,
        from: (file: string) => Asset[],
    ): Asset | Asset[] {
        const one = (path: string): Asset => {
            const info = this.getInfoWithPath(path, type);
            if (!info) throw new Error(`Bundle ${this.name} doesn't contain ${path}`);
            return assetAt(info, from);
        };
        return Array.isArray(paths) ? paths.map(one) : one(paths);
    }

    #under(folder: string, type: AssetType | undefined, from: (file: string) => Asset[]): Asset[] {
        return this.getDirWithPath(folder, type).map((info) => assetAt(info, from));
    }

    #scenes(): SceneInfo[] {
        const files = this.#filesStarting('').filter((file) => file.endsWith('.scene'));
        return files.map((file) => ({ uuid: uuidOf(file), url: `db://${file}` }));
    }

    #sceneFile(name: string): string {
        const scene = this.getSceneInfo(name);
        if (!scene) throw new Error(`Bundle ${this.name} doesn't contain scene ${name}`);
        return scene.url.slice('db://'.length);
    }

    #filesStarting(start: string): string[] {
        const files = native.filesUnder(this.base + start);
        return files.filter((file) => !isScript(file) && this.#holds(file));
    }

    #infosStarting(start: string): AssetInfo[] {
        return this.#filesStarting(start).flatMap((file) => this.#infosOf(file));
    }

    #infosOf(file: string): AssetInfo[] {
        let infos = this.#infosOfFile.get(file);
        if (!infos) {
            const path = file.slice(this.base.length, file.length - extensionOf(file).length);
            infos = [{ uuid: uuidOf(file), path, ctor: typeOf(file) }];
            for (const part of partsOf(file))
                infos.push({ uuid: part.uuid, path: `${path}/${part.name}`, ctor: part.type });
            for (const [index, info] of infos.entries()) places.set(info, [file, index]);
            this.#infosOfFile.set(file, infos);
        }
        return infos;
    }
}

export const resources = new Bundle('resources', 'assets/resources');
