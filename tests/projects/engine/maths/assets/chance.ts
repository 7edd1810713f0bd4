// Seeded values, and comparisons of the maths types by their numbers.

import { Mat4, Quat, randomRange, Vec3 } from 'cc';
import { near } from './checks';

export const TRIALS = 40;

export const anyVector = (reach = 5) =>
    new Vec3(randomRange(-reach, reach), randomRange(-reach, reach), randomRange(-reach, reach));
export const anyRotation = () =>
    Quat.fromAxisAngle(new Quat(), anyVector().normalize(), randomRange(-3, 3));
export const anyScale = () => anyVector(0.5).add(Vec3.ONE);
export const anyMatrix = () => new Mat4(...Array.from({ length: 16 }, () => randomRange(-2, 2)));

export function alike(actual: object, expected: object | number[], within?: number): void {
    near(Object.values(actual), Object.values(expected), within);
}
