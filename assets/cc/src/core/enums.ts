// `Enum` and `BitMask`: objects that map names to numbers, and numbers back to names.

type Values = Record<string, unknown>;

export interface Enumerator {
    name: string;
    value: number | string;
}

const enums = new WeakSet<object>();
const masks = new WeakSet<object>();
const lists = new WeakMap<object, Enumerator[]>();

const isIndex = (name: string): boolean => /^-?\d+$/.test(name);

/** A value of -1 is one more than the value before it. The way back is not enumerable. */
function number<T extends object>(object: T): T {
    const values = object as Values;
    let last = -1;
    for (const name of Object.keys(values)) {
        if (isIndex(name) && typeof values[name] === 'string') continue;
        if (values[name] === -1) values[name] = last + 1;
        const value = values[name];
        if (typeof value === 'number') last = value;
        if (String(value) === name) continue;
        const back = { value: name, writable: true, enumerable: false, configurable: true };
        Reflect.defineProperty(values, String(value), back);
    }
    lists.delete(object);
    return object;
}

function getList(values: object): Enumerator[] {
    let list = lists.get(values);
    if (!list) {
        list = Object.entries(values)
            .filter(([name, value]) => Number.isInteger(value) || !isIndex(name))
            .map(([name, value]) => ({ name, value }));
        if (list.every(({ value }) => Number.isInteger(value)))
            list.sort((a, b) => Number(a.value) - Number(b.value));
        lists.set(values, list);
    }
    return list;
}

function numberOnce<T extends object>(values: T, known: WeakSet<object>): T {
    if (known.has(values)) return values;
    known.add(values);
    return number(values);
}

export const Enum = Object.assign(<T extends object>(values: T): T => numberOnce(values, enums), {
    getList,
    update: number,
    isEnum: (values: object): boolean => enums.has(values),
    sortList(values: object, compare: (a: Enumerator, b: Enumerator) => number): void {
        getList(values).sort(compare);
    },
});

export const BitMask = Object.assign(<T extends object>(bits: T): T => numberOnce(bits, masks), {
    getList,
    update: (bits: object): Enumerator[] => getList(number(bits)),
    isBitMask: (bits: object): boolean => masks.has(bits),
});

/** For a TypeScript enum, which has the way back already. */
export function ccenum(values: object): void {
    enums.add(values);
}
