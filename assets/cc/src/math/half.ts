// 16-bit floats: a sign, five bits of exponent and ten of fraction.

const SIGN = 0x8000;
const INFINITY = 0x7c00;
const NOT_A_NUMBER = 0x7e00;
const FRACTION_STEPS = 1024;
const LEAST_EXPONENT = -14;

export function floatToHalf(value: number): number {
    if (Number.isNaN(value)) return NOT_A_NUMBER;
    const sign = value < 0 || Object.is(value, -0) ? SIGN : 0;
    const size = Math.abs(value);
    if (size === Infinity) return sign | INFINITY;
    const exponent = Math.max(Math.floor(Math.log2(size)), LEAST_EXPONENT);
    // The leading 1 of a normal number carries into the exponent's bits.
    const steps = Math.round((size / 2 ** exponent) * FRACTION_STEPS);
    return sign | Math.min((exponent - LEAST_EXPONENT) * FRACTION_STEPS + steps, INFINITY);
}

export function halfToFloat(half: number): number {
    const sign = half & SIGN ? -1 : 1;
    const fraction = (half % FRACTION_STEPS) / FRACTION_STEPS;
    if ((half & INFINITY) === INFINITY) return fraction === 0 ? sign * Infinity : NaN;
    const exponent = (half & INFINITY) / FRACTION_STEPS;
    if (exponent === 0) return sign * fraction * 2 ** LEAST_EXPONENT;
    return sign * (1 + fraction) * 2 ** (exponent - 1 + LEAST_EXPONENT);
}
