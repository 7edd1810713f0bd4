// What an armature tells its listeners.

import type { Armature } from './armature';
import type { Bone, Slot } from './bones';
import type { UserData } from './data';
import type { AnimationState } from './state';

export class EventObject {
    static readonly START = 'start';
    static readonly LOOP_COMPLETE = 'loopComplete';
    static readonly COMPLETE = 'complete';
    static readonly FADE_IN = 'fadeIn';
    static readonly FADE_IN_COMPLETE = 'fadeInComplete';
    static readonly FADE_OUT = 'fadeOut';
    static readonly FADE_OUT_COMPLETE = 'fadeOutComplete';
    static readonly FRAME_EVENT = 'frameEvent';
    static readonly SOUND_EVENT = 'soundEvent';

    /** These are set for the events of keys. */
    name = '';
    time = 0;
    bone: Bone | null = null;
    slot: Slot | null = null;
    data: UserData | null = null;

    constructor(
        readonly type: string,
        readonly armature: Armature,
        readonly animationState: AnimationState,
    ) {}
}
