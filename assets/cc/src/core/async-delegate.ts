// `AsyncDelegate`: callbacks that are called together, and awaited together.

import type { Callback } from './guard';

export class AsyncDelegate {
    #callbacks = new Set<Callback>();

    add(callback: Callback): void {
        this.#callbacks.add(callback);
    }
    remove(callback: Callback): void {
        this.#callbacks.delete(callback);
    }
    hasListener(callback: Callback): boolean {
        return this.#callbacks.has(callback);
    }
    dispatch(...args: unknown[]): Promise<unknown[]> {
        return Promise.all([...this.#callbacks].map((callback) => callback(...args)));
    }
}
