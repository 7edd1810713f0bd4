// `loader`, which `resources` and `assetManager` have replaced.

import type { Asset } from './base';
import { resources } from './bundle';
import { extensionOf } from './importers';
import { allDependenciesOf, loadedAssets, release } from './library';
import { assetManager } from './manager';
import { argumentsIn, type AssetType, type Done, type Rest } from './requests';

type Owner = Asset | string;

const assetFor = (owner: Owner): Asset | undefined =>
    typeof owner === 'string' ? loadedAssets.get(owner) : owner;

/** This loader forgives a path its extension. */
function pathOf(url: string, type: AssetType | undefined): string {
    if (resources.getInfoWithPath(url, type)) return url;
    return url.slice(0, url.length - extensionOf(url).length);
}

export class CCLoader {
    load(urls: string | object | (string | object)[], ...rest: Rest): void {
        const requests = [urls].flat().map((url) => (typeof url === 'string' ? { url } : url));
        assetManager.loadAny(requests, ...rest);
    }

    loadRes(url: string, ...rest: Rest): void {
        resources.load(pathOf(url, argumentsIn(rest).type), ...rest);
    }

    loadResArray(urls: string[], ...rest: Rest): void {
        const { type } = argumentsIn(rest);
        const paths = urls.map((url) => pathOf(url, type));
        resources.load(paths, ...rest);
    }

    /** The callback also hears each asset's path. */
    loadResDir(folder: string, ...rest: Rest): void {
        const { type, onProgress, onComplete } = argumentsIn(rest);
        const done: Done = (problem, assets) => {
            const paths = resources.getDirWithPath(folder, type).map((info) => info.path);
            if (onComplete) Reflect.apply(onComplete, undefined, [problem, assets, paths]);
        };
        resources.loadDir(folder, type ?? null, onProgress ?? null, done);
    }

    getRes(url: string, type?: AssetType): Asset | null {
        return loadedAssets.get(url) ?? resources.get(url, type);
    }
    getResCount(): number {
        return loadedAssets.count;
    }
    getItem(uuid: string): { content: Asset | undefined } | null {
        return loadedAssets.has(uuid) ? { content: loadedAssets.get(uuid) } : null;
    }
    getDependsRecursively(owner: Owner): string[] {
        const uuid = typeof owner === 'string' ? owner : owner.uuid;
        return [...allDependenciesOf([uuid]), uuid];
    }
    release(owners: Owner | Owner[]): void {
        for (const owner of [owners].flat()) release(assetFor(owner));
    }
    releaseAsset(asset: Asset): void {
        release(asset);
    }
    releaseRes(url: string, type?: AssetType): void {
        resources.release(url, type);
    }
    releaseAll(): void {
        assetManager.releaseAll();
    }
}

export const loader = new CCLoader();
