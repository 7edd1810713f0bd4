// `AssetManager.Cache`: a map by text, with the engine's names for its methods.

export class Cache<T> {
    map: Record<string, T>;

    constructor(map?: Record<string, T>) {
        this.map = map ?? Object.create(null);
    }

    get count(): number {
        return Object.keys(this.map).length;
    }
    add(key: string, value: T): T {
        this.map[key] = value;
        return value;
    }
    get(key: string): T | undefined {
        return this.map[key];
    }
    has(key: string): boolean {
        return key in this.map;
    }
    remove(key: string): T | undefined {
        const value = this.map[key];
        delete this.map[key];
        return value;
    }
    clear(): void {
        this.map = Object.create(null);
    }
    destroy(): void {
        this.clear();
    }
    forEach(visit: (value: T, key: string) => void): void {
        for (const key in this.map) visit(this.map[key], key);
    }
    find(isWanted: (value: T, key: string) => boolean): T | null {
        for (const key in this.map) {
            if (isWanted(this.map[key], key)) return this.map[key];
        }
        return null;
    }
}
