// `js.array`. A fast removal fills the gap with the last item.

export function removeAt<T>(array: T[], index: number): void {
    array.splice(index, 1);
}

export function fastRemoveAt<T>(array: T[], index: number): void {
    if (index < 0 || index >= array.length) return;
    array[index] = array[array.length - 1];
    array.pop();
}

export function remove<T>(array: T[], value: T): boolean {
    const index = array.indexOf(value);
    if (index >= 0) removeAt(array, index);
    return index >= 0;
}

export function fastRemove<T>(array: T[], value: T): void {
    fastRemoveAt(array, array.indexOf(value));
}

export function removeIf<T>(array: T[], test: (value: T) => boolean): T | undefined {
    const index = array.findIndex(test);
    return index < 0 ? undefined : array.splice(index, 1)[0];
}

export function removeArray<T>(array: T[], removals: T[]): void {
    for (const value of removals) remove(array, value);
}

export function appendObjectsAt<T>(array: T[], objects: T[], index: number): T[] {
    array.splice(index, 0, ...objects);
    return array;
}

export function fillItems<T>(array: T[], ...items: T[]): void {
    for (const [index, item] of items.entries()) array[index] = item;
}

export const verifyType = (array: unknown[], type: new () => object): boolean =>
    array.every((item) => item instanceof type);
export const contains = <T>(array: T[], value: T): boolean => array.includes(value);
export const copy = <T>(array: T[]): T[] => Array.from(array);

/** For a loop over `i` that removes items as it goes. */
export class MutableForwardIterator<T> {
    i = 0;

    constructor(public array: T[]) {}

    get length(): number {
        return this.array.length;
    }
    set length(value: number) {
        this.array.length = value;
        this.i = Math.min(this.i, value - 1);
    }

    push(item: T): void {
        this.array.push(item);
    }
    remove(value: T): void {
        if (this.array.includes(value)) this.removeAt(this.array.indexOf(value));
    }
    fastRemove(value: T): void {
        if (this.array.includes(value)) this.fastRemoveAt(this.array.indexOf(value));
    }
    removeAt(index: number): void {
        removeAt(this.array, index);
        if (index <= this.i) this.i--;
    }
    fastRemoveAt(index: number): void {
        fastRemoveAt(this.array, index);
        if (index <= this.i) this.i--;
    }
}
