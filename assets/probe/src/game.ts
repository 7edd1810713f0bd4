// What the probe asks of a game. Each version of Creator and each back end answers in its own way.

import type { AnyFunction, Body, Collider, Component, Joint, Node, SharedNames } from './engine';
import type { Recorder } from './recorder';
import type { Rows } from './rows';
import type { BackEndName, Matrix, Pair, Query, Settings } from './wire';

export type Role = 'body' | 'collider' | 'joint' | 'script';

export interface Subscriber {
    /** An index into `EVENTS`. */
    callback: number;
    handler: AnyFunction;
    target: unknown;
}

/** A version of Creator. */
export interface Game {
    readonly cc: SharedNames;
    readonly version: string;
    /** Null while the game has no physics world. */
    readonly backEnd: BackEnd | null;
    /** Begins to watch the physics world, if there is one that it does not know yet. */
    findPhysics(): void;
    /** Null for a component that says nothing of physics. */
    roleOf(component: Component): Role | null;
    groupOf(component: Body | Collider): number;
    /** The group that counts: on Box2D a collider in DEFAULT takes its body's. */
    filteringGroup(collider: Collider): number;
    /** Something that is replaced whenever the collider is built, and is missing while it is not. */
    buildOf(collider: Collider): unknown;
    /** Box2D's own joint, if there is one now. */
    nativeJoint(joint: Joint): object | null;
    /** Those of a collider, or else of the physics system. */
    subscribers(collider: Collider | null): Subscriber[];
    /** Position, rotation and scale: ten numbers. */
    writePose(node: Node, rows: Rows): void;
    /** Whether the engine is holding work back until its steps are over. */
    isStepping(): boolean;
    settings(): Settings;
    matrix(): Matrix;
    /** Sets the rows, and has the colliders of the rows that changed filter by them at once. */
    setMatrix(rows: number[], changedRows: number, colliders: Collider[]): void;
    /** Returns what the game's own call would. */
    ask(query: Query): unknown;
    /** Where the canvas's corners are in the world, anticlockwise from the lower left. */
    cornersSeenWith(node: Node | null): Pair[] | null;
}

export interface BackEnd {
    readonly name: BackEndName;
    /** Writes what has changed in the world since the last frame that was sent. */
    writeWorld(recorder: Recorder): void;
}

/** The names that scripts subscribe with. A callback travels as its index here. */
export const EVENTS = ['begin-contact', 'pre-solve', 'post-solve', 'end-contact'];
export const [BEGIN, PRE_SOLVE, POST_SOLVE, END] = [0, 1, 2, 3];

/** As shares of its width and height, in the order of `cornersSeenWith`. */
export const CANVAS_CORNERS: Pair[] = [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
];

/** For a component that is no body, collider or joint. The engine's own classes have a prefix. */
export function scriptRole({ __classname__: name }: Component): Role | null {
    return name && !/^(cc|sp|dragonBones)\./.test(name) ? 'script' : null;
}
