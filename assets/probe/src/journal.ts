// What happens in a frame, in order: callbacks, the handlers that they reach, and what those do.

import type { Collider } from './engine';
import { type Rows, Tag } from './rows';
import { MOST_LOG_ENTRIES, MOST_NOTES } from './wire';

/** In the order of `src/attach/rows.rs`, as the next three are. */
export enum Phase {
    Loading,
    Update,
    NodesToBodies,
    Collide,
    Solve,
    TimeOfImpact,
    Queued,
    AfterPhysics,
    BetweenFrames,
}

export enum Listener {
    A,
    B,
    System,
}

/** The first four are the bits of those who were told. */
export enum Audience {
    ListenersOff,
    A,
    B,
    Both,
    ListenerLate,
    SwitchedOff,
}

export enum Ending {
    None,
    Parted,
    Filtered,
    Rebuilt,
    SwitchedOff,
    Destroyed,
}

/** In the place of an index in the log. */
export const NOT_LOGGED = -1;

/** A callback under way. */
export interface OpenCallback {
    event: string;
    serial: number;
    a: Collider;
    b: Collider;
    /** Its place in the log. */
    index: number;
    /** Where in the frame's numbers its audience is to be written. */
    audienceAt: number;
    told: Audience;
    /** What to say if nobody is. */
    silence: Audience;
    listener: Listener;
    /** Otherwise what happens is the engine's own doing. */
    isInHandler: boolean;
    /** The builtin back end has no one call that holds a whole callback. */
    endsWithB: boolean;
}

/** An entry of the log that is too rare to be worth a row of its own. */
export interface Note {
    phase: Phase;
    /** The innermost callback's place in the log, and who was being told. */
    during: [number, Listener] | null;
    site: number;
    what: object;
}

export class Journal {
    phase = Phase.Loading;
    steps = 0;
    /** Box2D is inside a step. */
    isLocked = false;
    /** The engine is telling scripts what a step found, though nothing is locked. */
    isReportingStep = false;
    /** Goes up whenever a handler runs, or a script does something that is logged. */
    scriptTurns = 0;
    notes: Note[] = [];
    /** How many entries there was no room for. */
    leftOut = 0;
    /** The innermost callback under way. */
    current: OpenCallback | null = null;
    private outer: (OpenCallback | null)[] = [];
    private entries = 0;
    private readonly rows: Rows;

    constructor(rows: Rows) {
        this.rows = rows;
    }

    /** Whether a call that is made now comes from the game's code. */
    get isGamesTurn(): boolean {
        return this.current === null || this.current.isInHandler;
    }

    /** The place of the next entry, whose row the caller must then write. */
    nextIndex(): number {
        if (this.entries < MOST_LOG_ENTRIES) return this.entries++;
        this.leftOut++;
        return NOT_LOGGED;
    }

    open(callback: OpenCallback): void {
        this.outer.push(this.current);
        this.current = callback;
    }

    close(): void {
        const callback = this.current;
        if (callback && callback.index !== NOT_LOGGED) {
            this.rows.numbers[callback.audienceAt] = callback.told || callback.silence;
        }
        this.current = this.outer.pop() ?? null;
    }

    /** `collider` is the id of the one that the handler is subscribed on, or -1 for the system. */
    handlerRuns(site: number, collider: number): void {
        this.scriptTurns++;
        if (!this.current || this.nextIndex() === NOT_LOGGED) return;
        const rows = this.rows;
        rows.begin(Tag.Handler, 0);
        rows.put(site);
        rows.put(collider);
        rows.put(this.phase);
        rows.put(this.current.index);
        rows.put(this.current.listener);
        rows.end();
    }

    /** `what` may still be filled in until the frame ends. */
    note(site: number, what: object): void {
        this.scriptTurns++;
        if (this.notes.length >= MOST_NOTES) {
            this.leftOut++;
            return;
        }
        if (this.nextIndex() === NOT_LOGGED) return;
        let during: Note['during'] = null;
        if (this.current && this.current.index !== NOT_LOGGED) {
            during = [this.current.index, this.current.listener];
        }
        this.rows.begin(Tag.Note, this.notes.length);
        this.rows.end();
        this.notes.push({ phase: this.phase, during, site, what });
    }

    beginFrame(): void {
        this.steps = 0;
        this.notes = [];
        this.leftOut = 0;
        this.entries = 0;
        this.current = null;
        this.outer = [];
    }
}
