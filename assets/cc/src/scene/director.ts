// `director` and `game`: the running scene, and the events of each frame.

import { EventTarget, listeners } from '../core/events';
import { guarded } from '../core/guard';
import { notSimulated } from '../core/missing';
import { type Scheduler, scheduler } from '../core/scheduler';
import { native, SCENE_ID } from '../native';
import { frameTime, later, totalFrames, totalTime } from '../platform/clock';
import { error, warn } from '../platform/console';
import type { Node, Scene } from './node';
import { id, nodes } from './registry';

type Launched = (problem: Error | null, scene?: Scene) => void;

const persistent = new Set<Node>();

export class Director extends EventTarget {
    static readonly EVENT_INIT = 'director_init';
    static readonly EVENT_BEFORE_SCENE_LOADING = 'director_before_scene_loading';
    static readonly EVENT_BEFORE_SCENE_LAUNCH = 'director_before_scene_launch';
    static readonly EVENT_AFTER_SCENE_LAUNCH = 'director_after_scene_launch';
    static readonly EVENT_BEGIN_FRAME = 'director_begin_frame';
    static readonly EVENT_BEFORE_UPDATE = 'director_before_update';
    static readonly EVENT_AFTER_UPDATE = 'director_after_update';
    static readonly EVENT_BEFORE_PHYSICS = 'director_before_physics';
    static readonly EVENT_AFTER_PHYSICS = 'director_after_physics';
    static readonly EVENT_BEFORE_DRAW = 'director_before_draw';
    static readonly EVENT_AFTER_DRAW = 'director_after_draw';
    static readonly EVENT_END_FRAME = 'director_end_frame';

    #loading: string | undefined;

    getScene(): Scene {
        return nodes.get(SCENE_ID) as Scene;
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
        return native.world('paused')[0] !== 0;
    }
    pause(): void {
        native.setWorld('paused', [1]);
    }
    resume(): void {
        native.setWorld('paused', [0]);
    }
    isPersistRootNode(node: Node): boolean {
        return persistent.has(node);
    }
    removePersistRootNode(node: Node): void {
        persistent.delete(node);
    }
    runScene(): void {
        notSimulated('director.runScene');
    }
    runSceneImmediate(): void {
        notSimulated('director.runSceneImmediate');
    }
    registerSystem(): void {
        notSimulated('director.registerSystem');
    }

    addPersistRootNode(node: Node): void {
        if (!node.parent) node.parent = this.getScene();
        if (node.parent === this.getScene()) persistent.add(node);
        else warn('Only a node at the top of the scene can be made persistent.');
    }

    /** The scene changes between two frames. */
    loadScene(name: string, launched?: Launched): boolean {
        if (this.#loading !== undefined)
            return (warn(`Cannot load '${name}', because '${this.#loading}' is loading.`), false);
        if (!native.hasScene(String(name)))
            return (
                error(`Cannot load the scene '${name}': the project has none of that name.`),
                false
            );
        this.#loading = name;
        this.emit(Director.EVENT_BEFORE_SCENE_LOADING, name);
        later(() => {
            this.#loading = undefined;
            const kept = [...persistent].filter(
                (node) => node.isValid && node.parent === this.getScene(),
            );
            this[listeners].announce(Director.EVENT_BEFORE_SCENE_LAUNCH, this.getScene());
            this.getScene().name = name.replace(/^.*\//, '').replace(/\.scene$/, '');
            native.loadScene(
                name,
                kept.map((node) => node[id]),
            );
            if (launched) guarded(launched, undefined, null, this.getScene());
            this[listeners].announce(Director.EVENT_AFTER_SCENE_LAUNCH, this.getScene());
        });
        return true;
    }

    preloadScene(name: string, ...callbacks: (Launched | undefined)[]): void {
        const done = callbacks.at(-1);
        later(() =>
            done?.(native.hasScene(name) ? null : new Error(`The project has no scene '${name}'.`)),
        );
    }
}

export const director = new Director();

export const DirectorEvent = Object.fromEntries(
    Object.entries(Director).map(([name, value]) => [name.replace('EVENT_', ''), value]),
);

export class Game extends EventTarget {
    static readonly EVENT_HIDE = 'game_on_hide';
    static readonly EVENT_SHOW = 'game_on_show';
    static readonly EVENT_GAME_INITED = 'game_inited';
    static readonly EVENT_ENGINE_INITED = 'engine_inited';

    frameRate = 60;
    canvas = null;
    readonly config = {};

    get deltaTime(): number {
        return frameTime();
    }
    get frameTime(): number {
        return frameTime() * 1000;
    }
    get totalTime(): number {
        return totalTime();
    }
    get frameStartTime(): number {
        return totalTime();
    }
    setFrameRate(rate: number): void {
        this.frameRate = rate;
    }
    isPaused(): boolean {
        return director.isPaused();
    }
    pause(): void {
        director.pause();
    }
    resume(): void {
        director.resume();
    }
    end(): void {
        director.pause();
    }
    restart(): void {
        notSimulated('game.restart');
    }
    addPersistRootNode(node: Node): void {
        director.addPersistRootNode(node);
    }
    removePersistRootNode(node: Node): void {
        director.removePersistRootNode(node);
    }
    isPersistRootNode(node: Node): boolean {
        return director.isPersistRootNode(node);
    }
}

export const game = new Game();
