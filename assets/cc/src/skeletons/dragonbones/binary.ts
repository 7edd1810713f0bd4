// Reads a .dbbin file: JSON without the timelines, and then arrays of numbers that hold them.

import { decodeUtf8 } from '../text';
import type { DragonBonesFile, SavedAction, SavedAnimation, SavedFrame } from './file';

const HEADER_LENGTH_AT = 8;
const HEADER_AT = 12;
/** Places in the header's `offset`, which has a start and a length for each array. */
const FRAME_ARRAY = 8;
const TIMELINE_ARRAY = 10;
/** Places in a timeline. */
const KEY_COUNT = 2;
const FIRST_KEY = 5;

interface BinaryAnimation extends SavedAnimation {
    /** Where its timeline of actions is, in the array of timelines. */
    action?: number;
    /** Where its integers, its floats and its frames begin. */
    offset: [number, number, number];
}

/** Gives what the JSON of the same file has, but for the timelines of bones and slots. */
export function readDbbin(bytes: Uint8Array): DragonBonesFile {
    if (bytes.length < HEADER_AT || decodeUtf8(bytes.subarray(0, 4)) !== 'DBDT')
        throw new Error('it does not begin with DBDT');
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const arraysAt = HEADER_AT + view.getUint32(HEADER_LENGTH_AT, true);
    const header = decodeUtf8(bytes.subarray(HEADER_AT, arraysAt));
    const file: DragonBonesFile & { offset: number[] } = JSON.parse(header);

    const read = (array: number, index: number): number => {
        const at = arraysAt + file.offset[array] + 2 * index;
        if (!(at + 2 <= bytes.length)) throw new Error(`at byte ${at}, the file ends too soon`);
        return view.getUint16(at, true);
    };
    const framesOf = (
        animation: BinaryAnimation,
        timeline: number,
        all: SavedAction[],
    ): SavedFrame[] => {
        const frames: SavedFrame[] = [{ duration: 0 }];
        let reached = 0;
        for (let key = 0; key < read(TIMELINE_ARRAY, timeline + KEY_COUNT); key++) {
            // A key is its frame, a count, and that many numbers of the armature's actions.
            const at = animation.offset[2] + read(TIMELINE_ARRAY, timeline + FIRST_KEY + key);
            const start = read(FRAME_ARRAY, at);
            const length = read(FRAME_ARRAY, at + 1);
            const actions = Array.from(
                { length },
                (_, nth) => all[read(FRAME_ARRAY, at + 2 + nth)],
            );
            frames[key].duration = start - reached;
            frames.push({ actions });
            reached = start;
        }
        return frames;
    };

    for (const armature of file.armature ?? []) {
        const actions = Array.isArray(armature.actions) ? armature.actions : [];
        for (const animation of (armature.animation ?? []) as BinaryAnimation[]) {
            animation.bone = [];
            animation.slot = [];
            if (animation.action !== undefined)
                animation.frame = framesOf(animation, animation.action, actions);
        }
    }
    return file;
}
