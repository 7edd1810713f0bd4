// Text as UTF-8 bytes, and blobs of bytes.

import { later } from '../clock';
import { Event, EventTarget } from './events';

type Bytes = ArrayBuffer | ArrayBufferView;

const REPLACEMENT = '\ufffd';

function bytesOf(source: Bytes): Uint8Array {
    if (!ArrayBuffer.isView(source)) return new Uint8Array(source);
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
}

function joined(pieces: Uint8Array[]): Uint8Array {
    const whole = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
    let at = 0;
    for (const piece of pieces) {
        whole.set(piece, at);
        at += piece.length;
    }
    return whole;
}

export class TextEncoder {
    readonly encoding = 'utf-8';

    encode(text = ''): Uint8Array {
        const bytes: number[] = [];
        for (const character of String(text)) {
            let code = character.codePointAt(0) as number;
            // Half of a surrogate pair has no encoding.
            if (code >= 0xd800 && code <= 0xdfff) code = REPLACEMENT.charCodeAt(0);
            const following =
                Number(code >= 0x80) + Number(code >= 0x800) + Number(code >= 0x10000);
            bytes.push([0, 0xc0, 0xe0, 0xf0][following] | (code >> (6 * following)));
            for (let left = following - 1; left >= 0; left--)
                bytes.push(0x80 | ((code >> (6 * left)) & 0x3f));
        }
        return Uint8Array.from(bytes);
    }

    encodeInto(text: string, out: Uint8Array): { read: number; written: number } {
        const done = { read: 0, written: 0 };
        for (const character of text) {
            const bytes = this.encode(character);
            if (done.written + bytes.length > out.length) break;
            out.set(bytes, done.written);
            done.read += character.length;
            done.written += bytes.length;
        }
        return done;
    }
}

/** How many bytes follow this first one. Negative if no character begins with it. */
function countFollowing(first: number): number {
    if (first < 0x80) return 0;
    if (first < 0xc2 || first > 0xf4) return -1;
    return 1 + Number(first >= 0xe0) + Number(first >= 0xf0);
}

/** After some first bytes the second has a narrower range, so that a character has one encoding. */
const SECOND_BYTES: Record<number, [number, number]> = {
    0xe0: [0xa0, 0xbf],
    0xed: [0x80, 0x9f],
    0xf0: [0x90, 0xbf],
    0xf4: [0x80, 0x8f],
};

function mayFollow(first: number, place: number, byte: number): boolean {
    const [least, most] = (place === 1 && SECOND_BYTES[first]) || [0x80, 0xbf];
    return byte >= least && byte <= most;
}

export class TextDecoder {
    readonly encoding = 'utf-8';
    readonly fatal: boolean;
    /** The start of a character that the last piece of a stream ended in. */
    #unfinished: Uint8Array = new Uint8Array();

    constructor(label = 'utf-8', options?: { fatal?: boolean }) {
        if (!/^utf-?8$/i.test(label))
            throw new RangeError(`TextDecoder: only UTF-8 is simulated, and not '${label}'`);
        this.fatal = Boolean(options?.fatal);
    }

    decode(source: Bytes = new Uint8Array(), options?: { stream?: boolean }): string {
        const bytes = joined([this.#unfinished, bytesOf(source)]);
        const characters: string[] = [];
        let at = 0;
        while (at < bytes.length) {
            const first = bytes[at];
            const following = countFollowing(first);
            let code = following > 0 ? first & (0x3f >> following) : first;
            let length = 1;
            while (length <= following && mayFollow(first, length, bytes[at + length])) {
                code = (code << 6) | (bytes[at + length] & 0x3f);
                length++;
            }
            const isWhole = length === following + 1;
            if (!isWhole && following > 0 && options?.stream && at + length === bytes.length) break;
            if (!isWhole && this.fatal) throw new TypeError('TextDecoder: the data is not UTF-8');
            characters.push(isWhole ? String.fromCodePoint(code) : REPLACEMENT);
            at += length;
        }
        this.#unfinished = bytes.slice(at);
        return characters.join('').replace(/^\ufeff/, '');
    }
}

type BlobPart = Bytes | Blob | string;

const content = Symbol('content');

function bytesOfPart(part: BlobPart): Uint8Array {
    if (part instanceof Blob) return part[content];
    return typeof part === 'object' ? bytesOf(part) : new TextEncoder().encode(part);
}

export class Blob {
    readonly [content]: Uint8Array;
    readonly type: string;

    constructor(parts: BlobPart[] = [], options?: { type?: string }) {
        this[content] = joined(parts.map(bytesOfPart));
        this.type = options?.type ?? '';
    }

    get size(): number {
        return this[content].length;
    }
    slice(start?: number, end?: number, type?: string): Blob {
        return new Blob([this[content].slice(start, end)], { type });
    }
    async text(): Promise<string> {
        return new TextDecoder().decode(this[content]);
    }
    async arrayBuffer(): Promise<ArrayBuffer> {
        return this[content].slice().buffer;
    }
}

export class File extends Blob {
    readonly lastModified = Date.now();

    constructor(
        parts: BlobPart[],
        readonly name: string,
        options?: { type?: string },
    ) {
        super(parts, options);
    }
}

declare function btoa(binary: string): string;

export class FileReader extends EventTarget {
    result: string | ArrayBuffer | null = null;

    readAsText(blob: Blob): void {
        this.#finish(new TextDecoder().decode(blob[content]));
    }
    readAsArrayBuffer(blob: Blob): void {
        this.#finish(blob[content].slice().buffer);
    }
    readAsDataURL(blob: Blob): void {
        const binary = Array.from(blob[content], (byte) => String.fromCharCode(byte)).join('');
        this.#finish(`data:${blob.type || 'application/octet-stream'};base64,${btoa(binary)}`);
    }

    #finish(result: string | ArrayBuffer): void {
        later(() => {
            this.result = result;
            this.dispatchEvent(new Event('load'));
            this.dispatchEvent(new Event('loadend'));
        });
    }
}
