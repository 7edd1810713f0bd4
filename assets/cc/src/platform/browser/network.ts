// The network, as a browser has it when it is offline: each request fails, a frame later.

import { notSimulated } from '../../core/missing';
import { native } from '../../native';
import { later } from '../clock';
import {
    type AbortSignal,
    CloseEvent,
    domError,
    Event,
    EventTarget,
    ProgressEvent,
} from './events';
import { Blob } from './text';
import { URLSearchParams } from './url';

/** A game that asks again in every frame would fill the memory with our remarks. */
const MOST_FAILURES_TOLD = 500;
let failures = 0;

/**
 * An error in what hears of the failure is ours, since a player's request would have worked. So
 * the time of it is marked. Promises settle between the two tasks.
 */
function failLater(fail: () => void): void {
    const failure = ++failures;
    const mark = (what: 'request-fails' | 'request-failed'): void => {
        if (failure <= MOST_FAILURES_TOLD) native.observe(what, String(failure), 0);
    };
    later(() => {
        mark('request-fails');
        fail();
    });
    later(() => mark('request-failed'));
}

export class FormData extends URLSearchParams {}

/** Its names ignore case. */
export class Headers extends URLSearchParams {
    override append(name: string, value: unknown): void {
        super.append(name.toLowerCase(), value);
    }
    override set(name: string, value: unknown): void {
        super.set(name.toLowerCase(), value);
    }
    override delete(name: string): void {
        super.delete(name.toLowerCase());
    }
    override getAll(name: string): string[] {
        return super.getAll(name.toLowerCase());
    }
}

export class Request {
    method = 'GET';

    constructor(
        readonly url: string,
        options?: object,
    ) {
        Object.assign(this, options);
    }
}

/** Only a script can make one. */
export class Response extends Blob {
    readonly status: number;
    readonly headers: Headers;

    constructor(
        body?: string | ArrayBuffer | null,
        options?: { status?: number; headers?: object },
    ) {
        super([body ?? '']);
        this.status = options?.status ?? 200;
        this.headers = new Headers(options?.headers);
    }

    get ok(): boolean {
        return this.status >= 200 && this.status < 300;
    }
    async json(): Promise<unknown> {
        return JSON.parse(await this.text());
    }
}

export function fetch(_url: unknown, options?: { signal?: AbortSignal }): Promise<never> {
    notSimulated('fetch');
    // Made now, so that its stack has the line that asked.
    const failure = new TypeError('Failed to fetch');
    return new Promise((_, reject) => failLater(() => reject(options?.signal?.reason ?? failure)));
}

const REQUEST_STATES = { UNSENT: 0, OPENED: 1, HEADERS_RECEIVED: 2, LOADING: 3, DONE: 4 };

export class XMLHttpRequest extends EventTarget {
    readyState = REQUEST_STATES.UNSENT;
    readonly status = 0;
    readonly statusText = '';
    readonly responseText = '';
    readonly responseURL = '';
    readonly upload = new EventTarget();
    responseType = '';
    timeout = 0;
    withCredentials = false;
    #isAsynchronous = true;

    get response(): string | null {
        return this.responseType === '' || this.responseType === 'text' ? '' : null;
    }

    open(_method: string, _url: string, isAsynchronous = true): void {
        this.#isAsynchronous = isAsynchronous;
        this.#enter(REQUEST_STATES.OPENED);
    }

    send(): void {
        notSimulated('XMLHttpRequest');
        if (!this.#isAsynchronous) throw domError('NetworkError', 'XMLHttpRequest: failed to load');
        failLater(() => {
            if (this.readyState !== REQUEST_STATES.OPENED) return;
            this.#enter(REQUEST_STATES.DONE);
            this.dispatchEvent(new ProgressEvent('error'));
            this.dispatchEvent(new ProgressEvent('loadend'));
        });
    }

    abort(): void {
        this.readyState = REQUEST_STATES.UNSENT;
    }
    setRequestHeader(): void {}
    overrideMimeType(): void {}
    getResponseHeader(): null {
        return null;
    }
    getAllResponseHeaders(): string {
        return '';
    }

    #enter(state: number): void {
        this.readyState = state;
        this.dispatchEvent(new Event('readystatechange'));
    }
}

const SOCKET_STATES = { CONNECTING: 0, OPEN: 1, CLOSING: 2, CLOSED: 3 };
const CLOSED_ABNORMALLY = 1006;

export class WebSocket extends EventTarget {
    readyState = SOCKET_STATES.CONNECTING;
    binaryType = 'blob';
    readonly bufferedAmount = 0;

    constructor(readonly url: string) {
        super();
        notSimulated('WebSocket');
        failLater(() => {
            this.readyState = SOCKET_STATES.CLOSED;
            this.dispatchEvent(new Event('error'));
            const fields = { code: CLOSED_ABNORMALLY, reason: '', wasClean: false };
            this.dispatchEvent(new CloseEvent('close', fields));
        });
    }

    send(): void {
        if (this.readyState === SOCKET_STATES.CONNECTING)
            throw domError('InvalidStateError', 'WebSocket: still in the CONNECTING state');
    }
    close(): void {
        if (this.readyState === SOCKET_STATES.CONNECTING) this.readyState = SOCKET_STATES.CLOSING;
    }
}

for (const holder of [XMLHttpRequest, XMLHttpRequest.prototype])
    Object.assign(holder, REQUEST_STATES);
for (const holder of [WebSocket, WebSocket.prototype]) Object.assign(holder, SOCKET_STATES);
