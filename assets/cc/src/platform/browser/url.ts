// `URL` and `URLSearchParams`. Hosts are taken as they are written, with no international names.

import { TextDecoder, TextEncoder } from './text';

type Pair = [name: string, value: string];

function decode(text: string): string {
    const decodeRun = (run: string): string => {
        const bytes = run.split('%').slice(1);
        return new TextDecoder().decode(Uint8Array.from(bytes, (hex) => Number.parseInt(hex, 16)));
    };
    return text.replaceAll('+', ' ').replace(/(%[0-9a-f]{2})+/gi, decodeRun);
}

function escaped(character: string): string {
    const hex = (byte: number): string => byte.toString(16).toUpperCase().padStart(2, '0');
    return Array.from(new TextEncoder().encode(character), (byte) => `%${hex(byte)}`).join('');
}

const encode = (text: string): string => text.replace(/[^\w*. -]/gu, escaped).replaceAll(' ', '+');
const tidy = (text: string): string => text.replace(/[^!-~]|["<>]/gu, escaped);

function parseQuery(query: string): Pair[] {
    const pairs: Pair[] = [];
    for (const part of query.replace(/^\?/, '').split('&')) {
        const [name, ...value] = part.split('=');
        if (part) pairs.push([decode(name), decode(value.join('='))]);
    }
    return pairs;
}

const pairs = Symbol('pairs');

export class URLSearchParams {
    [pairs]: Pair[] = [];

    constructor(from: string | Iterable<Pair> | object = '') {
        if (typeof from !== 'object' || from === null) {
            this[pairs] = parseQuery(String(from ?? ''));
            return;
        }
        const given = Symbol.iterator in from ? from : Object.entries(from);
        for (const [name, value] of given as Iterable<Pair>) this.append(name, value);
    }

    get size(): number {
        return this[pairs].length;
    }
    append(name: string, value: unknown): void {
        this[pairs].push([String(name), String(value)]);
    }
    delete(name: string): void {
        this[pairs] = this[pairs].filter(([each]) => each !== name);
    }
    getAll(name: string): string[] {
        return this[pairs].filter(([each]) => each === name).map(([, value]) => value);
    }
    get(name: string): string | null {
        return this.getAll(name)[0] ?? null;
    }
    has(name: string): boolean {
        return this.get(name) !== null;
    }
    set(name: string, value: unknown): void {
        const index = this[pairs].findIndex(([each]) => each === name);
        this.delete(name);
        this[pairs].splice(index < 0 ? this.size : index, 0, [String(name), String(value)]);
    }
    sort(): void {
        this[pairs].sort(([a], [b]) => Number(a > b) - Number(a < b));
    }
    forEach(visit: (value: string, name: string, all: this) => void, self?: unknown): void {
        for (const [name, value] of this[pairs]) visit.call(self, value, name, this);
    }
    keys(): IterableIterator<string> {
        return this[pairs].map(([name]) => name).values();
    }
    values(): IterableIterator<string> {
        return this[pairs].map(([, value]) => value).values();
    }
    entries(): IterableIterator<Pair> {
        return this[pairs].values();
    }
    [Symbol.iterator](): IterableIterator<Pair> {
        return this.entries();
    }
    toString(): string {
        return this[pairs].map((pair) => pair.map(encode).join('=')).join('&');
    }
}

/** Scheme, authority, path, query and fragment. */
const PARTS = /^([a-z][a-z\d+.-]*:)?(?:\/\/([^/?#]*))?([^?#]*)(\?[^#]*)?(#.*)?$/is;
/** User, password, host and port. */
const AUTHORITY = /^(?:([^:@]*)(?::([^@]*))?@)?(\[.*\]|[^:\s]*)(?::(\d*))?$/;
const USUAL_PORTS: Partial<Record<string, string>> = {
    'http:': '80',
    'https:': '443',
    'ws:': '80',
    'wss:': '443',
};

function withoutDots(path: string): string {
    const kept: string[] = [];
    const segments = path.split('/').slice(1);
    for (const segment of segments) {
        if (segment === '..') kept.pop();
        else if (segment !== '.') kept.push(segment);
    }
    if (/^\.\.?$/.test(segments.at(-1) ?? '')) kept.push('');
    return `/${kept.join('/')}`;
}

let blobCount = 0;

export class URL {
    protocol = '';
    username = '';
    password = '';
    hostname = '';
    port = '';
    pathname = '';
    hash = '';
    readonly searchParams = new URLSearchParams();
    #hasAuthority = false;
    /** The query keeps its own spelling until `searchParams` changes it. */
    #query = '';

    constructor(url: string | URL, base?: string | URL) {
        this.#parse(String(url).trim(), base === undefined ? undefined : new URL(base));
    }

    static canParse(url: string, base?: string): boolean {
        try {
            return Boolean(new URL(url, base));
        } catch {
            return false;
        }
    }
    static createObjectURL(): string {
        return `blob:http://localhost/${++blobCount}`;
    }
    static revokeObjectURL(): void {}

    get host(): string {
        return this.port ? `${this.hostname}:${this.port}` : this.hostname;
    }
    get origin(): string {
        return USUAL_PORTS[this.protocol] ? `${this.protocol}//${this.host}` : 'null';
    }
    get search(): string {
        const now = String(this.searchParams);
        const query = now === String(new URLSearchParams(this.#query)) ? this.#query : now;
        return query && `?${query}`;
    }
    set search(query: string) {
        this.#query = tidy(query.replace(/^\?/, ''));
        this.searchParams[pairs] = parseQuery(query);
    }
    get href(): string {
        const user = this.password ? `${this.username}:${this.password}` : this.username;
        const authority = this.#hasAuthority ? `//${user && `${user}@`}${this.host}` : '';
        return this.protocol + authority + this.pathname + this.search + this.hash;
    }
    set href(url: string) {
        this.#parse(String(url), undefined);
    }
    toString(): string {
        return this.href;
    }
    toJSON(): string {
        return this.href;
    }

    #parse(url: string, base: URL | undefined): void {
        const [, scheme, authority, path, query, fragment = ''] = PARTS.exec(url) ?? [];
        const isRelative = scheme === undefined && authority === undefined;
        const given = isRelative && base ? PARTS.exec(base.href)?.[2] : authority;
        const server = AUTHORITY.exec(given ?? '');
        this.protocol = scheme?.toLowerCase() ?? base?.protocol ?? '';
        const lacksHost = USUAL_PORTS[this.protocol] && !server?.[3];
        if (!this.protocol || !server || lacksHost) throw new TypeError(`Invalid URL: ${url}`);

        const [, username = '', password = '', hostname, port = ''] = server;
        Object.assign(this, { username, password, hostname: hostname.toLowerCase() });
        this.port = port === USUAL_PORTS[this.protocol] ? '' : port;
        this.#hasAuthority = given !== undefined;

        let whole = path;
        if (isRelative && base && !path.startsWith('/'))
            whole = path ? base.pathname.replace(/[^/]*$/, '') + path : base.pathname;
        this.pathname = this.#hasAuthority ? tidy(withoutDots(whole)) : whole;
        this.search = query ?? (isRelative && base && !path ? base.search : '');
        this.hash = fragment.length > 1 ? tidy(fragment) : '';
    }
}
