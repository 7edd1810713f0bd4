// What every skeleton of one file shares: its animations' lengths and events, and its parts' names.

import type { BonePose, EventValues, SavedAnimation, SavedBone, SpineFile } from './file';

export const POSE_PARTS: (keyof BonePose)[] = [
    'x',
    'y',
    'rotation',
    'scaleX',
    'scaleY',
    'shearX',
    'shearY',
];

export class BoneData {
    x = 0;
    y = 0;
    rotation = 0;
    scaleX = 1;
    scaleY = 1;
    shearX = 0;
    shearY = 0;
    length = 0;

    constructor(
        readonly index: number,
        readonly name: string,
        readonly parent: BoneData | null,
    ) {}
}

export class SlotData {
    attachmentName: string | null = null;

    constructor(
        readonly index: number,
        readonly name: string,
        readonly boneData: BoneData,
    ) {}
}

/** It also has the members that its JSON has, such as a region's `width`. */
export class Attachment {
    constructor(public name: string) {}

    copy(): Attachment {
        return Object.assign(new Attachment(this.name), this);
    }
}

export class SkinEntry {
    constructor(
        readonly slotIndex: number,
        readonly name: string,
        readonly attachment: Attachment,
    ) {}
}

export class Skin {
    /** By the slot's index, and then by name. */
    attachments: Record<string, Attachment>[] = [];

    constructor(public name: string) {}

    setAttachment(slotIndex: number, name: string, attachment: Attachment): void {
        this.attachments[slotIndex] ??= {};
        this.attachments[slotIndex][name] = attachment;
    }
    getAttachment(slotIndex: number, name: string): Attachment | null {
        return this.attachments[slotIndex]?.[name] ?? null;
    }
    removeAttachment(slotIndex: number, name: string): void {
        delete this.attachments[slotIndex]?.[name];
    }
    getAttachments(): SkinEntry[] {
        return this.attachments.flatMap((named, slotIndex) =>
            Object.entries(named).map(([name, each]) => new SkinEntry(slotIndex, name, each)),
        );
    }
    getAttachmentsForSlot(slotIndex: number, found: SkinEntry[] = []): SkinEntry[] {
        found.push(...this.getAttachments().filter((entry) => entry.slotIndex === slotIndex));
        return found;
    }
    addSkin(other: Skin): void {
        for (const { slotIndex, name, attachment } of other.getAttachments())
            this.setAttachment(slotIndex, name, attachment);
    }
    copySkin(other: Skin): void {
        for (const { slotIndex, name, attachment } of other.getAttachments())
            this.setAttachment(slotIndex, name, attachment.copy());
    }
    clear(): void {
        this.attachments = [];
    }
}

export class EventData {
    intValue: number;
    floatValue: number;
    stringValue: string;
    audioPath: string;
    volume: number;
    balance: number;

    constructor(
        readonly name: string,
        saved: EventValues = {},
    ) {
        this.intValue = saved.int ?? 0;
        this.floatValue = saved.float ?? 0;
        this.stringValue = saved.string ?? '';
        this.audioPath = saved.audio ?? '';
        this.volume = saved.volume ?? 1;
        this.balance = saved.balance ?? 0;
    }
}

/** A key of an animation. The values that it doesn't set are those of its kind of event. */
export class Event {
    intValue: number;
    floatValue: number;
    stringValue: string;
    volume: number;
    balance: number;

    constructor(
        readonly time: number,
        readonly data: EventData,
        saved: EventValues = {},
    ) {
        this.intValue = saved.int ?? data.intValue;
        this.floatValue = saved.float ?? data.floatValue;
        this.stringValue = saved.string ?? data.stringValue;
        this.volume = saved.volume ?? data.volume;
        this.balance = saved.balance ?? data.balance;
    }
}

export class EventTimeline {
    readonly frames: number[];

    constructor(readonly events: Event[]) {
        this.frames = events.map((event) => event.time);
    }
}

export class Animation {
    constructor(
        readonly name: string,
        /** Only that of its events, if it has any. */
        readonly timelines: EventTimeline[],
        public duration: number,
    ) {}
}

function named<T extends { name: string }>(list: T[], name: string): T | null {
    return list.find((each) => each.name === name) ?? null;
}

/** An animation lasts until its last key. Every list in it is a timeline, in order of time. */
function lastKeyTime(part: unknown): number {
    if (Array.isArray(part)) return Number(part.at(-1)?.time) || 0;
    if (typeof part !== 'object' || part === null) return 0;
    let last = 0;
    for (const inner of Object.values(part)) last = Math.max(last, lastKeyTime(inner));
    return last;
}

export class SkeletonData {
    name = '';
    hash: string;
    version: string;
    x: number;
    y: number;
    width: number;
    height: number;
    fps: number;
    readonly bones: BoneData[] = [];
    readonly slots: SlotData[] = [];
    readonly skins: Skin[] = [];
    readonly events: EventData[] = [];
    readonly animations: Animation[] = [];
    defaultSkin: Skin | null;

    /** Throws if the file names a part that it doesn't have. */
    constructor(file: SpineFile = {}) {
        const header = file.skeleton ?? {};
        this.hash = header.hash ?? '';
        this.version = header.spine ?? '';
        this.x = header.x ?? 0;
        this.y = header.y ?? 0;
        this.width = header.width ?? 0;
        this.height = header.height ?? 0;
        this.fps = header.fps ?? 30;
        for (const bone of file.bones ?? []) this.#addBone(bone);
        for (const { name, bone, attachment } of file.slots ?? []) {
            const slot = new SlotData(this.slots.length, name, this.#boneFor(bone, name));
            slot.attachmentName = attachment ?? null;
            this.slots.push(slot);
        }
        this.#addSkins(file.skins ?? []);
        this.defaultSkin = this.findSkin('default');
        for (const [name, values] of Object.entries(file.events ?? {}))
            this.events.push(new EventData(name, values));
        for (const [name, saved] of Object.entries(file.animations ?? {}))
            this.#addAnimation(name, saved);
    }

    findBone(name: string): BoneData | null {
        return named(this.bones, name);
    }
    findBoneIndex(name: string): number {
        return this.findBone(name)?.index ?? -1;
    }
    findSlot(name: string): SlotData | null {
        return named(this.slots, name);
    }
    findSlotIndex(name: string): number {
        return this.findSlot(name)?.index ?? -1;
    }
    findSkin(name: string): Skin | null {
        return named(this.skins, name);
    }
    findEvent(name: string): EventData | null {
        return named(this.events, name);
    }
    findAnimation(name: string): Animation | null {
        return named(this.animations, name);
    }

    #boneFor(name: string, user: string): BoneData {
        const bone = this.findBone(name);
        if (!bone) throw new Error(`${user} is on the bone ${name}, which is missing`);
        return bone;
    }

    #addBone(saved: SavedBone): void {
        const { name, parent, length = 0 } = saved;
        const above = parent === undefined ? null : this.#boneFor(parent, name);
        const bone = new BoneData(this.bones.length, name, above);
        bone.length = length;
        for (const part of POSE_PARTS) bone[part] = saved[part] ?? bone[part];
        this.bones.push(bone);
    }

    #addSkins(saved: NonNullable<SpineFile['skins']>): void {
        const skins = Array.isArray(saved)
            ? saved
            : Object.entries(saved).map(([name, attachments]) => ({ name, attachments }));
        const slotIndices = new Map(this.slots.map((slot) => [slot.name, slot.index]));
        for (const { name, attachments = {} } of skins) {
            const skin = new Skin(name);
            for (const [slot, inSlot] of Object.entries(attachments)) {
                const index = slotIndices.get(slot);
                if (index === undefined)
                    throw new Error(`the skin ${name} fills the slot ${slot}, which is missing`);
                for (const [key, members] of Object.entries(inSlot))
                    skin.setAttachment(index, key, Object.assign(new Attachment(key), members));
            }
            this.skins.push(skin);
        }
    }

    #addAnimation(name: string, saved: SavedAnimation): void {
        const events = (saved.events ?? []).map((key) => {
            const data = this.findEvent(key.name);
            if (!data) throw new Error(`${name} fires the event ${key.name}, which is missing`);
            return new Event(key.time ?? 0, data, key);
        });
        const timelines = events.length > 0 ? [new EventTimeline(events)] : [];
        this.animations.push(new Animation(name, timelines, lastKeyTime(saved)));
    }
}

const GUESSED_SECONDS = 1;

/** For a file that we can't read. It has whatever is asked for, so that no game waits for ever. */
export class GuessedSkeletonData extends SkeletonData {
    override findAnimation(name: string): Animation | null {
        if (!super.findAnimation(name))
            this.animations.push(new Animation(name, [], GUESSED_SECONDS));
        return super.findAnimation(name);
    }
}
