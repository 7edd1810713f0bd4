// `localStorage` and `sessionStorage`. Both start empty in every run.

/** Its items are its own properties, as in a browser, where `localStorage.best = 5` works too. */
export class Storage {
    get length(): number {
        return Object.keys(this).length;
    }
    key(index: number): string | null {
        return Object.keys(this)[index] ?? null;
    }
    getItem(key: string): string | null {
        return Object.hasOwn(this, key) ? String(Reflect.get(this, key)) : null;
    }
    setItem(key: string, value: unknown): void {
        const item = { value: String(value), writable: true, enumerable: true, configurable: true };
        Object.defineProperty(this, key, item);
    }
    removeItem(key: string): void {
        Reflect.deleteProperty(this, key);
    }
    clear(): void {
        for (const key of Object.keys(this)) Reflect.deleteProperty(this, key);
    }
}

export const localStorage = new Storage();
export const sessionStorage = new Storage();
