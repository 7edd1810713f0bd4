// `console`, and the engine's names for it.

import { CCObject } from '../core/object';
import { nameOf } from '../core/classes';
import { missingName } from '../core/missing';
import { type Level, native } from '../native';

const MOST_ITEMS = 20;

function show(value: unknown, depth: number): string {
    if (typeof value === 'string') return depth === 0 ? value : JSON.stringify(value);
    if (typeof value === 'function') return `[${missingName(value) ?? `Function ${value.name}`}]`;
    if (typeof value !== 'object' || value === null) return String(value);
    if (value instanceof CCObject) return `[${nameOf(value)} ${value.name}]`;
    const isList = Array.isArray(value) || value instanceof Set || value instanceof Map;
    if (!isList && value.toString && value.toString !== Object.prototype.toString)
        return String(value);
    if (depth > 2) return isList ? '[...]' : '{...}';
    const items = isList ? [...value] : Object.entries(value);
    const shown = items
        .slice(0, MOST_ITEMS)
        .map((item) =>
            isList ? show(item, depth + 1) : `${item[0]}: ${show(item[1], depth + 1)}`,
        );
    const text = [...shown, ...(items.length > MOST_ITEMS ? ['...'] : [])].join(', ');
    return isList ? `[${text}]` : `{${text}}`;
}

function lineOf(parts: unknown[]): string {
    let line = '';
    for (let at = 0; at < parts.length; at++) line += (at > 0 ? ' ' : '') + show(parts[at], 0);
    return line;
}

const writer =
    (level: Level) =>
    (...parts: unknown[]): void =>
        native.log(level, lineOf(parts));

export const [log, warn, error] = [writer('log'), writer('warn'), writer('error')];
export const debug = log;

export function assert(condition: unknown, ...parts: unknown[]): void {
    if (!condition) error('Assertion failed:', ...parts);
}

const SILENT = [
    'time',
    'timeEnd',
    'timeLog',
    'group',
    'groupCollapsed',
    'groupEnd',
    'count',
    'countReset',
    'profile',
    'profileEnd',
    'clear',
];

export const console = {
    ...Object.fromEntries(SILENT.map((name) => [name, (): void => {}])),
    log,
    warn,
    error,
    assert,
    debug,
    info: log,
    trace: log,
    dir: log,
    table: log,
};
