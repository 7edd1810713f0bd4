// `director`: the running scene, and the events of each frame.

import { EventTarget, listeners } from '../core/events';
import { type Callback, guarded } from '../core/guard';
import { notSimulated } from '../core/missing';
import { type Scheduler, scheduler } from '../core/scheduler';
import type { System } from '../core/system';
import { native } from '../native';
import { frameTime, later, totalFrames, totalTime } from '../platform/clock';
import { error, warn } from '../platform/console';
import { Node } from './node';
import { isHeldBy, noteTick, setHold } from './pace';
import { persistent } from './registry';
import { currentScene, runSceneFile, runSceneMadeByScript, Scene } from './scene';
import { registerSystem, systemNamed, unregisterSystem } from './systems';

type Launched = (problem: Error | null, scene?: Scene) => void;

/** A SceneAsset has a file. */
type Runnable = Scene | { file: string };

export const DirectorEvent = {
    INIT: 'director_init',
    RESET: 'director_reset',
    BEFORE_SCENE_LOADING: 'director_before_scene_loading',
    BEFORE_SCENE_LAUNCH: 'director_before_scene_launch',
    AFTER_SCENE_LAUNCH: 'director_after_scene_launch',
    BEGIN_FRAME: 'director_begin_frame',
    BEFORE_UPDATE: 'director_before_update',
    AFTER_UPDATE: 'director_after_update',
    BEFORE_PHYSICS: 'director_before_physics',
    AFTER_PHYSICS: 'director_after_physics',
    BEFORE_DRAW: 'director_before_draw',
    BEFORE_COMMIT: 'director_before_commit',
    BEFORE_RENDER: 'director_before_render',
    AFTER_RENDER: 'director_after_render',
    AFTER_DRAW: 'director_after_draw',
    END_FRAME: 'director_end_frame',
} as const;

export class Director extends EventTarget {
    static readonly EVENT_INIT = DirectorEvent.INIT;
    static readonly EVENT_BEFORE_SCENE_LOADING = DirectorEvent.BEFORE_SCENE_LOADING;
    static readonly EVENT_BEFORE_SCENE_LAUNCH = DirectorEvent.BEFORE_SCENE_LAUNCH;
    static readonly EVENT_AFTER_SCENE_LAUNCH = DirectorEvent.AFTER_SCENE_LAUNCH;
    static readonly EVENT_BEGIN_FRAME = DirectorEvent.BEGIN_FRAME;
    static readonly EVENT_BEFORE_UPDATE = DirectorEvent.BEFORE_UPDATE;
    static readonly EVENT_AFTER_UPDATE = DirectorEvent.AFTER_UPDATE;
    static readonly EVENT_BEFORE_PHYSICS = DirectorEvent.BEFORE_PHYSICS;
    static readonly EVENT_AFTER_PHYSICS = DirectorEvent.AFTER_PHYSICS;
    static readonly EVENT_BEFORE_DRAW = DirectorEvent.BEFORE_DRAW;
    static readonly EVENT_AFTER_DRAW = DirectorEvent.AFTER_DRAW;
    static readonly EVENT_END_FRAME = DirectorEvent.END_FRAME;
    static instance: Director;

    #loading: string | undefined;

    getScene(): Scene {
        return currentScene();
    }
    getScheduler(): Scheduler {
        return scheduler;
    }
    getDeltaTime(): number {
        return frameTime();
    }
    getTotalTime(): number {
        return totalTime();
    }
    getCurrentTime(): number {
        return totalTime();
    }
    getTotalFrames(): number {
        return totalFrames();
    }
    isPaused(): boolean {
        return isHeldBy('director');
    }
    pause(): void {
        setHold('director', true);
    }
    resume(): void {
        setHold('director', false);
    }
    stopAnimation(): void {
        setHold('animation', true);
    }
    startAnimation(): void {
        if (isHeldBy('animation')) setHold('animation', false);
    }

    /** Games wrap this to change the speed of time. They can't run a frame of their own here. */
    tick(dt: number): void {
        if (!noteTick(dt)) notSimulated('director.tick');
    }

    registerSystem(name: string, system: System, priority: number): void {
        registerSystem(name, system, priority);
    }
    unregisterSystem(system: System): void {
        unregisterSystem(system);
    }
    getSystem(name: string): System | undefined {
        return systemNamed(name);
    }
    getAnimationManager(): System | undefined {
        return systemNamed('animation');
    }

    isPersistRootNode(node: Node): boolean {
        return persistent.has(node);
    }
    removePersistRootNode(node: Node): void {
        persistent.delete(node);
    }

    addPersistRootNode(node: Node): void {
        if (!Node.isNode(node)) return warn('Only a node can be made persistent.');
        if (!node.parent) node.parent = this.getScene();
        if (node.parent === this.getScene()) persistent.add(node);
        else warn('Only a node at the top of the scene can be made persistent.');
    }

    /** The scene changes between two frames. */
    loadScene(name: string, launched?: Launched, unloaded?: Callback): boolean {
        if (this.#loading !== undefined) {
            warn(`Cannot load '${name}', because '${this.#loading}' is loading.`);
            return false;
        }
        if (!native.sceneFile(String(name))) {
            error(`Cannot load the scene '${name}': the project has none of that name.`);
            return false;
        }
        this.#loading = name;
        this.emit(DirectorEvent.BEFORE_SCENE_LOADING, name);
        later(() => {
            this.#loading = undefined;
            this.runSceneImmediate({ file: String(name) }, unloaded, launched);
        });
        return true;
    }

    /** With one callback, that is the last. With two, the first hears of the progress. */
    preloadScene(name: string, first?: Callback | null, second?: Callback): void {
        const done = second ?? first;
        later(() => {
            if (!native.sceneFile(String(name)))
                return done?.(new Error(`The project has no scene '${name}'.`));
            if (second) first?.(1, 1, {});
            return done?.(null);
        });
    }

    runScene(scene: Runnable, beforeLaunch?: Callback, launched?: Launched): void {
        later(() => this.runSceneImmediate(scene, beforeLaunch, launched));
    }

    runSceneImmediate(scene: Runnable, beforeLaunch?: Callback, launched?: Launched): void {
        const file: unknown = (scene as { file?: unknown } | null)?.file;
        if (typeof file !== 'string' && !(scene instanceof Scene))
            throw new TypeError('runScene: it needs a Scene or a SceneAsset');
        if (beforeLaunch) guarded(beforeLaunch);
        this[listeners].announce(DirectorEvent.BEFORE_SCENE_LAUNCH, this.getScene());
        if (typeof file === 'string') runSceneFile(file);
        else runSceneMadeByScript(scene as Scene);
        this.startAnimation();
        if (launched) guarded(launched, undefined, null, this.getScene());
        this[listeners].announce(DirectorEvent.AFTER_SCENE_LAUNCH, this.getScene());
    }

    /** Destroys all that is in the scene, and stops. */
    purgeDirector(): void {
        scheduler.unscheduleAll();
        this.getScene().destroyAllChildren();
        this.stopAnimation();
    }

    end(): void {
        this.once(DirectorEvent.END_FRAME, () => this.purgeDirector());
    }

    reset(): void {
        this.purgeDirector();
        persistent.clear();
        this.emit(DirectorEvent.RESET);
        this.startAnimation();
    }
}

export const director = new Director();
Director.instance = director;
