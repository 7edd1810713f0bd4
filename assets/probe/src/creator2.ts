// Creator 2.4.

import { watchBox2d } from './box2d-callbacks';
import type { B2Fixture, B2World } from './box2d-types';
import { Box2dWorld } from './box2d-world';
import { watchChanges } from './changes';
import {
    type AnyFunction,
    type Body,
    type Class,
    type Collider,
    type Component,
    GROUPS,
    type Joint,
    type Node,
    type Point,
    type SharedNames,
    pair,
} from './engine';
import {
    type BackEnd,
    CANVAS_CORNERS,
    EVENTS,
    type Game,
    type Role,
    type Subscriber,
    scriptRole,
} from './game';
import { safely, watch, watched } from './guard';
import { enterHandler } from './handlers';
import { Listener, Phase } from './journal';
import { askWith, watchQueries } from './queries';
import type { Rows } from './rows';
import { wrappedMethods } from './sites';
import { LONGEST_NAME, type Matrix, type Pair, type Query, type Settings } from './wire';

/** The methods that the engine looks for on each component of a body's node, as in `EVENTS`. */
const HANDLER_METHODS = ['onBeginContact', 'onPreSolve', 'onPostSolve', 'onEndContact'];

interface PhysicsManager {
    _world: B2World | null;
    _steping?: boolean;
    enabled: boolean;
    enabledAccumulator: boolean;
    gravity: Point;
}

interface FlatNode extends Node {
    groupIndex: number;
    /** Position, rotation and scale. */
    _trs: Float64Array;
}

interface BuiltCollider extends Collider {
    _fixtures: B2Fixture[];
}

interface Camera2 {
    getScreenToWorldPoint(point: Point): Point;
}

export interface Names2 extends SharedNames {
    ENGINE_VERSION: string;
    director: SharedNames['director'] & { getPhysicsManager?(): PhysicsManager | null };
    game: SharedNames['game'] & {
        collisionMatrix?: boolean[][];
        groupList?: string[];
        config: { frameRate: number };
    };
    Camera: { main: Camera2 | null; findCamera(node: Node): Camera2 | null };
    PhysicsManager?: Class<PhysicsManager> & { FIXED_TIME_STEP: number };
    PhysicsContact?: Class<object>;
    RigidBody?: Class<Component>;
    PhysicsCollider?: Class<Component>;
    Joint?: Class<Component>;
    PhysicsBoxCollider?: Class<Component>;
    PhysicsCircleCollider?: Class<Component>;
    PhysicsPolygonCollider?: Class<Component>;
}

export class Creator2 implements Game {
    readonly cc: Names2;
    readonly version: string;
    backEnd: BackEnd | null = null;
    private world: B2World | null = null;

    constructor(cc: Names2) {
        this.cc = cc;
        this.version = cc.ENGINE_VERSION;
        const { RigidBody: body, PhysicsCollider: collider, Joint: joint } = cc;
        if (!body || !collider || !cc.PhysicsManager || !cc.PhysicsContact) return;
        const shapes = [cc.PhysicsBoxCollider, cc.PhysicsCircleCollider, cc.PhysicsPolygonCollider];
        watchChanges(this, { body, collider, joint, shapes });
        watchTelling(cc.PhysicsContact.prototype);
        const manager = cc.PhysicsManager.prototype;
        watchQueries(manager);
        // There is no world until a script enables the manager.
        watch(manager, '_initCallback', () => () => safely(() => this.findPhysics()));
        watch(manager, '_syncNode', ({ journal }) => {
            journal.phase = Phase.Queued;
            return () => {
                // A body follows its node at once here, so no later change is too late.
                journal.phase = Phase.Update;
            };
        });
    }

    findPhysics(): void {
        const world = this.manager()?._world;
        if (!world || world === this.world) return;
        this.world = world;
        const backEnd = new Box2dWorld(world, undefined);
        watchBox2d(backEnd);
        this.backEnd = backEnd;
    }

    roleOf(component: Component): Role | null {
        const { RigidBody, PhysicsCollider, Joint } = this.cc;
        if (RigidBody && component instanceof RigidBody) return 'body';
        if (PhysicsCollider && component instanceof PhysicsCollider) return 'collider';
        if (Joint && component instanceof Joint) return 'joint';
        return scriptRole(component);
    }

    groupOf(component: Body | Collider): number {
        return 1 << (component.node as FlatNode).groupIndex;
    }

    filteringGroup(collider: Collider): number {
        return (collider as BuiltCollider)._fixtures?.[0]?.GetFilterData().categoryBits ?? 0;
    }

    buildOf(collider: Collider): unknown {
        return (collider as BuiltCollider)._fixtures[0];
    }

    nativeJoint(joint: Joint): object | null {
        return (joint as Joint & { _joint?: object | null })._joint ?? null;
    }

    subscribers(collider: Collider | null): Subscriber[] {
        const found: Subscriber[] = [];
        for (const target of (collider?.body ?? collider)?.node?._components ?? []) {
            for (const [callback, name] of HANDLER_METHODS.entries()) {
                const method = methodOf(target, name);
                const handler = method && (wrappedMethods.get(method) ?? method);
                if (handler) found.push({ callback, handler, target });
            }
        }
        return found;
    }

    writePose(node: Node, rows: Rows): void {
        for (const number of (node as FlatNode)._trs) rows.put(number);
    }

    isStepping(): boolean {
        return Boolean(this.manager()?._steping);
    }

    settings(): Settings {
        const { cc } = this;
        const manager = this.manager();
        const { width, height } = cc.view.getVisibleSize();
        const step = manager?.enabledAccumulator
            ? cc.PhysicsManager?.FIXED_TIME_STEP
            : 1 / cc.game.config.frameRate;
        return {
            gravity: manager ? pair(manager.gravity) : [0, 0],
            enabled: Boolean(manager?.enabled),
            auto_simulation: true,
            paused: cc.director.isPaused(),
            fixed_time_step: Number(step),
            max_sub_steps: 1,
            screen: [width, height],
        };
    }

    matrix(): Matrix {
        const { groupList, collisionMatrix } = this.cc.game;
        const matrix: Matrix = { names: [], rows: [] };
        for (let row = 0; row < GROUPS; row++) {
            let mask = 0;
            for (const [column, accepts] of (collisionMatrix?.[row] ?? []).entries()) {
                if (accepts) mask |= 1 << column;
            }
            matrix.rows.push(mask >>> 0);
            matrix.names.push(groupList?.[row]?.slice(0, LONGEST_NAME) ?? null);
        }
        return matrix;
    }

    setMatrix(rows: number[], changedRows: number, colliders: Collider[]): void {
        const matrix = this.cc.game.collisionMatrix ?? [];
        for (const [row, mask] of rows.entries()) {
            if (!(changedRows & (1 << row))) continue;
            matrix[row] = rows.map((_mask, column) => (mask & (1 << column)) !== 0);
        }
        for (const collider of colliders) {
            const categoryBits = this.filteringGroup(collider);
            if (!(categoryBits & changedRows)) continue;
            const maskBits = rows[Math.log2(categoryBits >>> 0)];
            for (const fixture of (collider as BuiltCollider)._fixtures) {
                fixture.SetFilterData({ categoryBits, maskBits, groupIndex: 0 });
            }
        }
    }

    ask(query: Query): unknown {
        const manager = this.manager();
        return manager && askWith(this.cc, manager, 'rayCast', query);
    }

    cornersSeenWith(node: Node | null): Pair[] | null {
        const { Camera, Vec2, view } = this.cc;
        const camera = (node && Camera.findCamera(node)) ?? Camera.main;
        if (!camera) return null;
        const { width, height } = view.getVisibleSize();
        return CANVAS_CORNERS.map(([x, y]) =>
            pair(camera.getScreenToWorldPoint(new Vec2(x * width, y * height))),
        );
    }

    private manager(): PhysicsManager | null {
        return this.cc.director.getPhysicsManager?.() ?? null;
    }
}

function methodOf(holder: object, name: string): AnyFunction | undefined {
    const found = (holder as Record<string, unknown>)[name];
    return typeof found === 'function' ? (found as AnyFunction) : undefined;
}

/** The engine calls each component of a listening body's node that has the method. */
function watchTelling(contactPrototype: object): void {
    watch(contactPrototype, 'emit', ({ journal }) => {
        const open = journal.current;
        if (!open || open.isInHandler) return;
        const name = HANDLER_METHODS[EVENTS.indexOf(open.event)];
        for (const [side, { body }] of [open.a, open.b].entries()) {
            if (!body?.enabledContactListener) continue;
            open.told |= 1 << side;
            for (const component of body.node?._components ?? []) watchHandler(component, name);
        }
    });
}

function watchHandler(component: Component, name: string): void {
    const method = methodOf(component, name);
    if (!method || wrappedMethods.has(method)) return;
    const wrapper = watched<Component, unknown[]>(method, (recorder, self, [contact, own]) => {
        const open = recorder.journal.current;
        // A handler may call its base class's, or be called by the game itself.
        if (!open || open.isInHandler) return;
        open.listener = own === open.a ? Listener.A : Listener.B;
        return enterHandler(recorder, open, recorder.sites.ofHandler(method, self), contact);
    });
    wrappedMethods.set(wrapper, method);
    let owner: object = component;
    while (!Object.getOwnPropertyDescriptor(owner, name)) owner = Object.getPrototypeOf(owner);
    (owner as Record<string, unknown>)[name] = wrapper;
}
