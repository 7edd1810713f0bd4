// One instance of an armature, with those that are inside its slots.

import type { Callback } from '../../core/guard';
import { Animation } from './animation';
import { Bone, Slot } from './bones';
import {
    CCArmatureDisplay,
    clock,
    disposed,
    startClock,
    undelivered,
    type WorldClock,
} from './clock';
import { type ActionKey, actionsOf, ActionType, type ArmatureData } from './data';
import { EventObject } from './event';
import type { SavedDisplay } from './file';
import type { AnimationState } from './state';

const ARMATURE_DISPLAY_TYPES: unknown[] = ['armature', 1];

export class Armature {
    readonly animation: Animation;
    readonly display = new CCArmatureDisplay();
    inheritAnimation = true;
    flipX = false;
    flipY = false;
    cacheFrameRate = 0;
    userData: unknown = null;
    #bones = new Map<string, Bone>();
    #slots: Slot[] = [];
    /** Keys that start animations. They wait until every state has moved on. */
    #jumps: ActionKey[] = [];
    #isJumping = false;

    /** `outer` are the armatures that it is inside. */
    constructor(
        readonly armatureData: ArmatureData,
        outer: ArmatureData[] = [],
    ) {
        startClock();
        for (const bone of armatureData.sortedBones)
            this.#bones.set(bone.name, new Bone(bone, this, this.getBone(bone.parent?.name)));
        for (const slot of armatureData.sortedSlots) {
            const children = slot.displays.map((each) =>
                this.#childFor(each, [...outer, armatureData]),
            );
            this.#slots.push(new Slot(slot, this, this.getBone(slot.parent?.name), children));
        }
        this.animation = new Animation(this, {
            tell: (type, state) => this.#queue(new EventObject(type, this, state)),
            act: (key, state) => this.#act(key, state),
        });
    }

    get name(): string {
        return this.armatureData.name;
    }
    get _armatureData(): ArmatureData {
        return this.armatureData;
    }
    get _bones(): Bone[] {
        return this.getBones();
    }
    get _slots(): Slot[] {
        return this.#slots;
    }
    get eventDispatcher(): CCArmatureDisplay {
        return this.display;
    }
    get proxy(): CCArmatureDisplay {
        return this.display;
    }
    get clock(): WorldClock | null {
        return clock.contains(this) ? clock : null;
    }
    getDisplay(): CCArmatureDisplay {
        return this.display;
    }
    getBone(name = ''): Bone | null {
        return this.#bones.get(name) ?? null;
    }
    getBones(): Bone[] {
        return [...this.#bones.values()];
    }
    getSlot(name = ''): Slot | null {
        return this.#slots.find((slot) => slot.name === name) ?? null;
    }
    getSlots(): Slot[] {
        return this.#slots;
    }
    hasEventListener(type: string): boolean {
        return this.display.hasDBEventListener(type);
    }
    addEventListener(type: string, listener: Callback, target?: unknown): void {
        this.display.addDBEventListener(type, listener, target);
    }
    removeEventListener(type: string, listener: Callback, target?: unknown): void {
        this.display.removeDBEventListener(type, listener, target);
    }
    /** Bones' places are worked out whenever they are read. */
    invalidUpdate(): void {}

    dispose(): void {
        disposed.add(this);
        clock.remove(this);
    }

    advanceTime(dt: number): void {
        if (this.#isJumping || disposed.has(this)) return;
        this.animation.advanceTime(dt);
        if (this.#jumps.length > 0) {
            this.#isJumping = true;
            for (const key of this.#jumps.splice(0)) this.#jump(key);
            this.#isJumping = false;
        }
        for (const { childArmature } of this.#slots)
            childArmature?.advanceTime(
                childArmature.inheritAnimation ? dt * this.animation.timeScale : dt,
            );
    }

    #childFor(display: SavedDisplay | null, outer: ArmatureData[]): Armature | null {
        if (!display || !ARMATURE_DISPLAY_TYPES.includes(display.type)) return null;
        const data = this.armatureData.parent.getArmature(display.path || display.name || '');
        if (!data || outer.includes(data)) return null;
        const child = new Armature(data, outer);
        child.animation.play(actionsOf(display.actions).at(-1)?.name);
        return child;
    }

    /** An event is kept only if something listens already, so a late listener misses START. */
    #queue(event: EventObject): void {
        if (event.type === EventObject.SOUND_EVENT || this.hasEventListener(event.type))
            undelivered.push(event);
    }

    #act(key: ActionKey, state: AnimationState): void {
        if (key.type === ActionType.Play) return void this.#jumps.push(key);
        const type =
            key.type === ActionType.Frame ? EventObject.FRAME_EVENT : EventObject.SOUND_EVENT;
        const event = new EventObject(type, this, state);
        event.name = key.name;
        event.time = key.frame / this.armatureData.frameRate;
        event.bone = this.getBone(key.bone);
        event.slot = this.getSlot(key.slot);
        event.data = key.data;
        this.#queue(event);
    }

    /** A key on a slot or a bone is meant for the armatures that hang there. */
    #jump({ name, slot, bone }: ActionKey): void {
        if (!slot && !bone) return void this.animation.fadeIn(name);
        for (const each of this.#slots) {
            const isMeant = slot ? each.name === slot : each.parent?.name === bone;
            if (isMeant) each.childArmature?.animation.fadeIn(name);
        }
    }
}
