// The binary format of Spine 4.2, which Creator reads from 3.8.6. Flags say which values follow.

import { AttachmentType, COLOR, FLOAT, type SkelBytes, type SkelLayout } from './bytes';

const bit = (flags: number, place: number): boolean => (flags & (1 << place)) !== 0;

/** How many values a key has, by the number of its kind of timeline. Zero has no curves. */
const SLOT_CHANNELS = [0, 4, 3, 7, 6, 1];
const BONE_CHANNELS = [1, 2, 1, 1, 2, 1, 1, 2, 1, 1, 0];
const PATH_CHANNELS = [1, 1, 3];
const PHYSICS_CHANNELS = [1, 1, 1, 1, 1, 1, 1, 1, 0];
const TRANSFORM_CHANNELS = 6;

function constraints(input: SkelBytes): void {
    const each = (skipRest: () => void): void =>
        input.each(() => {
            input.string();
            input.number();
            skipRest();
        });
    const flagsAfterBones = (): number => {
        input.skipNumbers();
        input.number();
        return input.byte();
    };
    const ik = (): void => {
        const flags = flagsAfterBones();
        if (bit(flags, 5) && bit(flags, 6)) input.skip(FLOAT);
        if (bit(flags, 7)) input.skip(FLOAT);
    };
    const transform = (): void => {
        input.skipFlagged(flagsAfterBones() & 0b1111_1000);
        input.skipFlagged(input.byte() & 0b0111_1111);
    };
    const path = (): void => {
        input.byte();
        input.skipFlagged(flagsAfterBones() & 0b1000_0000);
        input.skip(5 * FLOAT);
    };
    const physics = (): void => {
        input.number();
        input.skipFlagged(input.byte() & 0b1111_1110);
        input.skip(1 + 5 * FLOAT);
        input.skipFlagged(input.byte() & 0b1000_0000);
    };
    for (const skipRest of [ik, transform, path, physics]) each(skipRest);
}

function skipShape(input: SkelBytes, isWeighted: boolean): number {
    const count = input.number();
    input.skipVertices(count, isWeighted);
    return count;
}

function skipDrawn(input: SkelBytes, type: number, flags: number): void {
    // A path, a colour and a sequence of images.
    if (bit(flags, 4)) input.sharedString();
    if (bit(flags, 5)) input.skip(COLOR);
    if (bit(flags, 6)) input.skipNumbers(4);
    if (type === AttachmentType.Region) return void input.skip((bit(flags, 7) ? 7 : 6) * FLOAT);
    if (type === AttachmentType.Mesh) {
        const hull = input.number();
        const vertices = skipShape(input, bit(flags, 7));
        const triangles = 2 * vertices - hull - 2;
        input.skip(vertices * 2 * FLOAT);
        input.skipNumbers(triangles * 3);
        if (input.hasEditorData) input.skipNumbers();
    } else {
        input.skipNumbers(2);
    }
    input.skipEditorData(2 * FLOAT);
}

function skipUndrawn(input: SkelBytes, type: number, flags: number): void {
    if (type === AttachmentType.Path) {
        const curves = Math.floor(skipShape(input, bit(flags, 6)) / 3);
        input.skip(curves * FLOAT);
    } else if (type === AttachmentType.Point) {
        input.skip(3 * FLOAT);
    } else {
        if (type === AttachmentType.Clipping) input.number();
        skipShape(input, bit(flags, 4));
    }
    input.skipEditorData(COLOR);
}

function attachment(input: SkelBytes): string | undefined {
    const flags = input.byte();
    const type = flags & 0b111;
    const name = bit(flags, 3) ? input.sharedString() : undefined;
    const { Region, Mesh, LinkedMesh } = AttachmentType;
    if ([Region, Mesh, LinkedMesh].includes(type)) skipDrawn(input, type, flags);
    else skipUndrawn(input, type, flags);
    return name;
}

function timelines(input: SkelBytes, key: (time: number) => void): void {
    /** The number of keys is followed by that of curves, which we have no use for. */
    const keys = (read: (isFirst: boolean) => void): void => {
        const count = input.number();
        input.number();
        for (let index = 0; index < count; index++) read(index === 0);
    };
    const curved = (channels: number, size: number): void =>
        keys((isFirst) => {
            key(input.float());
            input.skip(channels * size);
            if (!isFirst) input.skipCurve(channels);
        });
    const stepped = (skipValue: () => void): void =>
        input.each(() => {
            key(input.float());
            skipValue();
        });
    const byKind = (kinds: number[], size: number, skipSteppedValue = (): void => {}): void =>
        input.eachNumbered(() =>
            input.each(() => {
                const channels =
                    kinds[input.byte()] ?? input.fail('there is no such kind of timeline');
                if (channels > 0) curved(channels, size);
                else stepped(skipSteppedValue);
            }),
        );
    const ikKey = (isFirst: boolean): void => {
        const flags = input.byte();
        key(input.float());
        if (bit(flags, 0) && bit(flags, 1)) input.skip(FLOAT);
        if (bit(flags, 2)) input.skip(FLOAT);
        if (!isFirst && !bit(flags, 6) && bit(flags, 7)) input.skip(2 * 4 * FLOAT);
    };
    const deformationOrSequence = (): void => {
        if (input.byte() !== 0) return stepped(() => input.skip(2 * FLOAT));
        keys((isFirst) => {
            key(input.float());
            if (!isFirst) input.skipCurve(1);
            input.skipDeformation();
        });
    };
    // The count of all timelines.
    input.number();
    byKind(SLOT_CHANNELS, 1, () => input.sharedString());
    byKind(BONE_CHANNELS, FLOAT, () => input.byte());
    input.eachNumbered(() => keys(ikKey));
    input.eachNumbered(() => curved(TRANSFORM_CHANNELS, FLOAT));
    byKind(PATH_CHANNELS, FLOAT);
    byKind(PHYSICS_CHANNELS, FLOAT);
    // These are by skin, slot and attachment.
    input.eachNumbered(() => input.eachNumbered(() => input.eachNumbered(deformationOrSequence)));
}

export const LAYOUT_4_2: SkelLayout = {
    afterSize: (input) => input.skip(FLOAT),
    slotEditorData: (input) => input.byte(),
    constraints,
    attachment,
    timelines,
    eventName: (input) => input.string(),
    eventKeyString: (input) => input.string(),

    boneEditorData(input) {
        input.skip(COLOR);
        input.string();
        input.byte();
    },

    skinHead(input) {
        const name = input.string();
        input.skipEditorData(COLOR);
        // Its bones, and four kinds of constraint.
        for (let list = 0; list < 5; list++) input.skipNumbers();
        return name;
    },
};
