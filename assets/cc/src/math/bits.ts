// `bits`: functions of 32-bit integers.

export const INT_BITS = 32;
export const INT_MAX = 2 ** 31 - 1;
export const INT_MIN = -(2 ** 31);

/** Moves the lowest `count` bits, which lie `from` apart, to lie `to` apart. */
function respace(value: number, count: number, from: number, to: number): number {
    let result = 0;
    for (let bit = 0; bit < count; bit++) result |= ((value >>> (bit * from)) & 1) << (bit * to);
    return result;
}

/** Reads the lowest `count` bits as a signed number. */
const signed = (value: number, count: number): number =>
    (value << (INT_BITS - count)) >> (INT_BITS - count);

export const sign = (value: number): number => Math.sign(value) || 0;
export const abs = (value: number): number => Math.abs(value | 0);
export const min = (a: number, b: number): number => Math.min(a, b) | 0;
export const max = (a: number, b: number): number => Math.max(a, b) | 0;
export const isPow2 = (value: number): boolean => popCount(value) === 1;
export const log2 = (value: number): number => 31 - Math.clz32(value | 1);
export const log10 = (value: number): number =>
    value < 1 ? 0 : String(Math.floor(Math.min(value, INT_MAX))).length - 1;
export const parity = (value: number): number => popCount(value) % 2;
export const prevPow2 = (value: number): number => (value | 0 ? 1 << log2(value) : 0);
export const nextPow2 = (value: number): number =>
    value <= 0 ? 0 : 2 ** (INT_BITS - Math.clz32(value - 1));
export const countTrailingZeros = (value: number): number =>
    value | 0 ? log2(value & -value) : INT_BITS;

export function popCount(value: number): number {
    let count = 0;
    for (let rest = value | 0; rest !== 0; rest >>>= 1) count += rest & 1;
    return count;
}

export function reverse(value: number): number {
    let result = 0;
    for (let bit = 0; bit < INT_BITS; bit++) result = (result << 1) | ((value >>> bit) & 1);
    return result;
}

export function interleave2(x: number, y: number): number {
    return respace(x, 16, 1, 2) | (respace(y, 16, 1, 2) << 1);
}

export function interleave3(x: number, y: number, z: number): number {
    return respace(x, 10, 1, 3) | (respace(y, 10, 1, 3) << 1) | (respace(z, 10, 1, 3) << 2);
}

export function deinterleave2(value: number, axis: number): number {
    return signed(respace(value >>> axis, 16, 2, 1), 16);
}

export function deinterleave3(value: number, axis: number): number {
    return signed(respace(value >>> axis, 10, 3, 1), 10);
}

/** The next greater number that has as many bits set. */
export function nextCombination(value: number): number {
    const carried = value + (value & -value);
    return carried | ((1 << (popCount(value) - popCount(carried))) - 1);
}
