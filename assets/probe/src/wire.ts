// What the probe and Contact Lens say to each other. `src/attach/report.rs` and `steering.rs` are
// the other end.

export type Pair = [number, number];
export type BackEndName = 'Box2d' | 'Wasm' | 'Builtin' | 'None';
export type RayMode = 'Closest' | 'Any' | 'AllClosest' | 'All';
/** In the order of the engine's numbers for them. */
export const RAY_MODES: RayMode[] = ['Closest', 'Any', 'AllClosest', 'All'];
export const BODY_TYPES = ['Static', 'Kinematic', 'Dynamic', 'Animated'];

export type Query =
    | { Ray: { from: Pair; to: Pair; mode: RayMode; mask?: number } }
    | { Box: { corner: Pair; size: Pair } }
    | { Point: { at: Pair } };

export interface Hit {
    collider: number;
    piece?: number;
    point?: Pair;
    normal?: Pair;
    fraction?: number;
}

export interface Answer {
    query: Query;
    hits: Hit[];
    throws: boolean;
}

export interface Settings {
    gravity: Pair;
    enabled: boolean;
    auto_simulation: boolean;
    paused: boolean;
    fixed_time_step: number;
    max_sub_steps: number;
    screen: Pair;
}

export interface Matrix {
    names: (string | null)[];
    rows: number[];
}

/** A scene or a prefab. */
export interface Asset {
    uuid: string;
    name: string;
}

export type Subject = 'Any' | { Node: string } | { Pair: [string, string] } | { Group: number };

export interface Breakpoint {
    callback: number;
    /** The normal impulse must be above this. */
    impulse: number | null;
    subject: Subject;
}

/** All that the user wants of the game. It is sent whole, whenever any of it changes. */
export interface Steering {
    paused: boolean;
    /** These two count up. */
    steps: number;
    reloads: number;
    cells: [row: number, column: number, accepts: boolean][];
    breakpoints: Breakpoint[];
    questions: Query[];
    pictures: boolean;
    /** Frames are skipped while more than this waits to be sent. */
    most_waiting_bytes: number;
}

/** Written into the script by Contact Lens. */
export interface Options {
    /** A path on the page's own server, or for a plugin a whole address. */
    socket: string;
    is_plugin: boolean;
}

/** The same as `src/attach/limits.rs` has. */
export const LONGEST_TEXT = 2000;
export const LONGEST_NAME = 256;
export const MOST_NOTES = 5000;
export const MOST_LOG_ENTRIES = 40000;
export const MOST_SITES = 20000;
export const MOST_HITS = 2000;
export const LARGEST_NUMBER = 1e12;

/** Contact Lens closes the socket with this code when it wants no more from the page. */
export const STAY_AWAY = 4000;
