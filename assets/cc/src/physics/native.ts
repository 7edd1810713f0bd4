// What only physics asks of the Rust side.

import { native } from '../native';

interface PhysicsNative {
    /** Points come and go as lists of x and y. */
    convexPieces(outline: number[]): number[][];
}

export const physicsNative = native as unknown as PhysicsNative;
