// A WebSocket, on the game's own thread or on a worker's.
//
// Writing to one copies every byte and wakes the browser's other processes, which would take the
// game's time. So a worker does it, wherever there can be one.

import { fail, safely } from './guard';
import { recycle } from './rows';

export interface Parcel {
    text: string;
    /** They go first, and belong to the text. Numbers are given up by whoever sends them. */
    bytes?: Float64Array<ArrayBuffer> | Blob;
}

export interface SocketEvents {
    opened(): void;
    heard(text: string): void;
    closed(code: number): void;
}

export interface Socket {
    readonly waitingBytes: number;
    /** Again, once it has closed. */
    open(): void;
    /** While it is not open, this does nothing. */
    send(parcel: Parcel): void;
}

export class DirectSocket implements Socket {
    private readonly address: string;
    private readonly events: SocketEvents;
    private socket: WebSocket | null = null;

    constructor(address: string, events: SocketEvents) {
        this.address = address;
        this.events = events;
    }

    get waitingBytes(): number {
        return this.socket?.bufferedAmount ?? 0;
    }

    open(): void {
        const socket = new WebSocket(this.address);
        socket.onopen = () => safely(() => this.events.opened());
        socket.onmessage = ({ data }) => safely(() => this.events.heard(data));
        socket.onclose = ({ code }) => safely(() => this.events.closed(code));
        this.socket = socket;
    }

    send({ text, bytes }: Parcel): void {
        const OPEN = 1;
        if (this.socket?.readyState !== OPEN) return;
        if (bytes instanceof Float64Array) {
            // A mini-game's socket takes only whole buffers.
            this.socket.send(bytes.slice().buffer);
            recycle(bytes.buffer);
        } else if (bytes) {
            this.socket.send(bytes);
        }
        this.socket.send(text);
    }
}

/** Waking the worker costs the game as much for one frame as for two. */
const GATHERING_MILLISECONDS = 25;
const LARGE_BYTES = 64 << 10;

type ToWorker = { address: string } | Parcel[];

type FromWorker =
    | { is: 'opened' }
    | { is: 'heard'; text: string }
    | { is: 'closed'; code: number }
    | { is: 'waiting'; bytes: number }
    | { is: 'sent'; parcels: Parcel[]; waiting: number };

export class WorkerSocket implements Socket {
    private readonly address: string;
    private readonly worker: Worker;
    /** In bytes: on their way to the worker, and in its socket. */
    private posted = 0;
    private buffered = 0;
    private gathered: Parcel[] = [];

    /** `refused` is called if the page's policy turns out to allow no worker. */
    constructor(address: string, events: SocketEvents, refused: () => void) {
        this.address = address;
        const script = new Blob([`(${relay})()`], { type: 'text/javascript' });
        this.worker = new Worker(URL.createObjectURL(script));
        this.worker.onmessage = ({ data }) => safely(() => this.hear(data, events));
        this.worker.onerror = (error) => {
            error.preventDefault();
            safely(refused);
        };
    }

    get waitingBytes(): number {
        return this.posted + this.buffered;
    }

    open(): void {
        this.worker.postMessage({ address: this.address } satisfies ToWorker);
    }

    send(parcel: Parcel): void {
        this.posted += sizeOf(parcel);
        this.gathered.push(parcel);
        if (this.gathered.length > 1) return;
        // A large one is best sent while the game waits for its next frame.
        const delay = sizeOf(parcel) > LARGE_BYTES ? 0 : GATHERING_MILLISECONDS;
        setTimeout(() => this.post(), delay);
    }

    /** Not `safely`, since the news of a fault goes this way too. */
    private post(): void {
        const parcels = this.gathered;
        this.gathered = [];
        try {
            this.worker.postMessage(parcels satisfies ToWorker, buffersOf(parcels));
        } catch (error) {
            fail(error);
        }
    }

    private hear(news: FromWorker, events: SocketEvents): void {
        if (news.is === 'opened') events.opened();
        if (news.is === 'heard') events.heard(news.text);
        if (news.is === 'closed') events.closed(news.code);
        if (news.is === 'waiting') this.buffered = news.bytes;
        if (news.is === 'sent') {
            this.buffered = news.waiting;
            for (const parcel of news.parcels) this.posted -= sizeOf(parcel);
            for (const buffer of buffersOf(news.parcels)) recycle(buffer);
        }
    }
}

function buffersOf(parcels: Parcel[]): ArrayBuffer[] {
    return parcels.flatMap(({ bytes }) => (bytes instanceof Float64Array ? [bytes.buffer] : []));
}

function sizeOf({ text, bytes }: Parcel): number {
    return text.length + (bytes instanceof Float64Array ? bytes.byteLength : (bytes?.size ?? 0));
}

/** The worker's whole program. It is made of this function's text, so it can use nothing outside. */
function relay(): void {
    const LOOK_EVERY_MILLISECONDS = 100;
    const tell = (news: FromWorker, transfer: Transferable[] = []): void =>
        postMessage(news, { transfer });
    let socket: WebSocket | null = null;
    let lastTold = 0;
    const waiting = (): number =>
        socket?.readyState === WebSocket.OPEN ? socket.bufferedAmount : 0;

    // A game that skips frames sends nothing, and must still learn when it may go on.
    setInterval(() => {
        if (waiting() === lastTold) return;
        lastTold = waiting();
        tell({ is: 'waiting', bytes: lastTold });
    }, LOOK_EVERY_MILLISECONDS);

    onmessage = ({ data }: MessageEvent<ToWorker>) => {
        if ('address' in data) {
            socket = new WebSocket(data.address);
            socket.onopen = () => tell({ is: 'opened' });
            socket.onmessage = (message) => tell({ is: 'heard', text: message.data });
            socket.onclose = ({ code }) => tell({ is: 'closed', code });
            return;
        }
        const buffers: ArrayBuffer[] = [];
        for (const { text, bytes } of data) {
            if (bytes instanceof Float64Array) buffers.push(bytes.buffer);
            if (socket?.readyState !== WebSocket.OPEN) continue;
            if (bytes) socket.send(bytes);
            socket.send(text);
        }
        lastTold = waiting();
        tell({ is: 'sent', parcels: data, waiting: lastTold }, buffers);
    };
}
