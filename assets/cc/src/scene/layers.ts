// `Layers`: the bits that say which cameras see a node.

import { BitMask, Enum } from '../core/enums';
import { warn } from '../platform/console';

const BUILT_IN = {
    NONE: 0,
    IGNORE_RAYCAST: 1 << 20,
    GIZMOS: 1 << 21,
    EDITOR: 1 << 22,
    UI_3D: 1 << 23,
    SCENE_GIZMO: 1 << 24,
    UI_2D: 1 << 25,
    PROFILER: 1 << 28,
    DEFAULT: 1 << 30,
    ALL: 0xffffffff,
};
const LAST_USER_BIT = 19;

function isUserBit(bit: number): boolean {
    if (bit >= 0 && bit <= LAST_USER_BIT) return true;
    warn(`A game's own layer must have a bit from 0 to ${LAST_USER_BIT}, not ${bit}.`);
    return false;
}

export class Layers {
    static readonly Enum = Enum({ ...BUILT_IN });
    static readonly BitMask = BitMask({ ...BUILT_IN });

    static makeMaskInclude(layers: number[]): number {
        return layers.reduce((mask, layer) => mask | layer, 0);
    }
    static makeMaskExclude(layers: number[]): number {
        return ~Layers.makeMaskInclude(layers);
    }
    /** Gives the number of its bit. */
    static nameToLayer(name: string): number {
        return Math.max(31 - Math.clz32(Reflect.get(Layers.Enum, name)), 0);
    }
    static layerToName(bit: number): string {
        return Reflect.get(Layers.Enum, 1 << bit);
    }

    static addLayer(name: string, bit: number): void {
        if (!isUserBit(bit)) return;
        for (const layers of [Layers.Enum, Layers.BitMask])
            Enum.update(Object.assign(layers, { [name]: 1 << bit }));
    }

    static deleteLayer(bit: number): void {
        if (!isUserBit(bit)) return;
        const name = Layers.layerToName(bit);
        for (const layers of [Layers.Enum, Layers.BitMask]) {
            Reflect.deleteProperty(layers, name);
            Reflect.deleteProperty(layers, 1 << bit);
            Enum.update(layers);
        }
    }
}
