// Loads modules, ours and the game's. It is the first code to run, so it imports nothing but types.
//
// A compiled module is a generator. Up to its first `yield` it names its imports and exports; after
// that comes its body, where any other `yield` was an `await`.

import type * as Missing from './core/missing';
import type { Native } from './native';

export type Table = Record<string, unknown>;
type Body = Generator<unknown, void, unknown>;
export type Factory = (module: object) => Body;
type CommonBody = (
    this: unknown,
    module: { exports: unknown },
    exports: unknown,
    require: (name: string) => unknown,
    filename: string,
    dirname: string,
) => void;

export interface Loader {
    /** Runs a module, after those that it imports. */
    run(name: string): Table;
    /** Runs the game's plugin scripts, and then its modules. */
    runGame(): void;
    /** How each of the game's files is run. */
    game: { around(name: string, body: () => void): void; absent?(specifier: string): Table };
}

const { native } = globalThis as unknown as { native: Native };
const modules = new Map<string, Module>();
const reported = new Set<string>();

/** Copies imports into the variables of one of our modules, and lists them. `link.rs` writes it. */
type Copier = () => unknown[];

/** In a cycle of imports, a module runs before all that it imports has a value. */
let unfinishedCopiers: Copier[] = [];

const leavesGaps = (copy: Copier): boolean => copy().includes(undefined);

/**
 * What stands in for a module that is not there. If the project shows why, that is reported, once,
 * and otherwise each use is.
 */
function absent(specifier: string): Table {
    const { notSimulated, withStandIns } = loader.run('cc:core/missing.ts') as typeof Missing;
    const why = native.whyAbsent(specifier);
    if (why === undefined) return withStandIns({}, specifier);
    if (!reported.has(why)) notSimulated(why);
    reported.add(why);
    return withStandIns({}, specifier, () => {});
}

class Module {
    readonly table: Table = {};
    readonly needs: Module[] = [];
    reached = false;
    /** Set if it is a CommonJS module. */
    #common: { exports: unknown } | undefined;
    #meta: { url: string } | undefined;
    #forwarded: Table[] = [];
    #copiers: Copier[] = [];
    #body: Body | undefined;

    constructor(readonly name: string) {}

    static named(name: string): Module {
        const module = modules.get(name) ?? new Module(name);
        modules.set(name, module);
        return module;
    }

    import(specifier: string): Table {
        const name = native.resolve(this.name, specifier);
        if (name === undefined) return absent(specifier);
        const module = Module.named(name);
        this.needs.push(module);
        return module.table;
    }

    copy(copier: Copier): void {
        this.#copiers.push(copier);
    }

    /** `import 'x'` has no names whose use could show that the module is missing. */
    importForEffects(specifier: string): void {
        const isAbsent = native.resolve(this.name, specifier) === undefined;
        if (isAbsent && native.whyAbsent(specifier) === undefined)
            native.observe('not-simulated', specifier, 0);
        else this.import(specifier);
    }

    /** What `import()` becomes. */
    async importLater(specifier: string): Promise<Table> {
        // The module that asks runs to its end first.
        await Promise.resolve();
        const name = native.resolve(this.name, String(specifier));
        if (name !== undefined) return loader.run(name);
        if (native.whyAbsent(String(specifier)) !== undefined) return absent(specifier);
        throw new Error(`Unable to resolve '${specifier}' from ${this.name}`);
    }

    /** What `import.meta` becomes. */
    get meta(): { url: string } {
        this.#meta ??= { url: `file:///${this.name}` };
        return this.#meta;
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
        this.#common = module;
        this.export('default', () => module.exports);
        const require = (specifier: string): unknown => this.#require(specifier);
        const folder = this.name.slice(0, this.name.lastIndexOf('/'));
        body.call(module.exports, module, module.exports, require, this.name, folder);
        this.#forward(Object(module.exports));
    }

    #require(specifier: string): unknown {
        const name = native.resolveRequired(this.name, specifier);
        if (name === undefined) {
            if (native.whyAbsent(specifier) !== undefined) return absent(specifier).default;
            // Packages try for Node's own modules, and do without them when this throws.
            throw new Error(`Cannot find module '${specifier}' from ${this.name}`);
        }
        const table = loader.run(name);
        const common = Module.named(name).#common;
        return common ? common.exports : table;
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
        unfinishedCopiers.push(...this.#copiers.filter(leavesGaps));
        this.#resume((body) => body.next());
        if (!this.#isOurs) return;
        // None of our exports changes, and plain values are quicker to read.
        for (const name of Object.keys(this.table)) {
            const value = this.table[name];
            if (value !== undefined) Object.defineProperty(this.table, name, { value });
        }
        unfinishedCopiers = unfinishedCopiers.filter(leavesGaps);
    }

    /** Runs the body to its end, or to its next `await`. */
    #resume(step: (body: Body) => IteratorResult<unknown>): void {
        this.#attempt(() => {
            const stop = this.#body && step(this.#body);
            if (!stop || stop.done) return;
            const { notSimulated } = loader.run('cc:core/missing.ts') as typeof Missing;
            notSimulated(`waiting for an \`await\` outside a function, in ${this.name}`);
            Promise.resolve(stop.value).then(
                (value) => this.#resume((body) => body.next(value)),
                (reason) => this.#resume((body) => body.throw(reason)),
            );
        });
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
    game: { around: (_, body) => body() },

    runGame() {
        for (const file of native.plugins()) loader.game.around(file, () => native.runPlugin(file));
        for (const file of native.scripts()) loader.run(file);
    },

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
