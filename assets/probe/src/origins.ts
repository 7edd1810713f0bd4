// Which scene or prefab each node was made from, so that it can be found in the user's project.

import type { Node, SharedNames } from './engine';
import { watch } from './guard';
import { type Asset, LONGEST_NAME } from './wire';

export interface Origin {
    asset: Asset;
    /** The prefab's root and the name that it was saved with. Null for a node of a scene. */
    root: [Node, string] | null;
}

interface Prefab {
    _uuid?: string;
    name: string;
    data: Node;
}

const origins = new WeakMap<Node, Origin>();

export function originOf(node: Node): Origin | undefined {
    return origins.get(node);
}

/** Nodes that were kept from an earlier scene stay that one's. */
export function markScene(scene: Node): Asset {
    const asset = assetOf(scene.uuid, scene.name);
    markTree(scene, { asset, root: null });
    return asset;
}

export function watchPrefabs(cc: SharedNames): void {
    if (!cc.Prefab) return;
    watch<Prefab>(cc.Prefab.prototype, '_instantiate', (_recorder, prefab) => ({ result }) => {
        if (!(result instanceof cc.Node)) return;
        const asset = assetOf(prefab._uuid, prefab.name || prefab.data.name);
        markTree(result, { asset, root: [result, result.name] });
    });
}

function assetOf(uuid: unknown, name: unknown): Asset {
    const short = (text: unknown): string => String(text ?? '').slice(0, LONGEST_NAME);
    return { uuid: short(uuid), name: short(name) };
}

function markTree(node: Node, origin: Origin): void {
    if (!origins.has(node)) origins.set(node, origin);
    for (const child of node.children) markTree(child, origin);
}
