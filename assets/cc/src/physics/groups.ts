// The project's collision groups, and the matrix of which meet.

import { native } from '../native';

const GROUP_COUNT = 32;

/** Bits by name, and names by bit. Filled in when the scene is known. */
export const PhysicsGroup2D: Record<string, number> = { DEFAULT: 1 };

export function nameGroups(bitsByName: Record<string, number>): void {
    for (const [name, bits] of Object.entries(bitsByName)) {
        // The engine shifts a signed 1, so the last group is negative.
        const value = bits | 0;
        PhysicsGroup2D[name] = value;
        Object.defineProperty(PhysicsGroup2D, value, { value: name, configurable: true });
    }
}

/** Each group's mask, under the group's bit. */
export function makeCollisionMatrix(): Record<string, number> {
    const matrix = {};
    for (let index = 0; index < GROUP_COUNT; index++) {
        const group = 1 << index;
        Object.defineProperty(matrix, group, {
            get: () => native.world(`row ${group}`)[0],
            set(mask: number) {
                native.setWorld('row', [group, Number(mask)]);
            },
            enumerable: true,
        });
    }
    return matrix;
}
