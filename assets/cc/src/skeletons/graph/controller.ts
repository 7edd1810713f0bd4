// The `animation.AnimationController` component, which plays an animation graph in its `update`.

import type { AnimationClip } from '../../animation/clip';
import { notSimulated } from '../../core/missing';
import { Component } from '../../scene/component';
import { causeOf } from '../text';
import { AnimationGraph, AnimationGraphVariant, contents } from './file';
import { Layer } from './layer';
import type { ClipStatus, MotionContext } from './motions';
import { Rig } from './rig';
import type { MotionStateStatus, State } from './states';
import { Variables } from './variables';

interface Running extends MotionContext {
    readonly layers: Layer[];
}

const clipsOf = (state: State | undefined): ClipStatus[] =>
    state?.motion?.statuses(state.weight) ?? [];

export class AnimationController extends Component {
    _graph: AnimationGraph | AnimationGraphVariant | null = null;
    #made: Running | undefined;

    /** As in the engine, setting it once the component has loaded changes nothing. */
    get graph(): AnimationGraph | AnimationGraphVariant | null {
        return this._graph;
    }
    set graph(graph: AnimationGraph | AnimationGraphVariant | null) {
        this._graph = graph;
    }
    get layerCount(): number {
        return this.#running().layers.length;
    }

    getVariables(): Iterable<readonly [string, { type: number }]> {
        return [...this.#running().variables.all];
    }
    getValue(name: string): unknown {
        const value = this.getValue_experimental(name);
        return typeof value === 'object' ? undefined : value;
    }
    getValue_experimental(name: string): unknown {
        return this.#running().variables.get(name);
    }
    setValue(name: string, value: unknown): void {
        this.#running().variables.set(name, value);
    }
    setValue_experimental(name: string, value: unknown): void {
        this.setValue(name, value);
    }

    getCurrentStateStatus(layer: number): MotionStateStatus | null {
        return this.#layer(layer)?.current.status ?? null;
    }
    getCurrentClipStatuses(layer: number): ClipStatus[] {
        return clipsOf(this.#layer(layer)?.current);
    }
    getCurrentTransition(layer: number): { duration: number; time: number } | null {
        return this.#layer(layer)?.transitionStatus ?? null;
    }
    getNextStateStatus(layer: number): MotionStateStatus | null {
        return this.#layer(layer)?.next?.status ?? null;
    }
    getNextClipStatuses(layer: number): ClipStatus[] {
        return clipsOf(this.#layer(layer)?.next);
    }
    getLayerWeight(layer: number): number {
        return this.#layer(layer)?.weight ?? 0;
    }

    setLayerWeight(index: number, weight: number): void {
        const layer = this.#layer(index);
        if (layer) layer.weight = weight;
    }

    overrideClips_experimental(overrides: ReadonlyMap<AnimationClip, AnimationClip>): void {
        for (const motion of this.#running().clips) {
            const clip = overrides.get(motion.original);
            if (clip) motion.override(clip);
        }
    }

    protected override onLoad(): void {
        this.#running();
    }

    protected override update(dt: number): void {
        const { layers, rig, variables } = this.#running();
        for (const layer of layers) layer.update(dt);
        const pose = rig.restPose();
        for (const layer of layers) layer.sampleOver(pose);
        variables.endFrame();
        rig.apply(pose);
    }

    #layer(index: number): Layer | undefined {
        return this.#running().layers[index];
    }

    /** The engine starts the graph before any `onLoad`, so a script that loads first must find it. */
    #running(): Running {
        if (this.#made) return this.#made;
        const idle: Running = {
            rig: new Rig(this.node),
            variables: new Variables(),
            clips: [],
            overrides: new Map(),
            layers: [],
        };
        this.#made = idle;
        try {
            this.#made = this.#start(idle);
        } catch (problem) {
            notSimulated(`${this._graph?.file} (${causeOf(problem)})`);
        }
        return this.#made;
    }

    #start(idle: Running): Running {
        const variant =
            this._graph instanceof AnimationGraphVariant ? this._graph[contents]() : undefined;
        const graph = variant ? variant._graph : this._graph;
        if (!(graph instanceof AnimationGraph)) return idle;
        for (const { original, substitution } of variant?._clipOverrides?._entries ?? [])
            idle.overrides.set(original, substitution);
        const { _variables, _layers = [] } = graph[contents]();
        const context = { ...idle, variables: new Variables(_variables) };
        return { ...context, layers: _layers.map((layer) => new Layer(layer, context, this)) };
    }
}
