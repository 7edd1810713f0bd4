// The deprecated names of the maths types' methods.

import { Color } from './color';
import { Mat3 } from './mat3';
import { Matrix } from './matrix';
import { Quat } from './quat';
import { Vec2 } from './vec2';
import { Vec3 } from './vec3';
import { Vec4 } from './vec4';

/** Gives each method its old name too. */
export function alias(owner: object, currentNames: Record<string, string>): void {
    for (const [old, current] of Object.entries(currentNames)) {
        const value: unknown = Reflect.get(owner, current);
        Object.defineProperty(owner, old, { value, writable: true, configurable: true });
    }
}

const EXACT = { exactEquals: 'strictEquals' };
const ARITHMETIC = { ...EXACT, sub: 'subtract', mul: 'multiply' };
const LENGTHS = { mag: 'len', sqrMag: 'lengthSqr', scale: 'multiplyScalar' };

for (const type of [Vec2, Vec3, Vec4]) {
    alias(type, {
        ...ARITHMETIC,
        ...LENGTHS,
        div: 'divide',
        dist: 'distance',
        sqrDist: 'squaredDistance',
    });
    alias(type.prototype, {
        ...EXACT,
        mag: 'length',
        magSqr: 'lengthSqr',
        scale: 'multiplyScalar',
    });
}
alias(Quat, { ...EXACT, ...LENGTHS, mul: 'multiply' });
alias(Quat.prototype, EXACT);
alias(Color, { ...ARITHMETIC, div: 'divide', fromHex: 'fromHEX' });
alias(Matrix, ARITHMETIC);
alias(Matrix.prototype, { ...ARITHMETIC, mulScalar: 'multiplyScalar' });
// The engine had it so spelt.
alias(Mat3, { transfrom: 'transform' });
