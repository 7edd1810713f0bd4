// What a state plays: a clip, or a blend of other motions.

import type { AnimationClip } from '../../animation/clip';
import type { EventEvaluator } from '../../animation/events';
import { hasMode, wrap, WrapMode } from '../../animation/wrapping';
import { notShown, notSimulated } from '../../core/missing';
import { type BlendItem, kindOf, type SavedMotion } from './file';
import { type BoundClip, type Pose, PoseMean, type Rig } from './rig';
import type { Variables } from './variables';

export interface ClipStatus {
    clip: AnimationClip;
    weight: number;
}

/** What all of one controller's motions share. */
export interface MotionContext {
    readonly rig: Rig;
    readonly variables: Variables;
    /** Every clip motion adds itself. */
    readonly clips: ClipMotion[];
    readonly overrides: Map<AnimationClip, AnimationClip>;
}

export interface Motion {
    /** In seconds. */
    duration(): number;
    /** Progress counts laps. Frame events are fired on the way. */
    sample(progress: number): Pose;
    restart(): void;
    statuses(weight: number): ClipStatus[];
}

export class ClipMotion implements Motion {
    #rig: Rig;
    #playing: { clip: AnimationClip; play: BoundClip; events: EventEvaluator };

    constructor(
        readonly original: AnimationClip,
        { rig, clips, overrides }: MotionContext,
    ) {
        this.#rig = rig;
        this.#playing = this.#bind(overrides.get(original) ?? original);
        clips.push(this);
    }

    override(clip: AnimationClip): void {
        this.#playing = this.#bind(clip);
    }
    duration(): number {
        const { duration, speed } = this.#playing.clip;
        return speed === 0 ? 0 : duration / speed;
    }
    restart(): void {
        this.#playing.events.reset();
    }
    statuses(weight: number): ClipStatus[] {
        return [{ clip: this.#playing.clip, weight }];
    }

    sample(progress: number): Pose {
        const { clip, play, events } = this.#playing;
        const { ratio, direction, iterations } = wrap(progress, {
            duration: 1,
            playbackRange: { min: 0, max: 1 },
            wrapMode: clip.wrapMode,
            repeatCount: hasMode(clip.wrapMode, WrapMode.Loop) ? Infinity : 1,
            speed: 1,
        });
        const pose = this.#rig.restPose();
        play(ratio * clip.duration, pose);
        events.sample(ratio, direction, iterations);
        return pose;
    }

    #bind(clip: AnimationClip): { clip: AnimationClip; play: BoundClip; events: EventEvaluator } {
        return {
            clip,
            play: this.#rig.bind(clip),
            events: clip.createEventEvaluator(this.#rig.root),
        };
    }
}

/** The two thresholds on either side of the value share the weight. */
function weightsOnLine(items: BlendItem[], value: number): number[] {
    const thresholds = items.map((item) => Number(item.threshold ?? 0));
    const above = thresholds.findIndex((threshold) => threshold > value);
    const weights = items.map(() => 0);
    if (above <= 0) return weights.with(above, 1);
    const below = above - 1;
    weights[above] = (value - thresholds[below]) / (thresholds[above] - thresholds[below]);
    weights[below] = 1 - weights[above];
    return weights;
}

const onlyChangesLooks = ({ clip }: ClipStatus): boolean =>
    clip.events.length === 0 &&
    [...clip.tracks].every(({ path }) =>
        /^(spriteFrame|color|opacity)$/.test(String(path._paths.at(-1))),
    );

class Blend implements Motion {
    #saved: SavedMotion;
    #items: BlendItem[];
    #motions: (Motion | undefined)[];
    #context: MotionContext;
    #hasReported = false;

    constructor(saved: SavedMotion, context: MotionContext) {
        this.#saved = saved;
        this.#items = saved._items ?? [];
        this.#motions = this.#items.map((item) => motionOf(item.motion, context));
        this.#context = context;
    }

    duration(): number {
        let sum = 0;
        for (const [at, weight] of this.#weights().entries())
            sum += weight * (this.#motions[at]?.duration() ?? 0);
        return sum;
    }

    sample(progress: number): Pose {
        const mean = new PoseMean();
        for (const [at, weight] of this.#weights().entries()) {
            const motion = this.#motions[at];
            if (motion && weight !== 0) mean.add(motion.sample(progress), weight);
        }
        return mean.pose ?? this.#context.rig.restPose();
    }

    restart(): void {
        for (const motion of this.#motions) motion?.restart();
    }

    statuses(weight: number): ClipStatus[] {
        return this.#weights().flatMap(
            (own, at) => this.#motions[at]?.statuses(weight * own) ?? [],
        );
    }

    #weights(): number[] {
        const { variables } = this.#context;
        const { param, paramX, paramY } = this.#saved;
        if (this.#items.length === 0) return [];
        switch (kindOf(this.#saved)) {
            case 'AnimationBlend1D':
                return weightsOnLine(this.#items, variables.number(param));
            case 'AnimationBlend2D':
                return this.#nearest(variables.number(paramX), variables.number(paramY));
            default:
                return this.#items.map((item) => variables.number(item.weight));
        }
    }

    /** The engine shares the weight among the motions round the point. We give it to one. */
    #nearest(x: number, y: number): number[] {
        const distances = this.#items.map(({ threshold }) =>
            typeof threshold === 'object' ? Math.hypot(threshold.x - x, threshold.y - y) : Infinity,
        );
        const least = Math.min(...distances);
        if (least > 0 && !this.#hasReported) {
            this.#hasReported = true;
            const clips = this.#motions.flatMap((motion) => motion?.statuses(1) ?? []);
            const say = clips.every(onlyChangesLooks) ? notShown : notSimulated;
            say('the mix of a 2D blend (its nearest motion plays)');
        }
        return distances.map((_, at) => Number(at === distances.indexOf(least)));
    }
}

export function motionOf(
    saved: SavedMotion | null | undefined,
    context: MotionContext,
): Motion | undefined {
    if (!saved) return undefined;
    if (kindOf(saved) !== 'ClipMotion') return new Blend(saved, context);
    return saved.clip ? new ClipMotion(saved.clip, context) : undefined;
}
