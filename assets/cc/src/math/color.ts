// A colour of four bytes. Nothing is drawn with it, but games keep state in colours.

import { clamp, lerp } from './scalar';
import { ValueType } from './value-type';

const CHANNELS = ['r', 'g', 'b', 'a'] as const;
type Channel = (typeof CHANNELS)[number];
type Like = Record<Channel, number>;

function put(out: Color, value: (channel: Channel) => number): Color {
    for (const channel of CHANNELS) out[channel] = Math.round(clamp(value(channel), 0, 255));
    return out;
}

/** The class has no name yet while its constants are made. */
const named = (type: typeof Color, hex: string): Color => Object.freeze(new type(hex));

export class Color extends ValueType {
    static readonly WHITE = named(this, 'ffffff');
    static readonly GRAY = named(this, '7f7f7f');
    static readonly BLACK = named(this, '000000');
    static readonly TRANSPARENT = named(this, '00000000');
    static readonly RED = named(this, 'ff0000');
    static readonly GREEN = named(this, '00ff00');
    static readonly BLUE = named(this, '0000ff');
    static readonly CYAN = named(this, '00ffff');
    static readonly MAGENTA = named(this, 'ff00ff');
    static readonly YELLOW = named(this, 'ffff00');

    r = 0;
    g = 0;
    b = 0;
    a = 255;

    constructor(r?: number | string | Like, g?: number, b?: number, a?: number) {
        super();
        if (typeof r === 'string') this.fromHEX(r);
        else this.set(r, g, b, a);
    }

    static clone(from: Like): Color {
        return new Color(from);
    }
    static copy(out: Color, from: Like): Color {
        return out.set(from);
    }
    static set(out: Color, r: number, g: number, b: number, a: number): Color {
        return out.set(r, g, b, a);
    }
    static fromHEX(out: Color, hex: string): Color {
        return out.fromHEX(hex);
    }
    static add(out: Color, x: Like, y: Like): Color {
        return put(out, (key) => x[key] + y[key]);
    }
    static subtract(out: Color, x: Like, y: Like): Color {
        return put(out, (key) => x[key] - y[key]);
    }
    static multiply(out: Color, x: Like, y: Like): Color {
        return put(out, (key) => x[key] * y[key]);
    }
    static scale(out: Color, x: Like, by: number): Color {
        return put(out, (key) => x[key] * by);
    }
    static lerp(out: Color, x: Like, y: Like, t: number): Color {
        return put(out, (key) => lerp(x[key], y[key], t));
    }
    static equals(x: Like, y: Like): boolean {
        return CHANNELS.every((key) => x[key] === y[key]);
    }

    set(r?: number | Like, g = 0, b = 0, a = 255): Color {
        const from = typeof r === 'object' ? r : { r: r ?? 0, g, b, a };
        return put(this, (key) => from[key]);
    }

    clone(): Color {
        return new Color(this);
    }
    equals(other: Like): boolean {
        return Color.equals(this, other);
    }
    lerp(to: Like, t: number): Color {
        return Color.lerp(this, this, to, t);
    }
    multiply(other: Like): Color {
        return put(this, (key) => (this[key] * other[key]) / 255);
    }

    fromHEX(hex: string): Color {
        const [r, g, b, a] = (hex.replace('#', '').match(/../g) ?? []).map(
            (pair) => parseInt(pair, 16) || 0,
        );
        return this.set(r, g, b, a);
    }

    toHEX(format = '#rrggbb'): string {
        const channels = CHANNELS.slice(0, format.endsWith('a') ? 4 : 3);
        return channels.map((key) => Math.round(this[key]).toString(16).padStart(2, '0')).join('');
    }

    fromHSV(hue: number, saturation: number, value: number): Color {
        const channel = (offset: number): number => {
            const sector = (offset + hue * 6) % 6;
            return 255 * value * (1 - saturation * clamp(Math.min(sector, 4 - sector), 0, 1));
        };
        return this.set(channel(5), channel(3), channel(1), this.a);
    }

    toCSS(format = 'rgba'): string {
        if (format.startsWith('#')) return `#${this.toHEX(format)}`;
        const alpha = format === 'rgba' ? `,${(this.a / 255).toFixed(2)}` : '';
        return `${format}(${this.r},${this.g},${this.b}${alpha})`;
    }

    override toString(): string {
        return `rgba(${CHANNELS.map((key) => this[key].toFixed(0)).join(', ')})`;
    }
}

export const color = (r?: number | string | Like, g?: number, b?: number, a?: number): Color =>
    new Color(r, g, b, a);
