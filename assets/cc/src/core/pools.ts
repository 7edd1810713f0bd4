// The `memop` namespace: pools and arrays that reuse their objects. None gives memory back.

export class Pool<T> {
    #free: T[] = [];
    #make: () => T;
    #batch: number;
    #dispose: ((object: T) => void) | undefined;

    constructor(make: () => T, batch: number, dispose?: (object: T) => void) {
        this.#make = make;
        this.#batch = Math.max(batch, 1) || 1;
        this.#dispose = dispose;
        this.#refill();
    }

    alloc(): T {
        if (this.#free.length === 0) this.#refill();
        return this.#free.pop() as T;
    }
    free(object: T): void {
        this.#free.push(object);
    }
    freeArray(objects: T[]): void {
        for (const object of objects) this.#free.push(object);
    }
    tryShrink(): void {}
    destroy(): void {
        for (const object of this.#free.splice(0)) this.#dispose?.(object);
    }

    #refill(): void {
        while (this.#free.length < this.#batch) this.#free.push(this.#make());
    }
}

/** The first `length` objects of `data` are in use. */
export class RecyclePool<T> {
    readonly data: T[] = [];
    length = 0;
    #make: () => T;
    #dispose: ((object: T) => void) | undefined;

    constructor(make: () => T, size: number, dispose?: (object: T) => void) {
        this.#make = make;
        this.#dispose = dispose;
        this.resize(size);
    }

    reset(): void {
        this.length = 0;
    }
    resize(size: number): void {
        while (this.data.length < size) this.data.push(this.#make());
    }
    add(): T {
        if (this.length >= this.data.length) this.resize(Math.max(2 * this.data.length, 1));
        return this.data[this.length++];
    }
    removeAt(index: number): void {
        if (index >= this.length) return;
        this.length--;
        const removed = this.data[index];
        this.data[index] = this.data[this.length];
        this.data[this.length] = removed;
    }
    tryShrink(): void {}
    destroy(): void {
        for (const object of this.data.splice(0)) this.#dispose?.(object);
        this.length = 0;
    }
}

export class CachedArray<T> {
    array: T[];
    length = 0;
    #compare: ((a: T, b: T) => number) | undefined;

    constructor(capacity: number, compare?: (a: T, b: T) => number) {
        this.array = Array.from({ length: capacity });
        this.#compare = compare;
    }

    push(item: T): void {
        this.array[this.length++] = item;
    }
    pop(): T | undefined {
        return this.length > 0 ? this.array[--this.length] : undefined;
    }
    get(index: number): T | undefined {
        return this.array[index];
    }
    indexOf(item: T): number {
        const index = this.array.indexOf(item);
        return index < this.length ? index : -1;
    }
    concat(items: T[]): void {
        for (const item of items) this.push(item);
    }
    fastRemove(index: number): void {
        if (index >= 0 && index < this.length) this.array[index] = this.array[--this.length];
    }
    sort(): void {
        this.array.length = this.length;
        this.array.sort(this.#compare);
    }
    clear(): void {
        this.length = 0;
    }
    tryShrink(): void {}
    destroy(): void {
        this.length = 0;
        this.array.length = 0;
    }
}
