// Ties a track to the property that it moves. The engine does this once, when a state is made, so
// a child that comes later is not animated, and one that is renamed or moved still is.

import type { Asset } from '../assets/asset';
import { notShown } from '../core/missing';
import { CCObject, fate } from '../core/object';
import type { Vec3 } from '../math/index';
import { native } from '../native';
import { Collider2D } from '../physics/collider';
import { Node } from '../scene/node';
import { id } from '../scene/registry';
import { blend, isTransform } from './blending';
import { isPropertyPath } from './path';
import type { Property, Track } from './tracks';

/** Sets the property to its value at a time. */
export type BoundTrack = (time: number) => void;

/** The state whose weight a clip is blended by. */
export interface Weighted {
    readonly weight: number;
}

/** The editor's own proxies set a material's uniforms and a mesh's morphs. */
const ONLY_LOOKS: Property = { set: () => notShown('animation of materials and meshes') };

function propertyOf({ path, proxy }: Track, root: unknown, pose?: Weighted): Property | undefined {
    if (proxy) {
        if (!proxy.forTarget) return ONLY_LOOKS;
        const target = path.trace(root);
        return target === null ? undefined : proxy.forTarget(target);
    }
    const name = path._paths.at(-1);
    const owner = path.trace(root, 0, -1) as Record<string, unknown> | null;
    if (typeof owner !== 'object' || owner === null || !isPropertyPath(name)) return undefined;
    const mortal = owner instanceof CCObject ? owner : undefined;
    const blends = pose && owner instanceof Node && isTransform(name);
    return {
        get: () => (mortal?.[fate] === 'destroyed' ? undefined : owner[name]),
        set(value) {
            if (mortal?.[fate] === 'destroyed') return;
            if (blends) blend(owner, name, value as Vec3, pose.weight);
            else owner[name] = value;
        },
    };
}

/** Undefined if the path leads nowhere. */
export function bindTrack(
    clip: Asset,
    track: Track,
    root: unknown,
    pose?: Weighted,
): BoundTrack | undefined {
    const property = propertyOf(track, root, pose);
    if (!property) return undefined;
    const owner = track.proxy ? null : track.path.trace(root, 0, -1);
    if (owner instanceof Collider2D && track.path._paths.at(-1) !== 'enabled')
        native.observe('clip-sets-collider', `${owner[id]} ${clip.file}`, 0);
    const current = (): unknown => property.get?.();
    return (time) => property.set(track.evaluate(time, current));
}
