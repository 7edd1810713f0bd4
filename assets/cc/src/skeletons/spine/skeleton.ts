// The `sp.Skeleton` component. It keeps time and fires events, and draws nothing.

import { type Callback, guarded } from '../../core/guard';
import { notShown } from '../../core/missing';
import { native } from '../../native';
import { isBefore } from '../../tween/version';
import { UITransform } from '../../ui/transform';
import { AnimationCacheMode } from '../cached';
import { advance, bonePlaces, build, prepare, rebuild, Skeletal } from '../skeletal';
import { type Affine, pathOf, Socket } from '../sockets';
import type { SkeletonData } from './asset';
import { type Bone, placeOf, Skeleton as RuntimeSkeleton, type Slot } from './bones';
import { CachedTrack } from './cached-track';
import type { Animation, Attachment, SkeletonData as RuntimeData } from './data';
import type { Listener, Occasion, TrackEntry } from './entry';
import { AnimationState, AnimationStateData } from './tracks';

const SIZE_WITH_NO_DATA = 100;

export class SpineSocket extends Socket {}

function listenTo(entry: TrackEntry, occasion: Occasion, callback: Callback): void {
    entry.listener ??= {};
    entry.listener[occasion] = callback;
}

export class Skeleton extends Skeletal {
    static readonly SpineSocket = SpineSocket;
    static readonly AnimationCacheMode = AnimationCacheMode;

    _skeletonData: SkeletonData | null = null;
    _cacheMode = AnimationCacheMode.REALTIME;
    defaultSkin = '';
    defaultAnimation = '';
    loop = true;
    paused = false;
    useTint = false;
    debugSlots = false;
    debugMesh = false;
    override premultipliedAlpha = true;
    #listener: Listener = {};
    #skeleton: RuntimeSkeleton | null = null;
    /** One of these two plays, by the cache mode. */
    #state: AnimationState | undefined;
    #cached: CachedTrack | undefined;
    #animationName = '';

    get _skeleton(): RuntimeSkeleton | null {
        this[prepare]();
        return this.#skeleton;
    }
    get _state(): AnimationState | undefined {
        this[prepare]();
        return this.#state;
    }
    get _runtimeData(): RuntimeData | null {
        return this._skeleton?.data ?? null;
    }
    get _skinName(): string {
        return this._skeleton?.skin?.name ?? '';
    }
    get _animationName(): string {
        return this.animation;
    }
    get skeletonData(): SkeletonData | null {
        return this._skeletonData;
    }

    set skeletonData(data: SkeletonData | null) {
        if (data === this._skeletonData) return;
        this._skeletonData = data;
        this.defaultSkin = '';
        this.defaultAnimation = '';
        this[rebuild]();
        this.#fitNode();
    }

    get animation(): string {
        this[prepare]();
        return this.#cached?.name ?? this.#animationName;
    }

    set animation(name: string) {
        if (name) this.setAnimation(0, name, this.loop);
        else this.clearAnimation(0);
    }

    get timeScale(): number {
        return this._timeScale;
    }
    set timeScale(scale: number) {
        this._timeScale = scale;
    }
    get defaultCacheMode(): number {
        return this._cacheMode;
    }
    set defaultCacheMode(mode: number) {
        this.setAnimationCacheMode(mode);
    }
    isAnimationCached(): boolean {
        return this.defaultCacheMode !== AnimationCacheMode.REALTIME;
    }

    setAnimationCacheMode(mode: number): void {
        if (mode === this.defaultCacheMode) return;
        this._cacheMode = mode;
        this[rebuild]();
    }

    /** Private in the engine, but games call it after changing their data. */
    _updateSkeletonData(): void {
        this[rebuild]();
    }

    setAnimation(track: number, name: string, loop = !isBefore('3.8.0')): TrackEntry | null {
        const animation = this.#playable(name);
        if (!animation) return null;
        this.#animationName = name;
        this.#cached?.set(animation, loop);
        const entry = this.#state?.setAnimationWith(track, animation, loop) ?? null;
        // So keys at time 0 fire before this returns.
        this.#state?.apply();
        return entry;
    }

    addAnimation(track: number, name: string, loop: boolean, delay?: number): TrackEntry | null {
        const animation = this.#playable(name);
        if (!animation) return null;
        this.#cached?.add(animation, loop, delay || 0);
        return this.#state?.addAnimationWith(track, animation, loop, delay || 0) ?? null;
    }

    updateAnimation(dt: number): void {
        if (this.paused) return;
        const scaled = dt * this._timeScale;
        this.#cached?.advance(scaled);
        this.#skeleton?.update(scaled);
        this.#state?.update(scaled);
        this.#state?.apply();
    }

    getState(): AnimationState | undefined {
        return this._state;
    }
    getCurrent(track: number): TrackEntry | null {
        return this._state?.getCurrent(track) ?? null;
    }
    setMix(from: string, to: string, duration: number): void {
        this._state?.data.setMix(from, to, duration);
    }
    clearTrack(track: number): void {
        this._state?.clearTrack(track);
    }
    clearTracks(): void {
        this._state?.clearTracks();
        this.setToSetupPose();
    }
    clearAnimation(track = 0): void {
        this.clearTrack(track);
        this.setToSetupPose();
    }
    clearAnimations(): void {
        this.clearTracks();
    }

    findAnimation(name: string): Animation | null {
        return this._skeleton?.data.findAnimation(name) ?? null;
    }
    findBone(name: string): Bone | null {
        return this._skeleton?.findBone(name) ?? null;
    }
    findSlot(name: string): Slot | null {
        return this._skeleton?.findSlot(name) ?? null;
    }
    getAttachment(slot: string, name: string): Attachment | null {
        return this._skeleton?.getAttachmentByName(slot, name) ?? null;
    }
    setAttachment(slot: string, name: string): void {
        this._skeleton?.setAttachment(slot, name);
    }
    setSkin(name: string): void {
        this._skeleton?.setSkinByName(name);
        this.setSlotsToSetupPose();
    }
    setToSetupPose(): void {
        this._skeleton?.setToSetupPose();
    }
    setBonesToSetupPose(): void {
        this._skeleton?.setBonesToSetupPose();
    }
    setSlotsToSetupPose(): void {
        this._skeleton?.setSlotsToSetupPose();
    }
    setSlotsRange(): void {
        notShown('sp.Skeleton.setSlotsRange');
    }
    setSlotTexture(): void {
        notShown('sp.Skeleton.setSlotTexture');
    }
    /** We keep no frames, and work bones' places out whenever they are read. */
    invalidAnimationCache(): void {}
    updateWorldTransform(): void {}

    setStartListener(listener: Callback | null): void {
        this.#listener.start = listener;
    }
    setInterruptListener(listener: Callback | null): void {
        this.#listener.interrupt = listener;
    }
    setEndListener(listener: Callback | null): void {
        this.#listener.end = listener;
    }
    setDisposeListener(listener: Callback | null): void {
        this.#listener.dispose = listener;
    }
    setCompleteListener(listener: Callback | null): void {
        this.#listener.complete = listener;
    }
    setEventListener(listener: Callback | null): void {
        this.#listener.event = listener;
    }
    setTrackStartListener(entry: TrackEntry, listener: Callback): void {
        listenTo(entry, 'start', listener);
    }
    setTrackInterruptListener(entry: TrackEntry, listener: Callback): void {
        listenTo(entry, 'interrupt', listener);
    }
    setTrackEndListener(entry: TrackEntry, listener: Callback): void {
        listenTo(entry, 'end', listener);
    }
    setTrackDisposeListener(entry: TrackEntry, listener: Callback): void {
        listenTo(entry, 'dispose', listener);
    }
    setTrackEventListener(entry: TrackEntry, listener: Callback): void {
        listenTo(entry, 'event', listener);
    }

    /** This listener is also told how many laps have been played. */
    setTrackCompleteListener(entry: TrackEntry, listener: Callback | null): void {
        listenTo(entry, 'complete', () => {
            if (listener)
                guarded(
                    listener,
                    undefined,
                    entry,
                    Math.floor(entry.trackTime / entry.animationEnd),
                );
        });
    }

    override [advance](dt: number): void {
        super[advance](dt);
        this.updateAnimation(dt);
    }

    protected [build](): void {
        const data = this._skeletonData?.getRuntimeData();
        this.#skeleton = data ? new RuntimeSkeleton(data) : null;
        this.#state = undefined;
        this.#cached = undefined;
        this.#animationName = '';
        if (!data) return;
        if (this.isAnimationCached()) this.#cached = new CachedTrack(this.#listener);
        else this.#state = new AnimationState(new AnimationStateData(data));
        this.#state?.addListener(this.#listener);
        // The editor saves its menu's first line when no animation is chosen.
        if (this.defaultAnimation && this.defaultAnimation !== '<None>')
            this.animation = String(this.defaultAnimation);
        if (this.defaultSkin) this.setSkin(this.defaultSkin);
    }

    protected [bonePlaces](): Map<string, () => Affine> {
        const bones = this.#skeleton?.bones ?? [];
        return new Map(bones.map((bone) => [pathOf(bone.data), () => bone[placeOf]()]));
    }

    #playable(name: string): Animation | null {
        const animation = typeof name === 'string' ? this.findAnimation(name) : null;
        if (!animation) native.log('log', `Animation not found: ${name}`);
        return animation;
    }

    #fitNode(): void {
        const transform = this.node?.getComponent(UITransform);
        const data = this.#skeleton?.data;
        if (!data) return transform?.setContentSize(SIZE_WITH_NO_DATA, SIZE_WITH_NO_DATA);
        if (!data.width || !data.height) return;
        transform?.setContentSize(data.width, data.height);
        transform?.setAnchorPoint(Math.abs(data.x) / data.width, Math.abs(data.y) / data.height);
    }
}
