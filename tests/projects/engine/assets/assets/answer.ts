// oxlint-disable-next-line typescript/no-explicit-any
type Loaded = any;

/** What a callback of the engine's hears: the asset, or else the error's message. */
export function answer(start: (done: (problem: Error, loaded: Loaded) => void) => void): Loaded {
    return new Promise((settle) => start((problem, loaded) => settle(problem?.message ?? loaded)));
}
