// One layer's state machine as it runs: the state it is in, and the fades that lead on from it.

import { guarded } from '../../core/guard';
import type { Component } from '../../scene/component';
import { methodOf } from '../../scene/schedule';
import { contents, type EventBinding, type SavedLayer } from './file';
import type { MotionContext } from './motions';
import { notSimulated } from '../../core/missing';
import { mixInto, type Pose, PoseMean } from './rig';
import { buildMachine, type State, type Transition } from './states';

const MOST_TRANSITIONS_A_FRAME = 16;
const NEARLY_DONE = 1 - 1e-6;

/** A change of state that is under way. Its path may pass entries and exits. */
interface Fade {
    from: State;
    to: State;
    path: Transition[];
    /** From 0 to 1. */
    done: number;
    /** A fade back to a state that still has some weight is that much shorter. */
    share: number;
}

/** The first transition of a path decides. */
function durationOf({ from, path: [first], share }: Fade): number {
    const unit = first.relativeDuration && from.kind === 'motion' ? from.duration : 1;
    return (first.duration ?? 0) * unit * share;
}

/** Creator 3.8 changed when transitions are taken, and added this field to every timed one. */
const isFromBefore38 = (transition: Transition): boolean =>
    transition.duration !== undefined && transition.startEventBinding === undefined;

export class Layer {
    weight: number;
    current: State;
    /** Each begins where the one before it ends. */
    #fades: Fade[] = [];
    #saved: SavedLayer;
    #context: MotionContext;
    #controller: Component;

    constructor(saved: SavedLayer, context: MotionContext, controller: Component) {
        this.weight = saved.weight ?? 1;
        this.current = buildMachine(saved._stateMachine, context).entry;
        this.#saved = saved;
        this.#context = context;
        this.#controller = controller;
    }

    get next(): State | undefined {
        return this.#fades.at(-1)?.to;
    }

    get transitionStatus(): { duration: number; time: number } | null {
        const fade = this.#fades.at(-1);
        return fade ? { duration: durationOf(fade), time: fade.done * durationOf(fade) } : null;
    }

    update(dt: number): void {
        this.#takeTransitions();
        this.#advanceFades(dt);
        for (const state of this.#activeStates()) {
            if (state.kind !== 'motion') continue;
            const { speed = 1, speedMultiplier, speedMultiplierEnabled } = state.saved;
            const factor = speedMultiplierEnabled
                ? this.#context.variables.get(speedMultiplier)
                : 1;
            const { duration } = state;
            if (duration !== 0) state.progress += (dt * speed * Number(factor ?? 1)) / duration;
            state.tell('onMotionStateUpdate', this.#controller);
        }
    }

    /** Plays its clips, and lays the transforms that they give over those of the layers below. */
    sampleOver(below: Pose): void {
        const { rig } = this.#context;
        const mean = new PoseMean();
        for (const state of this.#activeStates()) {
            if (state.kind === 'motion')
                mean.add(state.motion?.sample(state.progress) ?? rig.restPose(), state.weight);
        }
        if (!mean.pose || below.length === 0) return;
        if (this.#saved.additive) return notSimulated('the transforms of an additive layer');
        const joints = this.#saved.mask?.[contents]()._jointMasks ?? [];
        const isMasked = (at: number): boolean =>
            joints.some(
                ({ path, enabled }) => !enabled && rig.root.getChildByPath(path) === rig.nodes[at],
            );
        mixInto(below, mean.pose, this.weight * mean.weight, isMasked);
    }

    #activeStates(): State[] {
        if (this.#fades.length === 0) return [this.current];
        return [...new Set([this.current, ...this.#fades.map((fade) => fade.to)])];
    }

    #takeTransitions(): void {
        // Before 3.8 a fade could not be interrupted.
        if (this.#fades.some(({ path }) => isFromBefore38(path[0]))) return;
        let source = this.next ?? this.current;
        let path: Transition[] = [];
        for (let taken = 0; taken < MOST_TRANSITIONS_A_FRAME; taken++) {
            const transition = this.#openTransition(source);
            // Any does not lead to the state that is playing, and its trigger then stays set.
            if (!transition || transition.to === source) return;
            path.push(transition);
            source = transition.to;
            if (!source.canRest) continue;
            this.#beginFade(path, source);
            if (isFromBefore38(path[0]) && path[0].duration) return;
            path = [];
        }
    }

    #openTransition(source: State): Transition | undefined {
        const owners = source.kind === 'motion' ? [source, ...source.anyStates] : [source];
        for (const { transitions } of owners) {
            for (const transition of transitions) {
                const { conditions = [], exitConditionEnabled, _exitCondition = 1 } = transition;
                if (source.canRest && conditions.length === 0 && !exitConditionEnabled) continue;
                const isEarly =
                    exitConditionEnabled && source.duration > 0 && source.progress < _exitCondition;
                if (isEarly && isFromBefore38(transition)) continue;
                // From 3.8, one that waits for its exit time holds up those after it.
                if (isEarly) break;
                if (conditions.every((each) => this.#context.variables.holds(each, source)))
                    return transition;
            }
        }
        return undefined;
    }

    #beginFade(path: Transition[], to: State): void {
        const from = this.next ?? this.current;
        if (!this.#activeStates().includes(to)) {
            const { destinationStart = 0, relativeDestinationStart } = path[0];
            to.progress = relativeDestinationStart
                ? destinationStart
                : to.duration && destinationStart / to.duration;
            to.weight = 0;
            to.motion?.restart();
        }
        this.#fades.push({ from, to, path, done: 0, share: 1 - to.weight });
        for (const { trigger } of path.flatMap((step) => step.conditions ?? []))
            if (trigger) this.#context.variables.set(trigger, false);
        for (const { to: passed } of path) {
            if (passed.kind === 'entry') passed.tell('onStateMachineEnter', this.#controller);
            if (passed.kind === 'motion') passed.tell('onMotionStateEnter', this.#controller);
        }
        this.#call(from.saved.transitionOutEventBinding);
        this.#call(path.at(-1)?.startEventBinding);
        this.#call(to.saved.transitionInEventBinding);
    }

    /** The newest fade takes its share of the weight first. When one is done, so are those before. */
    #advanceFades(dt: number): void {
        for (const state of this.#activeStates()) state.weight = 0;
        let weightLeft = 1;
        for (let at = this.#fades.length - 1; at >= 0; at--) {
            const fade = this.#fades[at];
            const duration = fade.from.canRest ? durationOf(fade) : 0;
            fade.done = duration > 0 ? fade.done + dt / duration : 1;
            if (fade.done >= NEARLY_DONE) {
                this.#finishFadesUpTo(at);
                break;
            }
            fade.to.weight += weightLeft * fade.done;
            weightLeft *= 1 - fade.done;
        }
        this.current.weight += weightLeft;
    }

    #finishFadesUpTo(last: number): void {
        const { to, path } = this.#fades[last];
        const passed = this.#fades
            .slice(0, last + 1)
            .flatMap((fade) => fade.path.map((step) => step.to));
        this.#call(path.at(-1)?.endEventBinding);
        for (const left of [this.current, ...passed.slice(0, -1)]) {
            if (left.kind === 'exit') left.tell('onStateMachineExit', this.#controller);
            if (left.kind === 'motion') left.tell('onMotionStateExit', this.#controller);
        }
        this.#fades.splice(0, last + 1);
        this.current = to;
    }

    #call(binding: EventBinding | undefined): void {
        if (!binding?.methodName) return;
        for (const component of this.#context.rig.root.components.slice()) {
            const method = methodOf(component, binding.methodName);
            if (method) guarded(method, component);
        }
    }
}
