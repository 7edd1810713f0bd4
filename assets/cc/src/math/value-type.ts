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
