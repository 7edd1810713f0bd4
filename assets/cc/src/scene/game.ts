// `game`: the program around the scenes.

import { AsyncDelegate } from '../core/async-delegate';
import { EventTarget, type EventType, listeners } from '../core/events';
import { type Callback, guarded } from '../core/guard';
import { notSimulated } from '../core/missing';
import { native } from '../native';
import { frameTime, later, totalTime } from '../platform/clock';
import { director } from './director';
import type { Node } from './node';
import { isHeldBy, setHold } from './pace';

/** Scripts load after the engine has started, so a listener for one of these is called at once. */
const pastEvents = new Set<EventType>(['engine_inited', 'renderer_inited']);

let firstScene = '';

/** Through the global, since the page is only made when a game asks for it. */
const pageElement = (id: string): unknown => Reflect.get(globalThis, 'document').getElementById(id);

export class Game extends EventTarget {
    static readonly EVENT_HIDE = 'game_on_hide';
    static readonly EVENT_SHOW = 'game_on_show';
    static readonly EVENT_LOW_MEMORY = 'game_on_low_memory';
    static readonly EVENT_GAME_INITED = 'game_inited';
    static readonly EVENT_ENGINE_INITED = 'engine_inited';
    static readonly EVENT_RENDERER_INITED = 'renderer_inited';
    static readonly EVENT_POST_PROJECT_INIT = 'post_project_init';
    static readonly EVENT_RESTART = 'game_on_restart';
    static readonly EVENT_PAUSE = 'game_on_pause';
    static readonly EVENT_RESUME = 'game_on_resume';
    static readonly EVENT_CLOSE = 'game_on_close';
    static readonly RENDER_TYPE_WEBGL = 1;
    static DEBUG_DT_THRESHOLD = 1;

    readonly config = {};
    readonly renderType = Game.RENDER_TYPE_WEBGL;
    onStart: Callback | null = null;

    // Only the last has yet to be called when scripts load.
    readonly onPreBaseInitDelegate = new AsyncDelegate();
    readonly onPostBaseInitDelegate = new AsyncDelegate();
    readonly onPreInfrastructureInitDelegate = new AsyncDelegate();
    readonly onPostInfrastructureInitDelegate = new AsyncDelegate();
    readonly onPreSubsystemInitDelegate = new AsyncDelegate();
    readonly onPostSubsystemInitDelegate = new AsyncDelegate();
    readonly onPreProjectInitDelegate = new AsyncDelegate();
    readonly onPostProjectInitDelegate = new AsyncDelegate();

    #frameRate = 60;

    get canvas(): unknown {
        return pageElement('GameCanvas');
    }
    get container(): unknown {
        return pageElement('Cocos3dGameContainer');
    }
    get frame(): unknown {
        return pageElement('GameDiv');
    }
    get inited(): boolean {
        return pastEvents.has(Game.EVENT_GAME_INITED);
    }
    get frameRate(): number {
        return this.#frameRate;
    }

    /** The length of a frame is the run's own setting, which a script can't change. */
    set frameRate(rate: number | string) {
        this.#frameRate = Number.parseInt(String(rate)) || 60;
        const isSameRate = Math.abs(this.#frameRate * frameTime() - 1) < 0.05;
        if (!isSameRate) notSimulated(`game.frameRate = ${this.#frameRate}`);
    }

    get deltaTime(): number {
        return frameTime();
    }
    get frameTime(): number {
        return 1000 / this.#frameRate;
    }
    get totalTime(): number {
        return totalTime();
    }
    get frameStartTime(): number {
        return totalTime();
    }
    setFrameRate(rate: number | string): void {
        this.frameRate = rate;
    }
    getFrameRate(): number {
        return this.frameRate;
    }

    /** Private in the engine, but games wrap it to change the speed of time. */
    _calculateDT(): number {
        return frameTime();
    }

    isPaused(): boolean {
        return isHeldBy('game');
    }

    pause(): void {
        if (this.isPaused()) return;
        setHold('game', true);
        this.emit(Game.EVENT_PAUSE);
    }

    resume(): void {
        if (!this.isPaused()) return;
        setHold('game', false);
        this.emit(Game.EVENT_RESUME);
    }

    end(): void {
        this.emit(Game.EVENT_CLOSE);
        setHold('game', true);
    }

    /** As in the editor's preview, it starts again from the scene that was opened. */
    async restart(): Promise<void> {
        if (!native.sceneFile(firstScene)) return notSimulated('game.restart');
        await new Promise<void>((resolve) => later(resolve));
        director.reset();
        this.resume();
        director.loadScene(firstScene);
        this.emit(Game.EVENT_RESTART);
    }

    override on<F extends Callback>(
        type: EventType,
        callback: F,
        target?: unknown,
        once = false,
    ): F {
        if (!pastEvents.has(type)) return super.on(type, callback, target, once);
        callback.call(target);
        return callback;
    }
    eventTargetOn<F extends Callback>(type: EventType, callback: F, target?: unknown): F {
        return super.on(type, callback, target);
    }
    eventTargetOnce<F extends Callback>(type: EventType, callback: F, target?: unknown): F {
        return super.on(type, callback, target, true);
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

/** After the scripts have loaded, and before the first scene. */
export function finishStarting(): void {
    firstScene = director.getScene().name;
    game[listeners].announce(Game.EVENT_POST_PROJECT_INIT);
    guarded(() => game.onPostProjectInitDelegate.dispatch());
    pastEvents.add(Game.EVENT_GAME_INITED);
    game[listeners].announce(Game.EVENT_GAME_INITED);
}
