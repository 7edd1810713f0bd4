// What vectors, sizes and colours have in common.

/** `instantiate` copies these, where it shares other objects of the engine. */
export abstract class ValueType {
    abstract clone(): ValueType;
}

export interface IVec2Like {
    x: number;
    y: number;
}

export interface IVec3Like extends IVec2Like {
    z: number;
}

export interface IVec4Like extends IVec3Like {
    w: number;
}

export type IQuatLike = IVec4Like;

export interface ISizeLike {
    width: number;
    height: number;
}

export type IRectLike = IVec2Like & ISizeLike;

export type IColorLike = Record<'r' | 'g' | 'b' | 'a', number>;
export type IMat3Like = Record<`m0${0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8}`, number>;
export type IMat4Like = IMat3Like & Record<'m09' | `m1${0 | 1 | 2 | 3 | 4 | 5}`, number>;

export const MATH_FLOAT_ARRAY = Float64Array;

/** Makes accessors show up in `for in`. */
export function enumerableProps(prototype: object, names: string[]): void {
    for (const name of names) Object.defineProperty(prototype, name, { enumerable: true });
}
