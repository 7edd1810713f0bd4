// The parts of DragonBones' JSON that we read, from version 4.5 to 5.6.

export interface SavedTransform {
    x?: number;
    y?: number;
    rotate?: number;
    skew?: number;
    skX?: number;
    skY?: number;
    scX?: number;
    scY?: number;
}

export interface SavedAction {
    type?: number | string;
    name?: string;
    gotoAndPlay?: string;
    bone?: string;
    slot?: string;
    ints?: number[];
    floats?: number[];
    strings?: string[];
}

export type SavedActions = string | SavedAction[];

export interface SavedFrame {
    /** In frames. */
    duration?: number;
    event?: SavedActions;
    events?: SavedActions;
    sound?: SavedActions;
    action?: SavedActions;
    actions?: SavedActions;
}

export interface SavedTimeline {
    name?: string;
    frame?: SavedFrame[];
    displayFrame?: SavedFrame[];
}

export interface SavedAnimation {
    name?: string;
    /** In frames. */
    duration?: number;
    playTimes?: number;
    fadeInTime?: number;
    scale?: number;
    frame?: SavedFrame[];
    bone?: SavedTimeline[];
    slot?: SavedTimeline[];
}

export interface SavedDisplay {
    type?: string | number;
    name?: string;
    path?: string;
    actions?: SavedActions;
}

export interface SavedArmature {
    name?: string;
    frameRate?: number;
    aabb?: { x?: number; y?: number; width?: number; height?: number };
    bone?: { name: string; parent?: string; length?: number; transform?: SavedTransform }[];
    slot?: { name: string; parent?: string; displayIndex?: number }[];
    skin?: { name?: string; slot?: { name: string; display?: (SavedDisplay | null)[] }[] }[];
    animation?: SavedAnimation[];
    defaultActions?: SavedActions;
    actions?: SavedActions;
}

export interface DragonBonesFile {
    name?: string;
    version?: string;
    frameRate?: number;
    armature?: SavedArmature[];
}
