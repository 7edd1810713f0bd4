// The parts of Spine's JSON that we read. A binary file is read into the same shape.

export interface BonePose {
    x: number;
    y: number;
    rotation: number;
    scaleX: number;
    scaleY: number;
    shearX: number;
    shearY: number;
}

export interface SavedBone extends Partial<BonePose> {
    name: string;
    parent?: string;
    length?: number;
}

export interface SavedSlot {
    name: string;
    bone: string;
    attachment?: string;
}

/** By the slot's name, and then by the attachment's. */
export type SavedAttachments = Record<string, Record<string, { name?: string }>>;

export interface SavedSkin {
    name: string;
    attachments?: SavedAttachments;
}

export interface EventValues {
    int?: number;
    float?: number;
    string?: string;
    audio?: string;
    volume?: number;
    balance?: number;
}

export interface SavedEventKey extends EventValues {
    name: string;
    time?: number;
}

/** Its other members hold timelines, at various depths. */
export interface SavedAnimation {
    events?: SavedEventKey[];
    [timelines: string]: unknown;
}

export interface SavedHeader {
    hash?: string;
    spine?: string;
    x?: number;
    y?: number;
    width?: number;
    height?: number;
    fps?: number;
}

export interface SpineFile {
    skeleton?: SavedHeader;
    bones?: SavedBone[];
    slots?: SavedSlot[];
    /** Before Spine 3.8 they are by name. */
    skins?: SavedSkin[] | Record<string, SavedAttachments>;
    events?: Record<string, EventValues>;
    animations?: Record<string, SavedAnimation>;
}
