// What all ways of loading share: their optional arguments, and an answer before the next frame.

import type { AbstractConstructor } from '../core/classes';
import { later } from '../platform/clock';
import { Asset } from './base';

export type AssetType = AbstractConstructor<Asset>;
// The caller knows which kind of asset it asked for.
// oxlint-disable-next-line typescript/no-explicit-any
export type Done = (problem: Error | null | undefined, loaded?: any) => void;
type Progress = (finished: number, total: number, item: RequestItem) => void;
/** What follows a path: a type or options, then `onProgress`, then `onComplete`, each optional. */
export type Rest = (AssetType | Done | Progress | object | null | undefined)[];

export interface RequestItem {
    uuid: string;
    url: string;
    content: Asset;
}

interface Arguments {
    type?: AssetType;
    options: Record<string, unknown>;
    onProgress?: Progress;
    onComplete?: Done;
}

export function isSubclass(type: unknown, base: AssetType): type is AssetType {
    return type === base || (typeof type === 'function' && type.prototype instanceof base);
}

export function argumentsIn(rest: Rest): Arguments {
    const [first] = rest;
    const type = isSubclass(first, Asset) ? first : undefined;
    const hasOptions = typeof first === 'object' && first !== null;
    const callbacks = rest.slice(type || typeof first !== 'function' ? 1 : 0);
    while (callbacks.length > 0 && callbacks.at(-1) === undefined) callbacks.pop();
    return {
        type,
        options: hasOptions ? (first as Record<string, unknown>) : {},
        onComplete: (callbacks.pop() ?? undefined) as Done | undefined,
        onProgress: (callbacks.pop() ?? undefined) as Progress | undefined,
    };
}

export function itemOf(asset: Asset): RequestItem {
    return { uuid: asset.uuid, url: asset.file, content: asset };
}

/** `load` gives one asset or a list, or throws. `shape` makes of that what the caller hears. */
export function deliver(
    { onProgress, onComplete }: Arguments,
    load: () => Asset | Asset[],
    shape: (loaded: Asset | Asset[]) => unknown = (loaded) => loaded,
): void {
    later(() => {
        let loaded: Asset | Asset[];
        try {
            loaded = load();
        } catch (problem) {
            onComplete?.(problem as Error);
            return;
        }
        const all = [loaded].flat();
        for (const [index, asset] of all.entries())
            onProgress?.(index + 1, all.length, itemOf(asset));
        onComplete?.(undefined, shape(loaded));
    });
}

/** A preload answers with its requests, and not with the assets. */
export const asItems = (loaded: Asset | Asset[]): RequestItem[] => [loaded].flat().map(itemOf);
