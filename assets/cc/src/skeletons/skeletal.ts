// What Spine's and DragonBones' components share: when they are built, and their turn in the frame.

import { traitsOf } from '../core/classes';
import { guardedFrom } from '../core/guard';
import { System } from '../core/system';
import { restore } from '../scene/registry';
import { registerSystem } from '../scene/systems';
import { UIRenderer } from '../ui/renderers';
import { UITransform } from '../ui/transform';
import { type Affine, BoundSockets, type Socket } from './sockets';

export const build = Symbol('build');
export const prepare = Symbol('prepare');
export const rebuild = Symbol('rebuild');
export const advance = Symbol('advance');
export const bonePlaces = Symbol('bonePlaces');

const running = new Set<Skeletal>();
let isTicking = false;

/** Its turn comes after `lateUpdate` and before physics. */
class SkeletonSystem extends System {
    override postUpdate(dt: number): void {
        for (const component of running) guardedFrom(0, () => component[advance](dt));
    }
}

export abstract class Skeletal extends UIRenderer {
    _sockets: Socket[] = [];
    _timeScale = 1;
    premultipliedAlpha = false;
    debugBones = false;
    enableBatch = false;
    #bound = new BoundSockets();
    #isBuilt = false;

    /** Makes the skeleton anew from the component's assets. */
    protected abstract [build](): void;
    /** Where each bone is in the setup pose, by its path. */
    protected abstract [bonePlaces](): Map<string, () => Affine>;

    get sockets(): Socket[] {
        return this._sockets;
    }

    set sockets(sockets: Socket[]) {
        this[prepare]();
        this._sockets = sockets;
        this.#bind(false);
    }

    get socketNodes(): BoundSockets['targets'] {
        return this.#bound.targets;
    }

    querySockets(): string[] {
        this[prepare]();
        return [...this[bonePlaces]().keys()].sort();
    }

    /** Private in the engine, but games call it after adding to `sockets` in place. */
    _updateSocketBindings(): void {
        this.#bind(false);
    }

    override [restore](fields: object): void {
        Object.assign(this, fields);
    }

    [advance](_dt: number): void {
        this.#bound.report();
    }

    /** The engine builds it before any `onLoad`, so a script that loads first must find it ready. */
    protected [prepare](): void {
        if (!this.#isBuilt && this.node?.activeInHierarchy) this[rebuild]();
    }

    protected [rebuild](): void {
        this.#isBuilt = true;
        this[build]();
        this.#bind(true);
    }

    protected override onLoad(): void {
        this[prepare]();
    }

    protected override onEnable(): void {
        this[prepare]();
        if (!isTicking) registerSystem('SKELETON', new SkeletonSystem(), System.Priority.HIGH);
        isTicking = true;
        running.add(this);
    }

    protected override onDisable(): void {
        running.delete(this);
    }
    protected override onDestroy(): void {
        running.delete(this);
    }

    #bind(areSaved: boolean): void {
        const places = this._sockets.length > 0 ? this[bonePlaces]() : undefined;
        this.#bound.bind(
            places?.size ? this._sockets : [],
            (path) => places?.get(path)?.(),
            areSaved,
        );
    }
}

traitsOf(Skeletal).requires = [UITransform];
