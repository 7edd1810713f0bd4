// The weighted mean of what several clips want for a node's transform. Only clips with
// `enableTrsBlending` take part. The others set it outright, whatever their weight.

import { Quat, type Vec3 } from '../math/index';
import type { Node } from '../scene/node';

const TRANSFORMS = ['position', 'rotation', 'scale', 'eulerAngles'] as const;
export type Transform = (typeof TRANSFORMS)[number];

export const isTransform = (name: unknown): name is Transform =>
    TRANSFORMS.includes(name as Transform);

interface Mean {
    readonly value: Vec3 | Quat;
    weight: number;
}

function mix(mean: Mean, value: Vec3 | Quat, weight: number): void {
    mean.weight += weight;
    if (mean.value instanceof Quat) mean.value.slerp(value as Quat, weight / mean.weight);
    else mean.value.lerp(value, weight / mean.weight);
}

const wanted = new Map<Node, Map<Transform, Mean>>();

export function blend(node: Node, name: Transform, value: Vec3 | Quat, weight: number): void {
    if (weight <= 0) return;
    const means = wanted.get(node) ?? new Map<Transform, Mean>();
    const mean = means.get(name) ?? { value: node[name].clone(), weight: 0 };
    wanted.set(node, means.set(name, mean));
    mix(mean, value, weight);
}

/** What the weights leave over goes to where the node is now. */
export function applyBlends(): void {
    if (wanted.size === 0) return;
    for (const [node, means] of wanted) {
        wanted.delete(node);
        if (!node.isValid) continue;
        for (const [name, mean] of means) {
            if (mean.weight < 1) mix(mean, node[name], 1 - mean.weight);
            Reflect.set(node, name, mean.value);
        }
    }
}
