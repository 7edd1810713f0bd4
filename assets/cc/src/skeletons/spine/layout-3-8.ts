// The binary format of Spine 3.8, which every Creator 3 reads.

import { AttachmentType, COLOR, FLOAT, type SkelBytes, type SkelLayout } from './bytes';

const SHORT = 2;

/** The bytes of a key's values, by the number of its kind of timeline. */
const SLOT_VALUES = [0, COLOR, 2 * COLOR];
const BONE_VALUES = [FLOAT, 2 * FLOAT, 2 * FLOAT, 2 * FLOAT];
const PATH_VALUES = [FLOAT, FLOAT, 2 * FLOAT];
const IK_VALUES = 2 * FLOAT + 3;
const TRANSFORM_VALUES = 4 * FLOAT;

/** Every constraint begins with its name, order, a flag, its bones and its target. */
function skipConstraints(input: SkelBytes, skipRest: () => void): void {
    input.each(() => {
        input.string();
        input.number();
        input.byte();
        input.skipNumbers();
        input.number();
        skipRest();
    });
}

function skipShape(input: SkelBytes, count = input.number()): number {
    input.skipVertices(count, input.byte() !== 0);
    return count;
}

function skipMesh(input: SkelBytes): void {
    input.sharedString();
    input.skip(COLOR);
    const vertices = input.number();
    input.skip(vertices * 2 * FLOAT);
    input.skip(input.number() * SHORT);
    skipShape(input, vertices);
    input.number();
    if (input.hasEditorData) input.skip(input.number() * SHORT + 2 * FLOAT);
}

function attachment(input: SkelBytes): string | undefined {
    const name = input.sharedString();
    const type = input.byte();
    if (type === AttachmentType.Region) {
        input.sharedString();
        input.skip(7 * FLOAT + COLOR);
    } else if (type === AttachmentType.Mesh) {
        skipMesh(input);
    } else if (type === AttachmentType.LinkedMesh) {
        input.sharedString();
        input.skip(COLOR);
        input.skipNumbers(2);
        input.byte();
        input.skipEditorData(2 * FLOAT);
    } else {
        skipUndrawn(input, type);
        input.skipEditorData(COLOR);
    }
    return name;
}

function skipUndrawn(input: SkelBytes, type: number): void {
    if (type === AttachmentType.BoundingBox) {
        skipShape(input);
    } else if (type === AttachmentType.Path) {
        input.skip(2);
        const curves = Math.floor(skipShape(input) / 3);
        input.skip(curves * FLOAT);
    } else if (type === AttachmentType.Point) {
        input.skip(3 * FLOAT);
    } else if (type === AttachmentType.Clipping) {
        input.number();
        skipShape(input);
    } else {
        input.fail(`there is no attachment of type ${type}`);
    }
}

function timelines(input: SkelBytes, key: (time: number) => void): void {
    const curved = (skipValues: () => void): void => {
        const count = input.number();
        for (let left = count; left > 0; left--) {
            key(input.float());
            skipValues();
            if (left > 1) input.skipCurve(1);
        }
    };
    const ofKind = (sizes: number[]): void => {
        const size = sizes[input.byte()] ?? input.fail('there is no such kind of timeline');
        if (size > 0) return curved(() => input.skip(size));
        // Keys that switch attachments have no curves.
        input.each(() => {
            key(input.float());
            input.sharedString();
        });
    };
    input.eachNumbered(() => input.each(() => ofKind(SLOT_VALUES)));
    input.eachNumbered(() => input.each(() => ofKind(BONE_VALUES)));
    input.eachNumbered(() => curved(() => input.skip(IK_VALUES)));
    input.eachNumbered(() => curved(() => input.skip(TRANSFORM_VALUES)));
    input.eachNumbered(() => input.each(() => ofKind(PATH_VALUES)));
    // Deformations are by skin, slot and attachment.
    const deformation = (): void => curved(() => input.skipDeformation());
    input.eachNumbered(() => input.eachNumbered(() => input.eachNumbered(deformation)));
}

export const LAYOUT_3_8: SkelLayout = {
    afterSize() {},
    boneEditorData: (input) => input.skip(COLOR),
    slotEditorData() {},
    attachment,
    timelines,
    eventName: (input) => input.sharedString(),
    eventKeyString: (input) => (input.byte() ? input.string() : undefined),

    constraints(input) {
        const ik = (): number => input.skip(2 * FLOAT + 4);
        const transform = (): number => input.skip(2 + 10 * FLOAT);
        const path = (): void => {
            input.skipNumbers(3);
            input.skip(5 * FLOAT);
        };
        for (const skipRest of [ik, transform, path]) skipConstraints(input, skipRest);
    },

    skinHead(input) {
        const name = input.sharedString();
        // Its bones, and three kinds of constraint.
        for (let list = 0; list < 4; list++) input.skipNumbers();
        return name;
    },
};
