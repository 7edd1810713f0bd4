// The numbers of a frame. All that is plentiful travels as rows, since JSON costs ten times as much.
//
// A row is its tag, its key, its length and its values. `src/attach/rows.rs` names the values.

export enum Tag {
    Pose,
    Body,
    Fixture,
    Tree,
    Contact,
    Joint,
    Outline,
    Overlap,
    Callback,
    Handler,
    Note,
}

const HEADER = 3;
/** Room is made once for each row, since a check for each number would cost more than writing it. */
const USUAL_MOST_VALUES = 64;
/** In the place of a length: what had this key is gone. */
const GONE = -1;

/** Buffers that have been sent. A new one costs more to get than to fill. */
const spareBuffers: ArrayBuffer[] = [];
const MOST_SPARE_BUFFERS = 8;

export function recycle(buffer: ArrayBuffer): void {
    if (spareBuffers.length < MOST_SPARE_BUFFERS) spareBuffers.push(buffer);
}

export class Rows {
    numbers = new Float64Array(4096);
    length = 0;
    /** Where the values of the row that is being written begin. */
    start = 0;

    /** A row that may be longer than usual says how many values it has. */
    begin(tag: Tag, key: number, mostValues = USUAL_MOST_VALUES): void {
        const needed = this.length + HEADER + mostValues;
        if (needed > this.numbers.length) {
            const larger = new Float64Array(2 * needed);
            larger.set(this.numbers);
            this.numbers = larger;
        }
        this.put(tag);
        this.put(key);
        this.put(0);
        this.start = this.length;
    }

    put(value: number): void {
        this.numbers[this.length++] = value;
    }

    putAll(values: number[], count: number): void {
        const { numbers, length } = this;
        for (let index = 0; index < count; index++) numbers[length + index] = values[index];
        this.length += count;
    }

    putPoint(point: { x: number; y: number }): void {
        this.put(point.x);
        this.put(point.y);
    }

    end(): void {
        this.numbers[this.start - 1] = this.length - this.start;
    }

    /** Takes back the row that is being written. */
    cancel(): void {
        this.length = this.start - HEADER;
    }

    /** Gives up what has been written, and begins afresh. */
    take(): Float64Array<ArrayBuffer> {
        const taken = this.numbers.subarray(0, this.length);
        this.numbers = new Float64Array(
            spareBuffers.pop() ?? new ArrayBuffer(this.numbers.byteLength),
        );
        this.length = 0;
        return taken;
    }

    putGone(tag: Tag, key: number): void {
        this.begin(tag, key);
        this.numbers[this.start - 1] = GONE;
    }
}

interface SentRow {
    values: number[];
    /** The last round in which it was there. */
    round: number;
}

/** Rows of one tag that hold from frame to frame. Only those that have changed are sent. */
export class Table {
    private readonly tag: Tag;
    private readonly rows: Rows;
    private readonly sent = new Map<number, SentRow>();
    private round = 0;
    private writtenInRound = 0;
    private key = 0;

    constructor(tag: Tag, rows: Rows) {
        this.tag = tag;
        this.rows = rows;
    }

    has(key: number): boolean {
        return this.sent.has(key);
    }

    isInThisRound(key: number): boolean {
        return this.sent.get(key)?.round === this.round;
    }

    begin(key: number, mostValues?: number): void {
        this.key = key;
        this.rows.begin(this.tag, key, mostValues);
    }

    end(): void {
        const { numbers, start } = this.rows;
        const count = this.rows.length - start;
        let sent = this.sent.get(this.key);
        if (!sent) {
            sent = { values: [], round: 0 };
            this.sent.set(this.key, sent);
        }
        sent.round = this.round;
        this.writtenInRound++;

        const values = sent.values;
        let hasChanged = values.length !== count;
        if (values.length > count) values.length = count;
        for (let index = 0; index < count; index++) {
            if (values[index] !== numbers[start + index]) {
                values[index] = numbers[start + index];
                hasChanged = true;
            }
        }
        if (hasChanged) this.rows.end();
        else this.rows.cancel();
    }

    /** Whatever was not written since the last call is gone. */
    endRound(): void {
        if (this.writtenInRound !== this.sent.size) {
            for (const [key, sent] of this.sent) {
                if (sent.round === this.round) continue;
                this.sent.delete(key);
                this.rows.putGone(this.tag, key);
            }
        }
        this.round++;
        this.writtenInRound = 0;
    }
}

/** A number for each of the engine's objects, counting up from 1 as they are met. */
export class Keys {
    private readonly known = new WeakMap<object, number>();
    private last = 0;

    has(thing: object): boolean {
        return this.known.has(thing);
    }

    of(thing: object): number {
        const known = this.known.get(thing);
        if (known !== undefined) return known;
        this.known.set(thing, ++this.last);
        return this.last;
    }
}
