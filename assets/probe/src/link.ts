// The socket to Contact Lens. It never waits, and tries again when it is lost.

import { safely } from './guard';
import { DirectSocket, type Parcel, type Socket, type SocketEvents, WorkerSocket } from './sockets';
import { LARGEST_NUMBER, STAY_AWAY, type Steering } from './wire';

const RETRY_MILLISECONDS = 1000;
/** Of what waits for the first socket to open. */
const MOST_EARLY_MESSAGES = 1000;

export interface LinkEvents {
    /** Nothing that was sent before is known at the other end. */
    reopened(): void;
    lost(): void;
    steered(steering: Steering): void;
}

export class Link {
    /** Until Contact Lens has named its own. */
    mostWaitingBytes = 64 << 20;
    private socket: Socket;
    /** Null once the first socket has opened or failed. */
    private early: Parcel[] | null = [];

    constructor(address: string, mayUseWorker: boolean, events: LinkEvents) {
        const socketEvents = this.socketEvents(events);
        const direct = new DirectSocket(address, socketEvents);
        this.socket = direct;
        if (mayUseWorker) {
            try {
                this.socket = new WorkerSocket(address, socketEvents, () => {
                    this.socket = direct;
                    direct.open();
                });
            } catch {
                // There are no workers here.
            }
        }
        this.socket.open();
    }

    get isBehind(): boolean {
        if (this.early) return this.early.length > MOST_EARLY_MESSAGES;
        return this.socket.waitingBytes > this.mostWaitingBytes;
    }

    send(message: object, bytes?: Parcel['bytes']): void {
        const parcel = { text: JSON.stringify(message, withinLimits), bytes };
        if (this.early) this.early.push(parcel);
        else this.socket.send(parcel);
    }

    private socketEvents(events: LinkEvents): SocketEvents {
        return {
            opened: () => {
                const early = this.early;
                this.early = null;
                if (!early) events.reopened();
                for (const parcel of early ?? []) this.socket.send(parcel);
            },
            heard: (text) => events.steered(JSON.parse(text)),
            closed: (code) => {
                this.early = null;
                events.lost();
                if (code === STAY_AWAY) return;
                setTimeout(() => safely(() => this.socket.open()), RETRY_MILLISECONDS);
            },
        };
    }
}

const LONE_SURROGATE = /[\ud800-\udbff][\udc00-\udfff]|([\ud800-\udfff])/g;

/** JSON has no NaN, and UTF-8 has no half of a letter, as cutting a text short can leave. */
function withinLimits(_key: string, value: unknown): unknown {
    if (typeof value === 'number') {
        return Math.max(-LARGEST_NUMBER, Math.min(LARGEST_NUMBER, value)) || 0;
    }
    if (typeof value !== 'string') return value;
    return value.replace(LONE_SURROGATE, (whole, half) => (half ? '\ufffd' : whole));
}
