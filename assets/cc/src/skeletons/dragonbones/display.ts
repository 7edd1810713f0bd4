// The `dragonBones.ArmatureDisplay` component. It keeps time and fires events, and draws nothing.

import { type EventType, Listeners, listeners } from '../../core/events';
import type { Callback } from '../../core/guard';
import { Node } from '../../scene/node';
import { UITransform } from '../../ui/transform';
import { AnimationCacheMode, CACHED_FRAMES_A_SECOND, CachedPlay } from '../cached';
import { advance, bonePlaces, build, prepare, rebuild, Skeletal } from '../skeletal';
import { type Affine, pathOf, Socket } from '../sockets';
import type { Armature } from './armature';
import { CCFactory, type DragonBonesAsset, type DragonBonesAtlasAsset } from './assets';
import { type Bone, placeOf } from './bones';
import { clock } from './clock';
import type { DragonBonesData } from './data';
import { EventObject } from './event';
import type { AnimationState } from './state';

export class DragonBoneSocket extends Socket {}

/** A bone's own y points down, and a node's points up. */
function placeForNode(bone: Bone): Affine {
    const place = bone[placeOf]();
    return { ...place, c: -place.c, d: -place.d };
}

export class ArmatureDisplay extends Skeletal {
    static readonly AnimationCacheMode = AnimationCacheMode;

    _dragonAsset: DragonBonesAsset | null = null;
    _dragonAtlasAsset: DragonBonesAtlasAsset | null = null;
    _armatureName = '';
    _animationName = '';
    _defaultCacheModeValue = AnimationCacheMode.REALTIME;
    /** Zero loops, and -1 is what the animation's file says. */
    playTimes = -1;
    #listeners = new Listeners();
    #armature: Armature | null = null;
    #key = '';
    #cached: CachedPlay | undefined;
    #isEnabled = false;

    get _armature(): Armature | null {
        return this.armature();
    }
    get _factory(): CCFactory {
        return CCFactory.getInstance();
    }
    get dragonAsset(): DragonBonesAsset | null {
        return this._dragonAsset;
    }

    set dragonAsset(asset: DragonBonesAsset | null) {
        this._dragonAsset = asset;
        this[rebuild]();
    }

    get dragonAtlasAsset(): DragonBonesAtlasAsset | null {
        return this._dragonAtlasAsset;
    }

    set dragonAtlasAsset(asset: DragonBonesAtlasAsset | null) {
        this._dragonAtlasAsset = asset;
        this[rebuild]();
    }

    get armatureName(): string {
        return this._armatureName;
    }

    set armatureName(name: string) {
        if (!this.getAnimationNames(name).includes(this._animationName)) this._animationName = '';
        this._armatureName = name;
        this[rebuild]();
    }

    get animationName(): string {
        return this._animationName;
    }
    /** This starts nothing until the armature is next built. */
    set animationName(name: string) {
        this[prepare]();
        this._animationName = name;
    }
    get timeScale(): number {
        return this._timeScale;
    }

    set timeScale(scale: number) {
        this._timeScale = scale;
        if (this.#armature) this.#armature.animation.timeScale = scale;
    }

    isAnimationCached(): boolean {
        return this._defaultCacheModeValue !== AnimationCacheMode.REALTIME;
    }

    setAnimationCacheMode(mode: number): void {
        if (mode === this._defaultCacheModeValue) return;
        this._defaultCacheModeValue = mode;
        this[rebuild]();
    }

    /** We keep no frames. */
    invalidAnimationCache(): void {}
    updateAnimationCache(): void {}

    armature(): Armature | null {
        this[prepare]();
        return this.#armature;
    }
    getArmatureKey(): string {
        this[prepare]();
        return this.#key;
    }
    getArmatureNames(): string[] {
        return this.#data?.armatureNames ?? [];
    }
    getAnimationNames(armatureName: string): string[] {
        return this.#data?.getArmature(armatureName)?.animationNames.slice() ?? [];
    }
    querySocketPathByName(name: string): string[] {
        return this.querySockets().filter((path) => path.endsWith(name));
    }

    playAnimation(name: string, playTimes = -1): AnimationState | null {
        const armature = this.armature();
        this.playTimes = playTimes;
        this._animationName = name;
        if (!this.isAnimationCached()) return armature?.animation.play(name, playTimes) ?? null;
        const data = armature?.armatureData.getAnimation(name);
        if (data)
            this.#cached = new CachedPlay(
                Math.ceil(data.duration * data.scale * CACHED_FRAMES_A_SECOND),
            );
        return null;
    }

    /** Gives a node another armature of the same assets. */
    buildArmature(name: string, node = new Node()): ArmatureDisplay {
        const display = node.getComponent(ArmatureDisplay) ?? node.addComponent(ArmatureDisplay);
        node.name = name;
        display._dragonAsset = this._dragonAsset;
        display._dragonAtlasAsset = this._dragonAtlasAsset;
        display.armatureName = name;
        return display;
    }

    on(type: EventType, listener: Callback, target?: unknown): void {
        this.addEventListener(type, listener, target);
    }
    off(type: EventType, listener?: Callback, target?: unknown): void {
        this.removeEventListener(type, listener, target);
    }
    once(type: EventType, listener: Callback, target?: unknown): void {
        this[prepare]();
        this.#listeners.add(type, listener, target, true);
    }
    addEventListener(type: EventType, listener: Callback, target?: unknown): void {
        this[prepare]();
        this.#listeners.add(type, listener, target);
    }
    removeEventListener(type: EventType, listener?: Callback, target?: unknown): void {
        this.#listeners.remove(type, listener, target);
    }

    /** Only for the cached modes, whose events have no EventObject, and whose every lap completes. */
    updateAnimation(dt: number): void {
        if (this.#cached?.isAtStart) this.#listeners.announce(EventObject.START);
        if (!this.#cached?.advance(dt * this._timeScale)) return;
        if (this.playTimes > 0 && this.#cached.laps >= this.playTimes) this.#cached = undefined;
        this.#listeners.announce(EventObject.LOOP_COMPLETE);
        this.#listeners.announce(EventObject.COMPLETE);
    }

    override [advance](dt: number): void {
        super[advance](dt);
        this.updateAnimation(dt);
    }

    protected [build](): void {
        if (!this._dragonAsset || !this._dragonAtlasAsset || !this._armatureName) return;
        const factory = CCFactory.getInstance();
        this.#armature?.dispose();
        this.#cached = undefined;
        this.#key = this._dragonAsset.init(factory, this._dragonAtlasAsset.uuid);
        const armature = factory.buildArmature(this._armatureName, this.#key);
        this.#armature = armature;
        if (!armature) return;
        // Armatures inside armatures can't be cached.
        if (armature.getSlots().some((slot) => slot.childArmature))
            this._defaultCacheModeValue = AnimationCacheMode.REALTIME;
        armature.display[listeners] = this.#listeners;
        armature.animation.timeScale = this._timeScale;
        if (this.#isEnabled) clock.add(armature);
        const { width, height } = armature.armatureData.aabb;
        this.node?.getComponent(UITransform)?.setContentSize(width, height);
        if (this._animationName) this.playAnimation(this._animationName, this.playTimes);
    }

    protected [bonePlaces](): Map<string, () => Affine> {
        const bones = this.#armature?.getBones() ?? [];
        return new Map(bones.map((bone) => [pathOf(bone), () => placeForNode(bone)]));
    }

    protected override onEnable(): void {
        super.onEnable();
        this.#isEnabled = true;
        if (this.#armature) clock.add(this.#armature);
    }

    protected override onDisable(): void {
        super.onDisable();
        this.#isEnabled = false;
        if (this.#armature) clock.remove(this.#armature);
    }

    protected override onDestroy(): void {
        super.onDestroy();
        this.#armature?.dispose();
        this.#armature = null;
    }

    get #data(): DragonBonesData | null {
        return CCFactory.getInstance().getDragonBonesData(this.getArmatureKey());
    }
}
