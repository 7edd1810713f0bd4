// `assetManager`: the project's bundles, and loading by uuid.

import { notSimulated } from '../core/missing';
import { native } from '../native';
import { later } from '../platform/clock';
import type { Asset } from './base';
import { Bundle, resources } from './bundle';
import { Cache } from './cache';
import { metaOf } from './importers';
import { allDependenciesOf, assetOf, dependenciesOf, load, loadedAssets, release } from './library';
import { argumentsIn, asItems, type AssetType, deliver, type Rest } from './requests';

interface Request {
    uuid?: string;
    path?: string;
    dir?: string;
    scene?: string;
    url?: string;
    bundle?: string;
    type?: AssetType;
}

type Requests = string | Request | (string | Request)[];

const lastStepOf = (path: string): string => path.replace(/\/$/, '').split('/').pop() ?? '';

let bundleFolders: Map<string, string> | undefined;

/** The folders that their `.meta` marks as bundles, by the bundle's name. */
function foldersOfBundles(): Map<string, string> {
    if (bundleFolders) return bundleFolders;
    const folders = new Set<string>();
    for (const file of native.filesUnder('')) {
        let folder = file.slice(0, file.lastIndexOf('/'));
        while (folder.includes('/') && !folders.has(folder)) {
            folders.add(folder);
            folder = folder.slice(0, folder.lastIndexOf('/'));
        }
    }
    bundleFolders = new Map();
    for (const folder of folders) {
        const { isBundle, bundleName } = metaOf(folder).userData ?? {};
        if (isBundle) bundleFolders.set(String(bundleName || lastStepOf(folder)), folder);
    }
    return bundleFolders;
}

function isInNoBundle(file: string): boolean {
    const folders = ['assets/resources', ...foldersOfBundles().values()];
    return !folders.some((folder) => file.startsWith(`${folder}/`));
}

/** Its scenes are all that the main bundle has by name. */
const main = new Bundle('main', 'assets', (file) => file.endsWith('.scene') && isInNoBundle(file));

function bundleOfProject(name: string): Bundle | undefined {
    if (name === resources.name) return resources;
    if (name === main.name) return main;
    const folder = foldersOfBundles().get(name);
    return folder === undefined ? undefined : new Bundle(name, folder);
}

function offline(url: string): Error {
    notSimulated(`loading ${url} over the network`);
    return new Error(`download failed: ${url}, status: 0(error)`);
}

export class AssetManager {
    static readonly Bundle = Bundle;
    static readonly Cache = Cache;
    static readonly BuiltinBundleName = {
        INTERNAL: 'internal',
        RESOURCES: 'resources',
        MAIN: 'main',
        START_SCENE: 'start-scene',
    };

    readonly assets = loadedAssets;
    readonly downloader = {
        maxConcurrency: 15,
        maxRequestsPerFrame: 15,
        maxRetryCount: 3,
        retryInterval: 2000,
        bundleVers: {},
        remoteBundles: [],
        remoteServerAddress: '',
    };
    readonly dependUtil = {
        getDeps: dependenciesOf,
        getDepsRecursively: (uuid: string) => allDependenciesOf([uuid]),
    };
    cacheAsset = true;
    /** Only a native game or a mini game has one. */
    cacheManager = null;
    #bundles: Cache<Bundle> | undefined;

    static get instance(): AssetManager {
        return assetManager;
    }

    /** Those that are loaded. The scene that is playing could not be without its own. */
    get bundles(): Cache<Bundle> {
        if (!this.#bundles) {
            this.#bundles = new Cache<Bundle>({ main, resources });
            const scene = native.sceneFile(native.settings().scene) ?? '';
            for (const [name, folder] of foldersOfBundles()) {
                const isPlaying = scene.startsWith(`${folder}/`);
                if (isPlaying) this.#bundles.add(name, bundleOfProject(name) as Bundle);
            }
        }
        return this.#bundles;
    }
    get main(): Bundle | null {
        return this.getBundle('main');
    }
    get resources(): Bundle | null {
        return this.getBundle('resources');
    }

    getBundle(name: string): Bundle | null {
        return this.bundles.get(name) ?? null;
    }

    removeBundle(bundle: Bundle): void {
        this.bundles.remove(bundle.name);
    }

    /** A remote bundle is the project's own folder of that name, if it has one. */
    loadBundle(nameOrUrl: string, ...rest: Rest): void {
        const { onComplete } = argumentsIn(rest);
        const name = lastStepOf(nameOrUrl);
        const bundle = this.getBundle(name) ?? bundleOfProject(name);
        if (bundle) {
            later(() => {
                const loaded = this.getBundle(name) ?? this.bundles.add(name, bundle);
                onComplete?.(null, loaded);
            });
            return;
        }
        const problem = nameOrUrl.includes('://')
            ? offline(nameOrUrl)
            : new Error(`The project has no bundle ${name}`);
        native.log('error', problem.message);
        later(() => onComplete?.(problem));
    }

    loadAny(requests: Requests, ...rest: Rest): void {
        const given = argumentsIn(rest);
        deliver(given, () => this.#loadAll(requests, given.options));
    }

    preloadAny(requests: Requests, ...rest: Rest): void {
        const given = argumentsIn(rest);
        deliver(given, () => this.#loadAll(requests, given.options), asItems);
    }

    /** Only an asset of the project's, by its `nativeUrl`, is there to be had. */
    loadRemote(url: string, ...rest: Rest): void {
        const given = argumentsIn(rest);
        const isOurs = native.filesUnder(url).includes(url);
        // Reported now, while the line that asks is running.
        const problem = isOurs ? undefined : offline(url);
        deliver(given, () => {
            if (problem) throw problem;
            return load(url)[0];
        });
    }

    releaseAsset(asset: Asset): void {
        release(asset);
    }
    releaseAll(): void {
        loadedAssets.forEach(release);
    }
    /** We don't count what the scene uses, so everything stays loaded. */
    releaseUnusedAssets(): void {}

    #loadAll(requests: Requests, options: Request): Asset | Asset[] {
        const assets: Asset[] = [];
        for (const request of [requests].flat()) {
            const own = typeof request === 'string' ? { uuid: request } : request;
            assets.push(...this.#loadOne({ ...options, ...own }));
        }
        // Even a list of one is answered with the asset itself.
        return assets.length === 1 ? assets[0] : assets;
    }

    #loadOne(request: Request): Asset[] {
        if (request.url !== undefined) throw offline(request.url);
        return this.#uuidsOf(request).map((uuid) => {
            const asset = assetOf(uuid);
            if (!asset) throw new Error(`The project has no asset ${uuid}`);
            return asset;
        });
    }

    #uuidsOf(request: Request): string[] {
        const { uuid, path, dir, scene, type } = request;
        if (uuid !== undefined) return [uuid];
        const bundle =
            request.bundle === undefined && scene !== undefined
                ? this.bundles.find((each) => each.getSceneInfo(scene) !== null)
                : this.getBundle(request.bundle ?? '');
        if (!bundle) throw new Error(`Can not parse this input:${JSON.stringify(request)}`);
        if (dir !== undefined) return bundle.getDirWithPath(dir, type).map((info) => info.uuid);
        const info = scene ? bundle.getSceneInfo(scene) : bundle.getInfoWithPath(path ?? '', type);
        if (!info) throw new Error(`Bundle ${bundle.name} doesn't contain ${scene ?? path}`);
        return [info.uuid];
    }
}

export const assetManager = new AssetManager();
