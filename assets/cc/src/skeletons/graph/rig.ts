// The nodes whose transforms a graph's clips move. As in the engine, each of them has its whole
// transform set in every frame, to what it was at the start if no playing clip says otherwise.

import { bindTrack } from '../../animation/binding';
import type { AnimationClip } from '../../animation/clip';
import type { Track } from '../../animation/tracks';
import { Quat, Vec3 } from '../../math/index';
import { warn } from '../../platform/console';
import { Node } from '../../scene/node';

interface Placement {
    position: Vec3;
    rotation: Quat;
    scale: Vec3;
}

/** A placement for each of the rig's nodes. Placements are replaced, and never changed. */
export type Pose = Placement[];

/** Puts transforms in the pose, and sets all other properties at once. */
export type BoundClip = (time: number, pose: Pose) => void;

const TRANSFORM_PARTS: unknown[] = ['position', 'rotation', 'eulerAngles', 'scale'];

export function mixInto(
    pose: Pose,
    other: Pose,
    share: number,
    isMasked?: (at: number) => boolean,
): void {
    for (const [at, from] of pose.entries()) {
        const to = other[at];
        if (!to || from === to || isMasked?.(at)) continue;
        pose[at] = {
            position: Vec3.lerp(new Vec3(), from.position, to.position, share),
            rotation: Quat.slerp(new Quat(), from.rotation, to.rotation, share),
            scale: Vec3.lerp(new Vec3(), from.scale, to.scale, share),
        };
    }
}

/** The weighted mean of poses. */
export class PoseMean {
    pose: Pose | undefined;
    weight = 0;

    add(pose: Pose, weight: number): void {
        this.weight += weight;
        if (this.pose && this.weight > 0) mixInto(this.pose, pose, weight / this.weight);
        else this.pose = pose;
    }
}

function sampled(track: Track, part: string, time: number, from: Placement): Placement {
    if (part !== 'eulerAngles') {
        const current = (): unknown => from[part as keyof Placement].clone();
        return { ...from, [part]: (track.evaluate(time, current) as Vec3 | Quat).clone() };
    }
    const { x, y, z } = track.evaluate(time, () => Quat.toEuler(new Vec3(), from.rotation)) as Vec3;
    return { ...from, rotation: Quat.fromEuler(new Quat(), x, y, z) };
}

export class Rig {
    readonly nodes: Node[] = [];
    #rest: Pose = [];

    constructor(readonly root: Node) {}

    restPose(): Pose {
        return this.#rest.slice();
    }

    bind(clip: AnimationClip): BoundClip {
        const bound: BoundClip[] = [];
        for (const track of clip.tracks) {
            if (track.keyedCurves().length === 0) continue;
            const play = this.#bindTransform(track) ?? bindTrack(clip, track, this.root);
            if (play) bound.push(play);
            else
                warn(
                    `The clip "${clip.name}" animates ${track.path}, which "${this.root.name}" does not have.`,
                );
        }
        return (time, pose) => {
            for (const play of bound) play(time, pose);
        };
    }

    apply(pose: Pose): void {
        for (const [at, { position, rotation, scale }] of pose.entries())
            if (this.nodes[at].isValid) this.nodes[at].setRTS(rotation, position, scale);
    }

    #bindTransform(track: Track): BoundClip | undefined {
        const part = track.path._paths.at(-1);
        if (track.proxy || !TRANSFORM_PARTS.includes(part)) return undefined;
        const node = track.path.trace(this.root, 0, -1);
        if (!(node instanceof Node)) return undefined;
        if (!this.nodes.includes(node)) {
            this.nodes.push(node);
            this.#rest.push({
                position: node.getPosition(),
                rotation: node.getRotation(),
                scale: node.getScale(),
            });
        }
        const at = this.nodes.indexOf(node);
        return (time, pose) => {
            pose[at] = sampled(track, String(part), time, pose[at] ?? this.#rest[at]);
        };
    }
}
