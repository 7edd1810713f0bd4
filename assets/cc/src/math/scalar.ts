// Functions of plain numbers.

export { nextPow2 } from './bits';

export const EPSILON = 1e-6;
export const HALF_PI = Math.PI / 2;
export const TWO_PI = Math.PI * 2;

let generator = (): number => Math.random();

/** Equal to within a share of the larger, or of 1. */
export function equals(a: number, b: number, epsilon = EPSILON): boolean {
    return Math.abs(a - b) <= epsilon * Math.max(1, Math.abs(a), Math.abs(b));
}

export function clamp(value: number, one: number, other: number): number {
    const low = one > other ? other : one;
    const high = one > other ? one : other;
    return value < low ? low : value > high ? high : value;
}

export const approx = (a: number, b: number, within?: number): boolean =>
    Math.abs(a - b) <= (within || EPSILON);
export const clamp01 = (value: number): number => clamp(value, 0, 1);
export const lerp = (from: number, to: number, ratio: number): number => from + (to - from) * ratio;
export const inverseLerp = (from: number, to: number, value: number): number =>
    (value - from) / (to - from);
export const toRadian = (degrees: number): number => degrees * (Math.PI / 180);
export const toDegree = (radians: number): number => radians * (180 / Math.PI);
export const repeat = (time: number, length: number): number =>
    time - Math.floor(time / length) * length;
export const pingPong = (time: number, length: number): number =>
    length - Math.abs(repeat(time, 2 * length) - length);
export const absMax = (a: number, b: number): number => (Math.abs(a) > Math.abs(b) ? a : b);
export const absMaxComponent = (v: { x: number; y: number; z: number }): number =>
    absMax(absMax(v.x, v.y), v.z);

export function setRandGenerator(source: () => number): void {
    generator = source;
}

export const random = (): number => generator();
export const randomRange = (min: number, max: number): number => random() * (max - min) + min;
export const randomRangeInt = (min: number, max: number): number =>
    Math.floor(randomRange(min, max));
export const pseudoRandom = (seed: number): number => ((seed * 9301 + 49297) % 233280) / 233280;
export const pseudoRandomRange = (seed: number, min: number, max: number): number =>
    lerp(min, max, pseudoRandom(seed));

export function pseudoRandomRangeInt(seed: number, min: number, max: number): number {
    return Math.floor(pseudoRandomRange(seed, min, max));
}
