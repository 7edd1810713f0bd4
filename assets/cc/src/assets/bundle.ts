// `resources` and other bundles. What they load arrives just before the next frame.

import type { AbstractConstructor } from '../core/classes';
import { withStandIns } from '../core/missing';
import { native } from '../native';
import { later } from '../platform/clock';
import { Asset, SpriteFrame, Texture2D } from './asset';
import { assetOf, assetsIn } from './library';

type Type = AbstractConstructor<Asset>;
// The caller knows which kind of asset it asked for.
// oxlint-disable-next-line typescript/no-explicit-any
type Done = (problem: Error | null, loaded: any) => void;
type Rest = (Type | Done | null | undefined)[];

const isType = (value: unknown): value is Type =>
    value === Asset || (typeof value === 'function' && value.prototype instanceof Asset);
const withoutExtension = (file: string): string => file.replace(/\.[^./]*$/, '');

/** Of the arguments after the path, the type comes first and the last function hears the result. */
function deliver(rest: Rest, load: (type?: Type) => unknown): void {
    const done = rest.findLast((each) => typeof each === 'function' && !isType(each)) as
        Done | undefined;
    later(() => {
        let loaded: unknown;
        try {
            loaded = load(rest.find(isType));
        } catch (problem) {
            return done?.(problem as Error, null);
        }
        done?.(null, loaded);
    });
}

export class Bundle {
    constructor(
        readonly name: string,
        readonly base: string,
    ) {}

    load(paths: string | string[], ...rest: Rest): void {
        const one = (path: string, type?: Type): Asset => {
            const asset = this.get(path, type);
            if (!asset) throw new Error(`Bundle ${this.name} doesn't contain ${path}`);
            return asset;
        };
        deliver(rest, (type) =>
            Array.isArray(paths) ? paths.map((path) => one(path, type)) : one(paths, type),
        );
    }

    loadDir(folder: string, ...rest: Rest): void {
        const files = native
            .filesUnder(`${this.base}/${folder}`.replace(/\/*$/, '/'))
            .filter((file) => !/\.[jt]s$/.test(file));
        deliver(rest, (type = Asset) =>
            files.flatMap(assetsIn).filter((asset) => asset instanceof type),
        );
    }

    /**
     * A path has no extension, and may go on to something inside the file, as in
     * `hero/spriteFrame`.
     */
    get(path: string, type: Type = Asset): Asset | null {
        const named = (stem: string): Asset[][] =>
            native
                .filesUnder(`${this.base}/${stem}.`)
                .filter((file) => withoutExtension(file) === `${this.base}/${stem}`)
                .map(assetsIn);
        const [, outer = '', inner] = /^(.*)\/([^/]*)$/.exec(path) ?? [];
        const isInner = (asset: Asset): boolean =>
            inner === 'texture'
                ? asset instanceof Texture2D
                : asset instanceof SpriteFrame && (inner === 'spriteFrame' || asset.name === inner);
        const candidates = [
            ...named(path).map(([own]) => own),
            ...named(outer).flat().filter(isInner),
        ];
        return candidates.find((asset) => asset instanceof type) ?? null;
    }

    preload(paths: string | string[], ...rest: Rest): void {
        this.load(paths, ...rest);
    }
    preloadDir(folder: string, ...rest: Rest): void {
        this.loadDir(folder, ...rest);
    }
    release(): void {}
    releaseAll(): void {}
    releaseUnusedAssets(): void {}
}

export const resources = new Bundle('resources', 'assets/resources');

/** A bundle is taken to have the name of its folder. */
function bundleNamed(name: string): Bundle | null {
    const file = native.filesUnder('assets/').find((each) => each.includes(`/${name}/`));
    return file === undefined
        ? null
        : new Bundle(name, file.slice(0, file.indexOf(`/${name}/`) + name.length + 1));
}

export const assetManager = withStandIns(
    {
        resources,
        getBundle: bundleNamed,
        loadBundle: (name: string, ...rest: Rest): void =>
            deliver(rest, () => {
                const bundle = bundleNamed(name);
                if (!bundle) throw new Error(`The project has no bundle ${name}`);
                return bundle;
            }),
        loadAny: (request: string | { uuid: string }, ...rest: Rest): void =>
            deliver(rest, () => assetOf(typeof request === 'string' ? request : request.uuid)),
        releaseAsset: (): void => {},
        releaseAll: (): void => {},
        removeBundle: (): void => {},
    },
    'assetManager',
);

export const AssetManager = { Bundle };
