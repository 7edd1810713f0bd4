// What the game prints, and the exceptions that it does not catch.

import { probe, safely, watch } from './guard';
import type { Recorder } from './recorder';
import { LONGEST_TEXT } from './wire';

const MOST_ITEMS = 20;
const DEEPEST = 2;

/** An exception that has left a handler is logged there, and not again when the browser has it. */
let lastThrown: unknown = undefined;

/** `afterThrow` is called for each exception that reaches the browser. */
export function watchConsole(afterThrow: () => void): void {
    const levels = { log: 'Log', info: 'Log', warn: 'Warning', error: 'Complaint' };
    for (const [method, level] of Object.entries(levels)) {
        watch(console, method, ({ journal, sites }, _console, args) => {
            const text = args.map((part) => show(part, 0)).join(' ');
            journal.note(sites.ofCaller(), { Said: [level, text.slice(0, LONGEST_TEXT)] });
        });
    }
    const hear = (error: unknown): void =>
        safely(() => {
            if (probe.recorder) noteThrown(probe.recorder, error, false);
            lastThrown = undefined;
            afterThrow();
        });
    globalThis.addEventListener?.('error', (event) => hear(event.error ?? event.message));
    globalThis.addEventListener?.('unhandledrejection', (event) => hear(event.reason));
}

export function noteThrown({ journal, sites }: Recorder, error: unknown, endsStep: boolean): void {
    if (error === lastThrown) return;
    lastThrown = error;
    const site = sites.ofStack(error instanceof Error ? error.stack : undefined);
    journal.note(site, { Said: ['Exception', show(error, 0).slice(0, LONGEST_TEXT)] });
    if (endsStep) journal.note(site, { StepAbandoned: null });
}

/** It runs none of the game's code: no getter, and no `toString`. */
function show(value: unknown, depth: number): string {
    if (typeof value === 'string') return depth === 0 ? value : JSON.stringify(value);
    if (typeof value === 'function') return `[Function ${value.name}]`;
    if (typeof value !== 'object' || value === null) return String(value);
    if (value instanceof Error) return `${value.name}: ${value.message}`;
    const stored = (name: string): unknown => Object.getOwnPropertyDescriptor(value, name)?.value;
    if (stored('_objFlags') !== undefined) {
        const { __classname__ } = value as { __classname__?: string };
        return `[${__classname__ ?? 'Object'} ${show(stored('_name') ?? '', 0)}]`;
    }
    const isList = Array.isArray(value);
    if (depth >= DEEPEST || ArrayBuffer.isView(value)) return isList ? '[...]' : '{...}';
    const names = Object.keys(isList ? value.slice(0, MOST_ITEMS + 1) : value);
    const items = names
        .slice(0, MOST_ITEMS)
        .map((name) => (isList ? '' : `${name}: `) + show(stored(name), depth + 1));
    if (names.length > MOST_ITEMS) items.push('...');
    return isList ? `[${items.join(', ')}]` : `{${items.join(', ')}}`;
}
