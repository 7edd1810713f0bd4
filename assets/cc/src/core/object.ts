// `CCObject`: something that can be destroyed, which takes effect at the end of the frame's
// updates.

export const fate = Symbol('fate');

export class CCObject {
    static readonly Flags = {
        Destroyed: 1,
        ToDestroy: 4,
        DontSave: 8,
        EditorOnly: 16,
        HideInHierarchy: 1024,
    };

    hideFlags = 0;
    [fate]: 'alive' | 'doomed' | 'destroyed' = 'alive';
    #name: string;

    constructor(name = '') {
        this.#name = name;
    }

    get name(): string {
        return this.#name;
    }
    set name(value: string) {
        this.#name = value;
    }
    get isValid(): boolean {
        return this[fate] !== 'destroyed';
    }

    destroy(): boolean {
        if (this[fate] !== 'alive') return false;
        this[fate] = 'doomed';
        return true;
    }
}

/**
 * The engine blanks the fields of what it destroys, which is why a late timer finds `this.node`
 * null.
 */
export function blank(object: CCObject): void {
    object[fate] = 'destroyed';
    for (const [key, value] of Object.entries(object)) {
        if (typeof value === 'string') Reflect.set(object, key, '');
        else if (typeof value === 'object' || typeof value === 'function')
            Reflect.set(object, key, null);
    }
}

export function isValid(value: unknown, strict = false): boolean {
    if (!(value instanceof CCObject)) return value !== null && value !== undefined;
    return strict ? value[fate] === 'alive' : value[fate] !== 'destroyed';
}
