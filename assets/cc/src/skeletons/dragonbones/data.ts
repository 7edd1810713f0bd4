// What every armature of one file shares: its animations' lengths and events, and its parts' names.

import { toRadian } from '../../math/index';
import type {
    DragonBonesFile,
    SavedAction,
    SavedActions,
    SavedAnimation,
    SavedArmature,
    SavedDisplay,
    SavedFrame,
    SavedTransform,
} from './file';

export const ActionType = { Play: 0, Frame: 10, Sound: 11 };
const ACTION_TYPES_BY_NAME: Record<string, number> = {
    frame: ActionType.Frame,
    sound: ActionType.Sound,
};
const USUAL_FRAME_RATE = 24;

/** Its y points down, and its angles are in radians. */
export class Transform {
    constructor(
        public x = 0,
        public y = 0,
        public skew = 0,
        public rotation = 0,
        public scaleX = 1,
        public scaleY = 1,
    ) {}
}

function transformOf(saved: SavedTransform = {}): Transform {
    const rotation = saved.rotate ?? saved.skY ?? 0;
    const hasOldAngles = saved.rotate === undefined && saved.skew === undefined;
    const skew = hasOldAngles ? (saved.skX ?? 0) - rotation : (saved.skew ?? 0);
    return new Transform(
        saved.x,
        saved.y,
        toRadian(skew),
        toRadian(rotation),
        saved.scX,
        saved.scY,
    );
}

export class UserData {
    constructor(
        readonly ints: number[] = [],
        readonly floats: number[] = [],
        readonly strings: string[] = [],
    ) {}

    getInt(index = 0): number {
        return this.ints[index] ?? 0;
    }
    getFloat(index = 0): number {
        return this.floats[index] ?? 0;
    }
    getString(index = 0): string {
        return this.strings[index] ?? '';
    }
}

/** An event, a sound, or an animation to play. */
export interface Action {
    type: number;
    name: string;
    bone?: string;
    slot?: string;
    data: UserData | null;
}

export interface ActionKey extends Action {
    frame: number;
}

function actionOf(saved: SavedAction, usualType: number): Action {
    const { gotoAndPlay, name = '', type = usualType, bone, slot, ints, floats, strings } = saved;
    const data = ints || floats || strings ? new UserData(ints, floats, strings) : null;
    if (gotoAndPlay !== undefined)
        return { type: ActionType.Play, name: gotoAndPlay, bone, slot, data };
    if (typeof type === 'number') return { type, name, bone, slot, data };
    return {
        type: ACTION_TYPES_BY_NAME[type.toLowerCase()] ?? ActionType.Play,
        name,
        bone,
        slot,
        data,
    };
}

export function actionsOf(saved: SavedActions = [], usualType = ActionType.Play): Action[] {
    const list = typeof saved === 'string' ? [{ name: saved }] : saved;
    return list.map((each) => actionOf(each, usualType));
}

export class AnimationData {
    readonly name: string;
    readonly frameCount: number;
    duration: number;
    playTimes: number;
    fadeInTime: number;
    scale: number;
    /** In order of time. */
    readonly keys: ActionKey[] = [];

    constructor(
        saved: SavedAnimation,
        readonly parent: ArmatureData,
    ) {
        this.name = saved.name || 'default';
        this.frameCount = Math.max(saved.duration ?? 1, 1);
        this.duration = this.frameCount / parent.frameRate;
        this.playTimes = saved.playTimes ?? 1;
        this.fadeInTime = saved.fadeInTime ?? 0;
        this.scale = saved.scale ?? 1;
        this.#addKeys(saved.frame);
        // Before version 5.5, events are also on the timelines of bones and slots.
        for (const { name, frame } of saved.bone ?? []) this.#addKeys(frame, name);
        for (const { name = '', frame, displayFrame } of saved.slot ?? [])
            this.#addKeys(displayFrame ?? frame, parent.getSlot(name)?.parent?.name, name);
        this.keys.sort((a, b) => a.frame - b.frame);
    }

    #addKeys(frames: SavedFrame[] = [], bone?: string, slot?: string): void {
        let frame = 0;
        for (const { duration = 1, event, sound, action, events, actions } of frames) {
            if (event || sound || action || events || actions) {
                const all = [
                    ...actionsOf(event, ActionType.Frame),
                    ...actionsOf(sound, ActionType.Sound),
                    ...actionsOf(action),
                    ...actionsOf(events, ActionType.Frame),
                    ...actionsOf(actions),
                ];
                for (const each of all)
                    this.keys.push({
                        ...each,
                        frame,
                        bone: each.bone ?? bone,
                        slot: each.slot ?? slot,
                    });
            }
            frame += duration;
        }
    }
}

export class BoneData {
    constructor(
        readonly name: string,
        readonly parent: BoneData | null,
        readonly length: number,
        readonly transform: Transform,
    ) {}
}

export class SlotData {
    /** Those of the default skin. */
    displays: (SavedDisplay | null)[] = [];

    constructor(
        readonly name: string,
        readonly parent: BoneData | null,
        readonly displayIndex: number,
    ) {}
}

export class ArmatureData {
    readonly name: string;
    readonly frameRate: number;
    readonly aabb: { x: number; y: number; width: number; height: number };
    /** Parents come before their children. */
    readonly sortedBones: BoneData[] = [];
    readonly sortedSlots: SlotData[] = [];
    readonly bones: Record<string, BoneData> = {};
    readonly slots: Record<string, SlotData> = {};
    readonly skins: Record<string, { name: string }> = {};
    readonly animations: Record<string, AnimationData> = {};
    readonly animationNames: string[] = [];
    readonly defaultActions: Action[];
    readonly defaultAnimation: AnimationData | null;

    constructor(
        saved: SavedArmature,
        readonly parent: DragonBonesData,
    ) {
        this.name = saved.name ?? '';
        this.frameRate = saved.frameRate || parent.frameRate;
        this.aabb = { x: 0, y: 0, width: 0, height: 0, ...saved.aabb };
        this.#addBones(saved.bone ?? []);
        for (const { name, parent: bone = '', displayIndex = 0 } of saved.slot ?? []) {
            this.slots[name] = new SlotData(name, this.getBone(bone), displayIndex);
            this.sortedSlots.push(this.slots[name]);
        }
        for (const skin of saved.skin ?? []) {
            const name = skin.name || 'default';
            this.skins[name] = { name };
            for (const { name: slot, display = [] } of skin.slot ?? [])
                if (this.getSlot(slot)?.displays.length === 0) this.slots[slot].displays = display;
        }
        for (const each of saved.animation ?? []) {
            const animation = new AnimationData(each, this);
            this.animations[animation.name] = animation;
            this.animationNames.push(animation.name);
        }
        this.defaultActions = actionsOf(saved.defaultActions);
        const chosen = this.getAnimation(this.defaultActions.at(-1)?.name ?? '');
        this.defaultAnimation = chosen ?? this.getAnimation(this.animationNames[0]);
    }

    get defaultSkin(): { name: string } | null {
        return this.getSkin('default') ?? Object.values(this.skins)[0] ?? null;
    }
    getBone(name: string): BoneData | null {
        return this.bones[name] ?? null;
    }
    getSlot(name: string): SlotData | null {
        return this.slots[name] ?? null;
    }
    getSkin(name: string): { name: string } | null {
        return this.skins[name] ?? null;
    }
    getAnimation(name: string): AnimationData | null {
        return this.animations[name] ?? null;
    }

    /** A file may list a bone before its parent. */
    #addBones(saved: NonNullable<SavedArmature['bone']>): void {
        const waiting = new Map(saved.map((bone) => [bone.name, bone]));
        const add = (name: string): void => {
            const bone = waiting.get(name);
            if (!bone) return;
            waiting.delete(name);
            const { parent = '', length = 0, transform } = bone;
            add(parent);
            this.bones[name] = new BoneData(
                name,
                this.getBone(parent),
                length,
                transformOf(transform),
            );
            this.sortedBones.push(this.bones[name]);
        };
        for (const { name } of saved) add(name);
    }
}

export class DragonBonesData {
    readonly name: string;
    readonly version: string;
    readonly frameRate: number;
    readonly armatures: Record<string, ArmatureData> = {};
    readonly armatureNames: string[] = [];

    constructor(file: DragonBonesFile = {}) {
        this.name = file.name ?? '';
        this.version = file.version ?? '';
        this.frameRate = file.frameRate || USUAL_FRAME_RATE;
        for (const saved of file.armature ?? []) {
            const armature = new ArmatureData(saved, this);
            this.armatures[armature.name] = armature;
            this.armatureNames.push(armature.name);
        }
    }

    getArmature(name: string): ArmatureData | null {
        return this.armatures[name] ?? null;
    }
}
