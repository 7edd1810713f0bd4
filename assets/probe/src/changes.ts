// What the game's code does to nodes, bodies and colliders, with what the engine made of it.
//
// All of it is logged inside a contact handler. Elsewhere only that which physics may not take up,
// and a few moves in each frame.

import { groupNumber, numberPair, shapeOf } from './describing';
import {
    type Class,
    type Collider,
    type Component,
    type Node,
    PIXELS_PER_METRE,
    type Point,
} from './engine';
import { type After, type Before, watch, watchSetter } from './guard';
import type { Game } from './game';
import { type OpenCallback, Phase } from './journal';
import type { Recorder } from './recorder';
import { BODY_TYPES } from './wire';

/** Each costs a stack, and a game may move hundreds of things in every frame. */
const MOST_ROUTINE_CHANGES = 12;

interface ChangeReport {
    action: object;
    is_locked: boolean;
    is_stepping: boolean;
    threw: boolean;
    /** What it made the engine switch on or off. */
    switched_body: boolean;
    switched_other: boolean;
    /** The frame ended with fixtures that were built before it. */
    is_stale: boolean;
}

/** The change that the engine is carrying out, and the callback that it was made in. */
let underWay: { report: ChangeReport; during: OpenCallback | null } | null = null;

let isUsersTurn = false;

/** The work is not logged as the game's. What handlers do because of it is. */
export function asTheUser(work: () => void): void {
    isUsersTurn = true;
    try {
        work();
    } finally {
        isUsersTurn = false;
    }
}

export interface PhysicsClasses {
    body: Class<Component>;
    collider: Class<Component>;
    joint: Class<Component> | undefined;
    /** The colliders' classes, which have the setters of their shapes. */
    shapes: (Class<Component> | undefined)[];
}

/** Null if the action is not to be logged. */
type Describe<Self> = (recorder: Recorder, self: Self, args: unknown[]) => object | null;

function logged<Self>(describe: Describe<Self>): Before<Self, unknown[]> {
    return (recorder, self, args) => {
        const action = isGamesOwn(recorder) ? describe(recorder, self, args) : null;
        return action ? begin(recorder, action)[1] : undefined;
    };
}

/** One call of the game's leads to others inside the engine, and physics moves nodes too. */
function isGamesOwn({ journal }: Recorder): boolean {
    if (underWay && underWay.during === journal.current) return false;
    if (journal.current) return journal.current.isInHandler;
    if (isUsersTurn) return false;
    return journal.phase <= Phase.Update || journal.phase >= Phase.AfterPhysics;
}

function begin(recorder: Recorder, action: object): [ChangeReport, After] {
    const { game, journal, sites } = recorder;
    const report: ChangeReport = {
        action,
        is_locked: journal.isLocked,
        is_stepping: game.isStepping(),
        threw: false,
        switched_body: false,
        switched_other: false,
        is_stale: false,
    };
    journal.note(sites.ofCaller(), { Change: report });
    const outer = underWay;
    underWay = { report, during: journal.current };
    const after: After = ({ threw }) => {
        report.threw = threw;
        underWay = outer;
    };
    return [report, after];
}

function inHandler<Self>(describe: Describe<Self>): Before<Self, unknown[]> {
    return logged<Self>((recorder, self, args) =>
        recorder.journal.current ? describe(recorder, self, args) : null,
    );
}

export function watchChanges(game: Game, classes: PhysicsClasses): void {
    watchLifeCycle(classes);
    watchNodes(game.cc.Node.prototype);
    watchMoves(game);
    watchBodies(game, classes.body.prototype);
    watchColliders(classes);
}

function watchLifeCycle({ body, collider, joint }: PhysicsClasses): void {
    for (const physicsClass of [body, collider, joint]) {
        if (!physicsClass) continue;
        const prototype = physicsClass.prototype;
        const noteSwitch = (): void => {
            if (underWay && physicsClass === body) underWay.report.switched_body = true;
            else if (underWay) underWay.report.switched_other = true;
        };
        watch<Component>(prototype, 'onEnable', ({ registry }, component) => {
            registry.addAround(component);
            noteSwitch();
        });
        watch(prototype, 'onDisable', noteSwitch);
        const setEnabled = inHandler<Component>(({ registry }, component, [on]) =>
            component.node ? { SetEnabled: [registry.idOf(component), Boolean(on)] } : null,
        );
        watchSetter(prototype, 'enabled', setEnabled);
        const destroy = inHandler<Component>(({ registry }, component) =>
            component.node ? { DestroyComponent: registry.idOf(component) } : null,
        );
        watch(prototype, 'destroy', destroy);
    }
}

function watchNodes(prototype: Node): void {
    const ofNode = (describe: (id: number, args: unknown[], recorder: Recorder) => object) =>
        inHandler<Node>((recorder, node, args) =>
            node.isValid ? describe(recorder.registry.idOfNode(node), args, recorder) : null,
        );
    const setParent = ofNode((node, [parent, keepsWorld], { registry }) => ({
        SetParent: {
            node,
            parent: (parent as Node | null)?.isValid ? registry.idOfNode(parent as Node) : null,
            keep_world: Boolean(keepsWorld),
        },
    }));
    watch(prototype, 'setParent', setParent);
    watch(
        prototype,
        'destroy',
        ofNode((node) => ({ Destroy: node })),
    );
    watchSetter(
        prototype,
        'active',
        ofNode((node, [on]) => ({ SetActive: [node, Boolean(on)] })),
    );
}

function watchMoves(game: Game): void {
    const prototype = game.cc.Node.prototype;
    const move = (change: (node: Node, args: unknown[]) => object): Before<Node, unknown[]> =>
        logged<Node>((recorder, node, args) => {
            const isRoutine = recorder.journal.current === null;
            if (isRoutine && recorder.routineChanges >= MOST_ROUTINE_CHANGES) return null;
            // That is when the engine lays out widgets.
            if (isRoutine && recorder.journal.phase === Phase.AfterPhysics) return null;
            const tracked = recorder.registry.nodes.get(node);
            if (!tracked || !node.activeInHierarchy) return null;
            if (isRoutine) recorder.routineChanges++;
            return { Move: [tracked.report.id, change(node, args)] };
        });
    const vectors = { Position: 'position', WorldPosition: 'worldPosition', Scale: 'scale' };
    for (const [kind, field] of Object.entries(vectors)) {
        const setVector = move((_node, args) => ({ [kind]: vectorOf(args) }));
        watch(prototype, `set${kind}`, setVector);
        watchSetter(prototype, field, setVector);
    }
    const turn = move((_node, [degrees]) => {
        const half = (Number(degrees) * Math.PI) / 360;
        return { Rotation: [0, 0, Math.sin(half), Math.cos(half)] };
    });
    watchSetter(prototype, 'angle', turn);
    const setX = move((node, [x]) => ({ Position: [Number(x), (node as Node & Point).y, 0] }));
    const setY = move((node, [y]) => ({ Position: [(node as Node & Point).x, Number(y), 0] }));
    watchSetter(prototype, 'x', setX);
    watchSetter(prototype, 'y', setY);
}

/** From a vector, or from its numbers. 2.4 takes one number for a scale along both axes. */
function vectorOf([first, second]: unknown[]): number[] {
    if (typeof first === 'object') return [...numberPair(first as Point), 0];
    return [Number(first), Number(second ?? first), 0];
}

function watchBodies(game: Game, prototype: Component): void {
    const ofBody = (change: (value: unknown) => object): Describe<Component> => {
        return ({ registry }, body, [value]) =>
            body.node ? { Body: [registry.idOf(body), change(value)] } : null;
    };
    // 2.4 counts in pixels here, and 3.x in metres.
    const unit = game.version.startsWith('2.') ? 1 : PIXELS_PER_METRE;
    const scaled = (vector: unknown, factor: number): number[] =>
        numberPair(vector as Point).map((part) => part * factor);
    const velocity = ofBody((to) => ({ Velocity: scaled(to, unit) }));
    const impulse = ofBody((by) => ({
        Impulse: { impulse: scaled(by, unit / PIXELS_PER_METRE), at: null, wake: true },
    }));
    const force = ofBody((by) => ({
        Force: { force: scaled(by, unit / PIXELS_PER_METRE), at: null, wake: true },
    }));
    const kind = ofBody((type) => ({ Kind: BODY_TYPES[Number(type)] ?? 'Static' }));
    const gravity = ofBody((scale) => ({ GravityScale: Number(scale) }));

    watchSetter(prototype, 'linearVelocity', inHandler(velocity));
    watchSetter(prototype, 'gravityScale', describedAgain(inHandler(gravity)));
    watchSetter(prototype, 'type', describedAgain(inHandler(kind)));
    for (const ending of ['', 'ToCenter']) {
        watch(prototype, `applyLinearImpulse${ending}`, inHandler(impulse));
        watch(prototype, `applyForce${ending}`, inHandler(force));
    }
    watchSetter<Component, unknown>(prototype, 'group', (recorder, body, [group]) => {
        const components = body.node?._components ?? [];
        const colliders = components.filter((one) => game.roleOf(one) === 'collider') as Collider[];
        const isNew = group !== (body as Component & { group: unknown }).group;
        const change = (id: number): object => ({ Body: [id, { Group: groupNumber(group) }] });
        return setting(recorder, body, change, isNew ? colliders : []);
    });
}

function describedAgain(before: Before<Component, unknown[]>): Before<Component, unknown[]> {
    return (recorder, component, args) => {
        recorder.registry.describeAgain(component);
        return before(recorder, component, args);
    };
}

function watchColliders({ collider, shapes }: PhysicsClasses): void {
    const watchSetting = (holder: object, field: string, change: (to: unknown) => unknown): void =>
        watchSetter<Collider, unknown>(holder, field, (recorder, self, [to]) => {
            const now = (self as unknown as Record<string, unknown>)[field];
            // An object may have been changed in place before it is handed back.
            const isSame = typeof to !== 'object' && to === now;
            const action = (id: number): object => ({ Collider: [id, change(to)] });
            return setting(recorder, self, action, isSame || field === 'group' ? [] : [self]);
        });
    const prototype = collider.prototype;
    watchSetting(prototype, 'sensor', (on) => ({ Sensor: Boolean(on) }));
    watchSetting(prototype, 'density', (to) => ({ Density: Number(to) }));
    watchSetting(prototype, 'friction', (to) => ({ Friction: Number(to) }));
    watchSetting(prototype, 'restitution', (to) => ({ Restitution: Number(to) }));
    watchSetting(prototype, 'group', (to) => ({ Group: groupNumber(to) }));
    for (const shape of shapes) {
        if (!shape) continue;
        watchSetting(shape.prototype, 'offset', (to) => ({ Offset: numberPair(to as Point) }));
        for (const field of ['size', 'radius', 'points']) {
            watchSetting(shape.prototype, field, (to) => ({ Shape: shapeOf({ [field]: to }) }));
        }
    }
    watch<Collider>(prototype, 'apply', (recorder, self) =>
        setting(recorder, self, (id) => ({ Collider: [id, 'Apply'] }), []),
    );
}

/** A change that `needing` take up only when they are built again. */
function setting(
    recorder: Recorder,
    component: Component,
    action: (id: number) => object,
    needing: Collider[],
): After | void {
    const { game, registry } = recorder;
    // Loading a scene or a prefab goes through some of these setters.
    if (!registry.components.has(component)) return;
    registry.describeAgain(component);
    if (!isGamesOwn(recorder)) return;
    const [report, after] = begin(recorder, action(registry.idOf(component)));
    for (const collider of needing) {
        const build = game.buildOf(collider);
        if (!build) continue;
        recorder.atFrameEnd.push(() => {
            if (collider.isValid && game.buildOf(collider) === build) report.is_stale = true;
        });
    }
    return after;
}
