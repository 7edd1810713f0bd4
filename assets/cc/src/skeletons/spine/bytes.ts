// The values that a .skel file is made of.

import { decodeUtf8 } from '../text';

export const FLOAT = 4;
export const COLOR = 4;

export class SkelBytes {
    at = 0;
    /** The strings that the file refers to by number. */
    shared: string[] = [];
    /** Whether the file has what only Spine's editor needs. */
    hasEditorData = false;
    #view: DataView;

    constructor(readonly bytes: Uint8Array) {
        this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    }

    fail(cause: string): never {
        throw new Error(`at byte ${this.at}, ${cause}`);
    }

    /** Gives the offset of the first byte that it passes. */
    skip(count: number): number {
        if (count < 0 || this.at + count > this.bytes.length) this.fail('the file ends too soon');
        this.at += count;
        return this.at - count;
    }

    byte(): number {
        return this.bytes[this.skip(1)];
    }
    float(): number {
        return this.#view.getFloat32(this.skip(FLOAT));
    }

    /** Seven bits a byte, lowest first. The top bit says that more follow. */
    number(): number {
        let value = 0;
        for (let shift = 0; shift < 32; shift += 7) {
            const byte = this.byte();
            value |= (byte & 0x7f) << shift;
            if (byte < 0x80) break;
        }
        return value >>> 0;
    }

    /** The lowest bit is the sign. */
    signed(): number {
        const folded = this.number();
        return folded % 2 === 0 ? folded / 2 : -(folded + 1) / 2;
    }

    /** Its length is stored plus one, and zero is no string. */
    string(): string | undefined {
        const stored = this.number();
        if (stored === 0) return undefined;
        return decodeUtf8(this.bytes.subarray(this.skip(stored - 1), this.at));
    }

    sharedString(): string | undefined {
        return this.shared[this.number() - 1];
    }

    /** The member of a list that the next number picks. */
    oneOf<T>(list: T[], what: string): T {
        return list[this.number()] ?? this.fail(`there is no such ${what}`);
    }

    /** A count, and then that many things. */
    each(read: (index: number) => void): void {
        const count = this.number();
        if (count > this.bytes.length - this.at) this.fail('a list is longer than the file');
        for (let index = 0; index < count; index++) read(index);
    }

    /** A list in which each thing follows the number of what it belongs to. */
    eachNumbered(read: () => void): void {
        this.each(() => {
            this.number();
            read();
        });
    }

    skipNumbers(count = this.number()): void {
        for (let passed = 0; passed < count; passed++) this.number();
    }

    /** Passes a float for each of the flags that is set. */
    skipFlagged(flags: number): void {
        for (let rest = flags; rest > 0; rest >>= 1) this.skip((rest & 1) * FLOAT);
    }

    skipEditorData(count: number): void {
        if (this.hasEditorData) this.skip(count);
    }

    /** A weighted vertex has a place and a weight for each of its bones. */
    skipVertices(count: number, areWeighted: boolean): void {
        if (!areWeighted) return void this.skip(count * 2 * FLOAT);
        for (let vertex = 0; vertex < count; vertex++)
            this.eachNumbered(() => this.skip(3 * FLOAT));
    }

    /** The offsets of a key that deforms a mesh. */
    skipDeformation(): void {
        const count = this.number();
        if (count > 0) this.number();
        this.skip(count * FLOAT);
    }

    skipCurve(channels: number): void {
        const BEZIER = 2;
        if (this.byte() === BEZIER) this.skip(channels * 4 * FLOAT);
    }
}

export const AttachmentType = {
    Region: 0,
    BoundingBox: 1,
    Mesh: 2,
    LinkedMesh: 3,
    Path: 4,
    Point: 5,
    Clipping: 6,
};

/** How one version of Spine lays out the parts that differ. Most of them we only step over. */
export interface SkelLayout {
    afterSize(input: SkelBytes): void;
    boneEditorData(input: SkelBytes): void;
    slotEditorData(input: SkelBytes): void;
    constraints(input: SkelBytes): void;
    /** Gives its name, and passes its bones and constraints. */
    skinHead(input: SkelBytes): string | undefined;
    /** Gives its name, if it has one of its own. */
    attachment(input: SkelBytes): string | undefined;
    eventName(input: SkelBytes): string | undefined;
    eventKeyString(input: SkelBytes): string | undefined;
    /** All of an animation before its draw order. It tells `key` of the times. */
    timelines(input: SkelBytes, key: (time: number) => void): void;
}
