// A colour of four bytes. Nothing is drawn with it, but games keep state in colours.

import { clamp01, equals, lerp, repeat } from './scalar';
import { type IColorLike as Like, type IVec4Like, ValueType } from './value-type';
import { Vec4 } from './vec4';

const CHANNELS = ['r', 'g', 'b', 'a'] as const;
type Channel = (typeof CHANNELS)[number];
type Numbers = { [at: number]: number };

const FULL = 255;

function put<Out extends Like>(out: Out, value: (channel: Channel, at: number) => number): Out {
    for (let at = 0; at < CHANNELS.length; at++) out[CHANNELS[at]] = value(CHANNELS[at], at);
    return out;
}

/** As 0xrrggbbaa. Text may have one digit a channel, and either form may leave the alpha out. */
function packed(hex: string | number): number {
    if (typeof hex === 'number') return hex <= 0xffffff ? hex * 256 + FULL : hex;
    const given = hex.replace('#', '');
    const digits = given.length <= 4 ? given.replace(/./g, '$&$&') : given;
    return Number(`0x${digits.padEnd(8, 'f')}`);
}

/** The class has no name yet while its constants are made. */
const named = (type: typeof Color, r: number, g: number, b: number, a = FULL): Color =>
    Object.freeze(new type(r, g, b, a));

export class Color extends ValueType {
    static readonly WHITE = named(this, 255, 255, 255);
    static readonly GRAY = named(this, 127, 127, 127);
    static readonly BLACK = named(this, 0, 0, 0);
    static readonly TRANSPARENT = named(this, 0, 0, 0, 0);
    static readonly RED = named(this, 255, 0, 0);
    static readonly GREEN = named(this, 0, 255, 0);
    static readonly BLUE = named(this, 0, 0, 255);
    static readonly CYAN = named(this, 0, 255, 255);
    static readonly MAGENTA = named(this, 255, 0, 255);
    static readonly YELLOW = named(this, 255, 255, 0);

    /** It rounds and clamps whatever a channel is set to, which a fade that counts down relies on. */
    readonly _data = new Uint8ClampedArray(4);

    constructor(r?: number | string | Like, g?: number, b?: number, a?: number) {
        super();
        if (typeof r === 'string') this.fromHEX(r);
        else this.set(r, g, b, a);
    }

    static clone(from: Like): Color {
        return new Color(from);
    }
    static copy<Out extends Like>(out: Out, from: Like): Out {
        return put(out, (key) => from[key]);
    }
    static set<Out extends Like>(out: Out, r: number, g: number, b: number, a: number): Out {
        return Color.copy(out, { r, g, b, a });
    }
    static add<Out extends Like>(out: Out, x: Like, y: Like): Out {
        return put(out, (key) => x[key] + y[key]);
    }
    static subtract<Out extends Like>(out: Out, x: Like, y: Like): Out {
        return put(out, (key) => x[key] - y[key]);
    }
    static multiply<Out extends Like>(out: Out, x: Like, y: Like): Out {
        return put(out, (key) => x[key] * y[key]);
    }
    static divide<Out extends Like>(out: Out, x: Like, y: Like): Out {
        return put(out, (key) => x[key] / y[key]);
    }
    static scale<Out extends Like>(out: Out, x: Like, by: number): Out {
        return put(out, (key) => x[key] * by);
    }
    static lerp<Out extends Like>(out: Out, x: Like, y: Like, t: number): Out {
        return put(out, (key) => lerp(x[key], y[key], t));
    }
    static strictEquals(x: Like, y: Like): boolean {
        return CHANNELS.every((key) => x[key] === y[key]);
    }
    static equals(x: Like, y: Like, within?: number): boolean {
        return CHANNELS.every((key) => equals(x[key], y[key], within));
    }

    static fromHEX<Out extends Like>(out: Out, hex: string | number): Out {
        const bytes = packed(hex);
        return put(out, (_, at) => (bytes >>> (24 - 8 * at)) & FULL);
    }
    /** For channels from 0 to 1. */
    static hex({ r, g, b, a }: Like): number {
        return Color.toUint32({ r: a * FULL, g: b * FULL, b: g * FULL, a: r * FULL });
    }
    /** Red is the lowest byte. */
    static fromUint32<Out extends Like>(out: Out, bytes: number): Out {
        return put(out, (_, at) => (bytes >>> (8 * at)) & FULL);
    }
    static toUint32(from: Like): number {
        return CHANNELS.reduce((bytes, key, at) => bytes | (from[key] << (8 * at)), 0) >>> 0;
    }
    static toVec4(from: Color, out = new Vec4()): Vec4 {
        return out.set(from);
    }
    static fromVec4(from: IVec4Like, out = new Color()): Color {
        return Vec4.copy(out, from);
    }
    static fromArray<Out extends Like>(from: Numbers, out: Out, offset = 0): Out {
        return put(out, (_, at) => from[offset + at] * FULL);
    }
    static toArray<Out extends Numbers>(out: Out, from: Like, offset = 0): Out {
        const full = from instanceof Color || from.a > 1 ? FULL : 1;
        for (const [at, key] of CHANNELS.entries()) out[offset + at] = from[key] / full;
        return out;
    }

    declare r: number;
    declare g: number;
    declare b: number;
    declare a: number;
    /** The same channels, from 0 to 1. */
    declare x: number;
    declare y: number;
    declare z: number;
    declare w: number;

    static {
        const expose = (name: string, at: number, unit: number): void => {
            Object.defineProperty(this.prototype, name, {
                get(this: Color) {
                    return this._data[at] / unit;
                },
                set(this: Color, value: number) {
                    this._data[at] = value * unit;
                },
                configurable: true,
            });
        };
        for (const [at, name] of CHANNELS.entries()) expose(name, at, 1);
        for (const [at, name] of ['x', 'y', 'z', 'w'].entries()) expose(name, at, FULL);
    }

    get _val(): number {
        return Color.toUint32(this);
    }
    set _val(bytes: number) {
        Color.fromUint32(this, bytes);
    }

    set(r?: number | Partial<Like>, g?: number, b?: number, a?: number): this {
        if (typeof r === 'object' && r) return this.set(r.r, r.g, r.b, r.a);
        this._data.set([r ?? 0, g ?? 0, b ?? 0, a ?? FULL]);
        return this;
    }

    clone(): Color {
        return new Color(this);
    }
    equals(other: Like | null): boolean {
        return !!other && Color.strictEquals(this, other);
    }
    lerp(to: Like, t: number): this {
        return Color.lerp(this, this, to, t);
    }
    multiply(other: Like): this {
        return put(this, (key) => (this[key] * other[key]) / FULL);
    }
    /** What a tween moves. */
    getModifiableProperties(): string[] {
        return [...CHANNELS];
    }
    toRGBValue(): number {
        return this._val & 0xffffff;
    }
    fromHEX(hex: string | number): this {
        return Color.fromHEX(this, hex);
    }

    toHEX(format = '#rrggbb'): string {
        const channels = CHANNELS.slice(0, format === '#rrggbbaa' ? 4 : 3);
        const pairs = channels.map((key) => this[key].toString(16).padStart(2, '0'));
        return (format === '#rgb' ? pairs.map((pair) => pair[0]) : pairs).join('');
    }

    fromHSV(hue: number, saturation: number, value: number): this {
        const channel = (offset: number): number => {
            const sector = (offset + hue * 6) % 6;
            return FULL * value * (1 - saturation * clamp01(Math.min(sector, 4 - sector)));
        };
        return this.set(channel(5), channel(3), channel(1), this.a);
    }

    toHSV(): { h: number; s: number; v: number } {
        const shares = [this.x, this.y, this.z];
        const v = Math.max(...shares);
        const spread = v - Math.min(...shares);
        if (spread === 0) return { h: 0, s: 0, v };
        // The strongest channel picks a third of the wheel, and the other two pull either way.
        const strongest = shares.indexOf(v);
        const pull = (shares[(strongest + 1) % 3] - shares[(strongest + 2) % 3]) / spread;
        return { h: repeat((2 * strongest + pull) / 6, 1), s: spread / v, v };
    }

    toCSS(format = 'rgba'): string {
        if (format.startsWith('#')) return `#${this.toHEX(format)}`;
        const alpha = format === 'rgba' ? `,${this.w.toFixed(2)}` : '';
        return `${format}(${this.r},${this.g},${this.b}${alpha})`;
    }

    override toString(): string {
        return `rgba(${this._data.join(', ')})`;
    }
}

export const color = (r?: number | string | Like, g?: number, b?: number, a?: number): Color =>
    new Color(r, g, b, a);
