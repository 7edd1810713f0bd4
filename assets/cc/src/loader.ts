// Loads modules, ours and the game's. It is the first code to run, so it imports nothing but types.
//
// A compiled module is a generator. Up to its one `yield` it names its imports and exports; after
// that comes its body.

import type { Native } from './native';

export type Table = Record<string, unknown>;
export type Factory = (module: object) => Generator<void, void>;
type CommonBody = (
    this: unknown,
    module: { exports: unknown },
    exports: unknown,
    require: (name: string) => unknown,
) => void;

export interface Loader {
    /** Runs a module, after those that it imports. */
    run(name: string): Table;
    /** How the game's modules are run, and what stands in for a package that is not there. */
    game: { around(name: string, body: () => void): void; absent(specifier: string): Table };
}

const { native } = globalThis as unknown as { native: Native };
const modules = new Map<string, Module>();

class Module {
    readonly table: Table = {};
    readonly needs: Module[] = [];
    reached = false;
    #forwarded: Table[] = [];
    #body: Generator<void, void> | undefined;

    constructor(readonly name: string) {}

    static named(name: string): Module {
        const module = modules.get(name) ?? new Module(name);
        modules.set(name, module);
        return module;
    }

    import(specifier: string): Table {
        const name = native.resolve(this.name, specifier);
        if (name === undefined) return loader.game.absent(specifier);
        this.needs.push(Module.named(name));
        return Module.named(name).table;
    }

    export(name: string, read: () => unknown): void {
        const get = (): unknown => {
            try {
                return read();
            } catch {
                // In a cycle of imports it may not be set yet.
                return undefined;
            }
        };
        Object.defineProperty(this.table, name, { get, enumerable: true, configurable: true });
    }

    exportAll(table: Table): void {
        this.#forwarded.push(table);
    }

    common(body: CommonBody): void {
        const module = { exports: {} as unknown };
        this.export('default', () => module.exports);
        const require = (specifier: string): unknown => {
            const name = native.resolve(this.name, specifier);
            const table = name === undefined ? loader.game.absent(specifier) : loader.run(name);
            return table.default ?? table;
        };
        body.call(module.exports, module, module.exports, require);
        this.#forward(Object(module.exports));
    }

    link(): void {
        this.reached = true;
        this.#attempt(() => {
            const body = native.compile(this.name)?.(this);
            body?.next();
            this.#body = body;
        });
    }

    evaluate(): void {
        for (const table of this.#forwarded) this.#forward(table);
        this.#attempt(() => this.#body?.next());
        if (!this.#isOurs) return;
        // None of our exports changes, and plain values are quicker to read.
        for (const [name, value] of Object.entries(this.table)) {
            if (value !== undefined) Object.defineProperty(this.table, name, { value });
        }
    }

    get #isOurs(): boolean {
        return this.name.startsWith('cc:');
    }

    #attempt(work: () => void): void {
        if (this.#isOurs) work();
        else loader.game.around(this.name, work);
    }

    #forward(table: Table): void {
        for (const name of Object.keys(table)) {
            if (name !== 'default' && !Object.hasOwn(this.table, name))
                this.export(name, () => table[name]);
        }
    }
}

const loader: Loader = {
    game: { around: (_, body) => body(), absent: () => ({}) },

    // With a list of its own, since a chain of imports can be deeper than the stack allows.
    run(name) {
        const path: Module[] = [];
        const reach = (module: Module): void => {
            if (module.reached) return;
            module.link();
            path.push(module);
        };
        reach(Module.named(name));
        while (path.length > 0) {
            const next = path[path.length - 1].needs.shift();
            if (next) reach(next);
            else path.pop()?.evaluate();
        }
        return Module.named(name).table;
    },
};

(loader.run('cc:main.ts').install as (loader: Loader) => void)(loader);
