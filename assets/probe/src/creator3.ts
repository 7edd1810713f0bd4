// Creator 3.x.

import { watchBox2d } from './box2d-callbacks';
import type { B2Body, B2World } from './box2d-types';
import { Box2dWorld } from './box2d-world';
import { BuiltinWorld } from './builtin';
import { watchChanges } from './changes';
import {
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
import { watch } from './guard';
import { type Emitter, watchEmit } from './handlers';
import { Phase } from './journal';
import { askWith, watchQueries } from './queries';
import type { Rows } from './rows';
import { type WasmPhysicsWorld, wasmBackEnd } from './wasm-world';
import { LONGEST_NAME, type Matrix, type Pair, type Query, type Settings } from './wire';

const DEFAULT_GROUP = 1;

interface PhysicsWorld {
    impl: unknown;
    groundBodyImpl?: unknown;
}

interface PhysicsSystem extends Emitter {
    physicsWorld: PhysicsWorld;
    collisionMatrix: Record<number, number>;
    gravity: Point;
    enable: boolean;
    autoSimulation: boolean;
    stepping: boolean;
    fixedTimeStep: number;
    maxSubSteps: number;
}

interface Camera {
    enabled: boolean;
    visibility: number;
    matViewProj: Record<string, number>;
    viewport: Point & { width: number; height: number };
    window?: { swapchain?: unknown } | null;
}

interface SpatialNode extends Node {
    layer: number;
    position: Point & { z: number };
    rotation: Point & { z: number; w: number };
    scale: Point & { z: number };
}

type WithImpl<Impl> = { impl?: { impl?: Impl | null } | null };

/** A build may have no 2D physics at all. */
export interface Names3 extends SharedNames {
    VERSION: string;
    director: SharedNames['director'] & { getSystem(id: string): PhysicsSystem | undefined };
    RigidBody2D?: Class<Component>;
    Collider2D?: Class<Component>;
    Joint2D?: Class<Component>;
    BoxCollider2D?: Class<Component>;
    CircleCollider2D?: Class<Component>;
    PolygonCollider2D?: Class<Component>;
    PhysicsSystem2D?: { PhysicsGroup?: Record<string, unknown> };
    settings?: { querySettings(category: string, name: string): unknown };
}

export class Creator3 implements Game {
    readonly cc: Names3;
    readonly version: string;
    backEnd: BackEnd | null = null;
    private system: PhysicsSystem | undefined = undefined;
    private world: PhysicsWorld | undefined = undefined;
    private groupNames: Matrix['names'] | null = null;

    constructor(cc: Names3) {
        this.cc = cc;
        this.version = cc.VERSION;
        const { RigidBody2D: body, Collider2D: collider, Joint2D: joint } = cc;
        if (!body || !collider) return;
        const shapes = [cc.BoxCollider2D, cc.CircleCollider2D, cc.PolygonCollider2D];
        watchChanges(this, { body, collider, joint, shapes });
        watchEmit(collider.prototype, false);
        for (const method of ['on', 'off', 'targetOff']) {
            watch<Component>(collider.prototype, method, ({ registry }, self) =>
                registry.describeAgain(self),
            );
        }
    }

    /** Asking `PhysicsSystem2D.instance` would build the system, perhaps before it can be. */
    findPhysics(): void {
        if (!this.system) {
            this.system = this.cc.director.getSystem('PHYSICS_2D');
            if (!this.system) return;
            watchEmit(this.system, true);
            watchQueries(this.system);
        }
        const world = this.system.physicsWorld;
        if (!world || world === this.world) return;
        this.world = world;
        watch(world, 'syncSceneToPhysics', ({ journal }) => {
            const before = journal.phase;
            journal.phase = Phase.NodesToBodies;
            return () => {
                journal.phase = before;
            };
        });
        watch(world, 'syncPhysicsToScene', ({ journal }) => {
            const after = this.isStepping() ? Phase.AfterPhysics : journal.phase;
            journal.phase = Phase.Queued;
            return () => {
                journal.phase = after;
            };
        });
        this.backEnd = backEndOf(world, this.system);
    }

    roleOf(component: Component): Role | null {
        const { RigidBody2D, Collider2D, Joint2D } = this.cc;
        if (RigidBody2D && component instanceof RigidBody2D) return 'body';
        if (Collider2D && component instanceof Collider2D) return 'collider';
        if (Joint2D && component instanceof Joint2D) return 'joint';
        return scriptRole(component);
    }

    groupOf(component: Body | Collider): number {
        return (component as (Body | Collider) & { group: number }).group;
    }

    filteringGroup(collider: Collider): number {
        const own = this.groupOf(collider);
        const inherits = own === DEFAULT_GROUP && this.backEnd?.name !== 'Builtin';
        return inherits && collider.body ? this.groupOf(collider.body) : own;
    }

    buildOf(collider: Collider): unknown {
        return (collider as WithImpl<unknown[]>).impl?.impl?.[0];
    }

    nativeJoint(joint: Joint): object | null {
        return (joint as WithImpl<object>).impl?.impl ?? null;
    }

    subscribers(collider: Collider | null): Subscriber[] {
        const table = (collider ? (collider as Emitter) : this.system)?._callbackTable;
        const found: Subscriber[] = [];
        for (const [callback, event] of EVENTS.entries()) {
            for (const info of table?.[event]?.callbackInfos ?? []) {
                if (typeof info?.callback !== 'function' || !info.check()) continue;
                found.push({ callback, handler: info.callback, target: info.target });
            }
        }
        return found;
    }

    writePose(node: Node, rows: Rows): void {
        const { position, rotation, scale } = node as SpatialNode;
        // `putPoint` stays fast only while it sees few classes, so it is kept for Box2D's.
        rows.put(position.x);
        rows.put(position.y);
        rows.put(position.z);
        rows.put(rotation.x);
        rows.put(rotation.y);
        rows.put(rotation.z);
        rows.put(rotation.w);
        rows.put(scale.x);
        rows.put(scale.y);
        rows.put(scale.z);
    }

    isStepping(): boolean {
        return Boolean(this.system?.stepping);
    }

    settings(): Settings {
        const { system } = this;
        const { width, height } = this.cc.view.getVisibleSize();
        return {
            gravity: system ? pair(system.gravity) : [0, 0],
            enabled: Boolean(system?.enable),
            auto_simulation: Boolean(system?.autoSimulation),
            paused: this.cc.director.isPaused(),
            fixed_time_step: Number(system?.fixedTimeStep),
            max_sub_steps: Number(system?.maxSubSteps),
            screen: [width, height],
        };
    }

    matrix(): Matrix {
        const rows: number[] = [];
        for (let row = 0; row < GROUPS; row++) {
            rows.push((this.system?.collisionMatrix[1 << row] ?? 0) >>> 0);
        }
        if (!this.system) return { names: this.readGroupNames(), rows };
        return { names: (this.groupNames ??= this.readGroupNames()), rows };
    }

    private readGroupNames(): Matrix['names'] {
        const names: Matrix['names'] = Array.from({ length: GROUPS }, () => null);
        const listed = this.cc.settings?.querySettings('physics', 'collisionGroups');
        for (const { index, name } of Array.isArray(listed) ? listed : []) {
            if (index in names) names[index] = String(name).slice(0, LONGEST_NAME);
        }
        // Before 3.6 there is only the enum.
        const groups = listed ? {} : (this.cc.PhysicsSystem2D?.PhysicsGroup ?? {});
        for (const [name, bit] of Object.entries(groups)) {
            const row = typeof bit === 'number' ? Math.log2(bit >>> 0) : -1;
            if (row in names) names[row] = name.slice(0, LONGEST_NAME);
        }
        return names;
    }

    setMatrix(rows: number[], changedRows: number, colliders: Collider[]): void {
        if (!this.system) return;
        for (const [row, mask] of rows.entries()) {
            if (changedRows & (1 << row)) this.system.collisionMatrix[1 << row] = mask;
        }
        // A collider reads the matrix only when it is given a group.
        for (const collider of colliders) {
            if (!(this.filteringGroup(collider) & changedRows)) continue;
            (collider as Collider & { group: number }).group = this.groupOf(collider);
        }
    }

    ask(query: Query): unknown {
        return this.system && askWith(this.cc, this.system, 'raycast', query);
    }

    cornersSeenWith(node: Node | null): Pair[] | null {
        const scene = this.cc.director.getScene() as { renderScene?: { cameras: Camera[] } } | null;
        const layer = (node as SpatialNode | null)?.layer ?? -1;
        const camera = scene?.renderScene?.cameras.find(
            (one) => one.enabled && one.visibility & layer && one.window?.swapchain !== null,
        );
        if (!camera) return null;
        const { viewport } = camera;
        const corners: Pair[] = [];
        for (const [x, y] of CANVAS_CORNERS) {
            const clipX = (2 * (x - viewport.x)) / viewport.width - 1;
            const clipY = (2 * (y - viewport.y)) / viewport.height - 1;
            corners.push(onPlane(camera.matViewProj, clipX, clipY));
        }
        return corners;
    }
}

function backEndOf(world: PhysicsWorld, system: PhysicsSystem): BackEnd | null {
    if (typeof world.impl !== 'object' || !world.impl) return new BuiltinWorld(world, system);
    if (!('m_contactManager' in world.impl)) return wasmBackEnd(world as WasmPhysicsWorld);
    const backEnd = new Box2dWorld(world.impl as B2World, world.groundBodyImpl as B2Body);
    watchBox2d(backEnd);
    return backEnd;
}

/** The point of the plane z = 0 that a camera's matrix takes to this place in clip space. */
function onPlane(matrix: Record<string, number>, clipX: number, clipY: number): Pair {
    const { m00, m01, m03, m04, m05, m07, m12, m13, m15 } = matrix;
    // Clip x is (m00 x + m04 y + m12) / w, and so on, which gives two equations in x and y.
    const first = { x: m00 - clipX * m03, y: m04 - clipX * m07, sum: clipX * m15 - m12 };
    const second = { x: m01 - clipY * m03, y: m05 - clipY * m07, sum: clipY * m15 - m13 };
    const determinant = first.x * second.y - first.y * second.x;
    return [
        (first.sum * second.y - first.y * second.sum) / determinant,
        (first.x * second.sum - first.sum * second.x) / determinant,
    ];
}
