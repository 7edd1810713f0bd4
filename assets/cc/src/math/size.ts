// A width and a height.

import { lerp } from './scalar';
import { type ISizeLike, ValueType } from './value-type';

export class Size extends ValueType {
    static readonly ZERO = Object.freeze(new Size(0, 0)) as Size;
    static readonly ONE = Object.freeze(new Size(1, 1)) as Size;

    width = 0;
    height = 0;

    constructor(width?: number | ISizeLike, height?: number) {
        super();
        this.set(width, height);
    }

    static lerp(out: Size, from: ISizeLike, to: ISizeLike, t: number): Size {
        return out.set(lerp(from.width, to.width, t), lerp(from.height, to.height, t));
    }

    static equals(a: ISizeLike, b: ISizeLike): boolean {
        return a.width === b.width && a.height === b.height;
    }

    get x(): number {
        return this.width;
    }
    set x(value: number) {
        this.width = value;
    }
    get y(): number {
        return this.height;
    }
    set y(value: number) {
        this.height = value;
    }

    set(width?: number | ISizeLike, height?: number): this {
        [this.width, this.height] =
            typeof width === 'object' ? [width.width, width.height] : [width || 0, height || 0];
        return this;
    }

    clone(): Size {
        return new Size(this);
    }

    equals(other: ISizeLike): boolean {
        return Size.equals(this, other);
    }

    lerp(to: ISizeLike, t: number): Size {
        return Size.lerp(this, this, to, t);
    }

    override toString(): string {
        return `(${this.width.toFixed(2)}, ${this.height.toFixed(2)})`;
    }
}

export const size = (width?: number | ISizeLike, height?: number): Size => new Size(width, height);
