// Reads a .skel file. It has no index, so everything before the events must be stepped over.

import { COLOR, SkelBytes, type SkelLayout } from './bytes';
import type {
    EventValues,
    SavedAnimation,
    SavedAttachments,
    SavedBone,
    SavedEventKey,
    SavedHeader,
    SavedSkin,
    SavedSlot,
    SpineFile,
} from './file';
import { LAYOUT_3_8 } from './layout-3-8';
import { LAYOUT_4_2 } from './layout-4-2';

const LAYOUTS: Record<string, SkelLayout> = { '3.8': LAYOUT_3_8, '4.2': LAYOUT_4_2 };
const HASH_BYTES_FROM_4 = 8;

/** The version follows a hash, which is a string before Spine 4 and a number from then on. */
function readVersion(input: SkelBytes): string {
    const afterNumber = input.bytes.subarray(HASH_BYTES_FROM_4 + 1, HASH_BYTES_FROM_4 + 4);
    if (/^[4-9]\.\d$/.test(String.fromCharCode(...afterNumber))) input.skip(HASH_BYTES_FROM_4);
    else input.string();
    return input.string() ?? '';
}

function readHeader(input: SkelBytes, layout: SkelLayout): SavedHeader {
    const header: SavedHeader = {
        x: input.float(),
        y: input.float(),
        width: input.float(),
        height: input.float(),
    };
    layout.afterSize(input);
    input.hasEditorData = input.byte() !== 0;
    if (input.hasEditorData) {
        header.fps = input.float();
        // The folders of images and of sounds.
        input.string();
        input.string();
    }
    input.each(() => input.shared.push(input.string() ?? ''));
    return header;
}

function readBones(input: SkelBytes, layout: SkelLayout): SavedBone[] {
    const bones: SavedBone[] = [];
    input.each((index) => {
        bones.push({
            name: input.string() ?? '',
            parent: index === 0 ? undefined : input.oneOf(bones, 'bone').name,
            rotation: input.float(),
            x: input.float(),
            y: input.float(),
            scaleX: input.float(),
            scaleY: input.float(),
            shearX: input.float(),
            shearY: input.float(),
            length: input.float(),
        });
        // What it inherits, and whether it needs a skin.
        input.skip(2);
        if (input.hasEditorData) layout.boneEditorData(input);
    });
    return bones;
}

function readSlots(input: SkelBytes, layout: SkelLayout, bones: SavedBone[]): SavedSlot[] {
    const slots: SavedSlot[] = [];
    input.each(() => {
        const name = input.string() ?? '';
        const bone = input.oneOf(bones, 'bone').name;
        input.skip(2 * COLOR);
        slots.push({ name, bone, attachment: input.sharedString() });
        // How it blends.
        input.number();
        if (input.hasEditorData) layout.slotEditorData(input);
    });
    return slots;
}

function readSkins(input: SkelBytes, layout: SkelLayout, slots: SavedSlot[]): SavedSkin[] {
    const readAttachments = (): SavedAttachments => {
        const bySlot: SavedAttachments = {};
        input.each(() => {
            const slot = input.oneOf(slots, 'slot').name;
            bySlot[slot] = {};
            input.each(() => {
                const key = input.sharedString() ?? '';
                bySlot[slot][key] = { name: layout.attachment(input) ?? key };
            });
        });
        return bySlot;
    };
    const skins: SavedSkin[] = [];
    const attachments = readAttachments();
    if (Object.keys(attachments).length > 0) skins.push({ name: 'default', attachments });
    input.each(() =>
        skins.push({ name: layout.skinHead(input) ?? '', attachments: readAttachments() }),
    );
    return skins;
}

function readSound(input: SkelBytes, audio: string | undefined): EventValues {
    return audio ? { audio, volume: input.float(), balance: input.float() } : {};
}

function readEvents(input: SkelBytes, layout: SkelLayout): SavedEventKey[] {
    const events: SavedEventKey[] = [];
    input.each(() =>
        events.push({
            name: layout.eventName(input) ?? '',
            int: input.signed(),
            float: input.float(),
            string: input.string(),
            ...readSound(input, input.string()),
        }),
    );
    return events;
}

function readAnimation(
    input: SkelBytes,
    layout: SkelLayout,
    kinds: SavedEventKey[],
): SavedAnimation {
    const last = { time: 0 };
    const key = (time: number): void => {
        if (time > last.time) last.time = time;
    };
    layout.timelines(input, key);
    // The draw order.
    input.each(() => {
        key(input.float());
        input.skipNumbers(input.number() * 2);
    });
    const events: SavedEventKey[] = [];
    input.each(() => {
        const time = input.float();
        const { name, audio } = input.oneOf(kinds, 'event');
        events.push({
            time,
            name,
            int: input.signed(),
            float: input.float(),
            string: layout.eventKeyString(input),
            ...readSound(input, audio),
        });
    });
    return { events, lastKey: [last] };
}

/** Throws, with the place and the cause, if the file is damaged or of another version. */
export function readSkel(bytes: Uint8Array): SpineFile {
    const input = new SkelBytes(bytes);
    const spine = readVersion(input);
    const layout = LAYOUTS[spine.slice(0, 3)];
    if (!layout) throw new Error('it is not a binary file of Spine 3.8 or 4.2');
    const skeleton = { spine, ...readHeader(input, layout) };
    const bones = readBones(input, layout);
    const slots = readSlots(input, layout, bones);
    layout.constraints(input);
    const skins = readSkins(input, layout, slots);
    const kinds = readEvents(input, layout);
    const animations: Record<string, SavedAnimation> = {};
    input.each(() => {
        const name = input.string() ?? '';
        animations[name] = readAnimation(input, layout, kinds);
    });
    const events = Object.fromEntries(kinds.map((kind) => [kind.name, kind]));
    return { skeleton, bones, slots, skins, events, animations };
}
