// The version of Creator that the project was made with.

import { native } from '../native';

let own: number[] | undefined;

/** A project that names no version is taken to have the newest. */
export function isBefore(version: string): boolean {
    own ??= native.settings().version?.match(/\d+/g)?.map(Number) ?? [];
    for (const [at, part] of version.split('.').map(Number).entries()) {
        if (own[at] !== part) return own[at] < part;
    }
    return false;
}
