// Catching Box2D's wasm module as it is made, and keeping note of what the engine gives it.
//
// The module's memory is never read: where things lie in it differs from one binary to the next.

import type { Filter } from './box2d-rows';
import { LISTENER_METHODS } from './box2d-callbacks';
import type { AnyFunction, Point } from './engine';
import { type After, safely, watched } from './guard';
import type { Recorder } from './recorder';
import type { Pair } from './wire';

/** One of the functions that only this module has. */
const TELLTALE = 'ContactSetEnabled';

/** Every number that stands for an object is a pointer. */
export interface WasmModule {
    ContactListener: { implement(methods: Record<string, AnyFunction>): WasmListener };
    ContactGetFixture(contact: number): Point;
    ContactIsTouching(contact: number): boolean;
    ContactGetFriction(contact: number): number;
    ContactGetRestitution(contact: number): number;
    ContactGetTangentSpeed(contact: number): number;
    ContactGetManifold(contact: number): number;
    ManifoldGetType(manifold: number): number;
    ManifoldGetPointCount(manifold: number): number;
    ManifoldGetManifoldPointPtr(manifold: number, index: number): number;
    ManifoldGetLocalPointValueX(manifold: number): number;
    ManifoldGetLocalPointValueY(manifold: number): number;
    ManifoldGetLocalNormalValueX(manifold: number): number;
    ManifoldGetLocalNormalValueY(manifold: number): number;
    ManifoldPointGetLocalPointX(point: number): number;
    ManifoldPointGetLocalPointY(point: number): number;
    ManifoldPointGetNormalImpulse(point: number): number;
    ManifoldPointGetTangentImpulse(point: number): number;
    ContactImpulseGetCount(impulse: number): number;
    ContactImpulseGetNormalImpulse(impulse: number, index: number): number;
    ContactImpulseGetTangentImpulse(impulse: number, index: number): number;
    FixtureGetShape(fixture: number): number;
    FixtureIsSensor(fixture: number): boolean;
    FixtureGetFilterData(fixture: number): Filter;
    FixtureGetDensity(fixture: number): number;
    FixtureGetFriction(fixture: number): number;
    FixtureGetRestitution(fixture: number): number;
    ShapeGetRadius(shape: number): number;
    CircleShapeGetPosition(shape: number): Point;
    Vec2VectorGet(vector: number, index: number): Point;
}

interface WasmListener {
    registerContactFixture(fixture: number): void;
    unregisterContactFixture(fixture: number): void;
}

export interface WasmFixture {
    /** Pointers are used again, and keys are not. */
    key: number;
    body: number;
    shape: object;
    radius: number;
    /** The engine has asked to hear of its contacts. */
    isAskedFor: boolean;
}

export const wasm = {
    module: null as WasmModule | null,
    /** By pointer, the oldest first. */
    fixtures: new Map<number, WasmFixture>(),
    /** The contacts that are switched off for their next solve. */
    switchedOff: new Set<number>(),
    hear: null as
        | ((recorder: Recorder, callback: number, contact: number, impulse: number) => After | void)
        | null,
};

/** `cc` does not export the module, so a setter on every object waits for it. */
export function awaitWasmModule(): void {
    Object.defineProperty(Object.prototype, TELLTALE, {
        configurable: true,
        set(this: WasmModule, value: unknown): void {
            stopAwaitingWasmModule();
            Object.assign(this, { [TELLTALE]: value });
            // The rest of its functions are added in the same go.
            void Promise.resolve().then(() => safely(() => takeModule(this)));
        },
    });
}

export function stopAwaitingWasmModule(): void {
    Reflect.deleteProperty(Object.prototype, TELLTALE);
}

/** Unlike `watch`, this goes on while nobody listens: what the engine is told depends on it. */
function follow(
    holder: object,
    name: string,
    note: (args: number[], result: number) => void,
): void {
    const functions = holder as Record<string, (...args: number[]) => number>;
    const original = functions[name];
    if (!original) throw new Error(`this build's Box2D has no ${name}`);
    functions[name] = function (this: unknown, ...args: number[]): number {
        const result = original.apply(this, args);
        safely(() => note(args, result));
        return result;
    };
}

function takeModule(module: WasmModule): void {
    const needed: (keyof WasmModule)[] = ['ContactGetFixture', 'FixtureGetShape', 'Vec2VectorGet'];
    if (!needed.every((name) => name in module)) return;
    wasm.module = module;

    // A polygon's corners can't be asked for, so they are noted as they are set.
    const polygons = new Map<number, object>();
    let lastVector = 0;
    let lastShape = 0;
    follow(module, 'Vec2VectorGetPtr', ([vector]) => (lastVector = vector));
    follow(module, 'PolygonShapeSet', ([shape, _corners, count]) => {
        const points: Pair[] = [];
        for (let index = 0; index < count; index++) {
            const { x, y } = module.Vec2VectorGet(lastVector, index);
            points.push([x, y]);
        }
        polygons.set(shape, { Hull: points });
    });
    follow(module, 'PolygonShapeSetAsBoxWithCenterAndAngle', ([shape, width, height, x, y]) =>
        polygons.set(shape, { Box: { half_size: [width, height], center: [x, y] } }),
    );
    follow(module, 'FixtureDefSetAll', ([_definition, shape]) => (lastShape = shape));
    follow(module, 'ContactSetEnabled', ([contact, isOn]) => {
        if (isOn) wasm.switchedOff.delete(contact);
        else wasm.switchedOff.add(contact);
    });

    const listening = hearEverything(module);
    let lastKey = 0;
    follow(module, 'BodyCreateFixture', ([body], fixture) => {
        const radius = module.ShapeGetRadius(lastShape);
        let shape = polygons.get(lastShape);
        polygons.delete(lastShape);
        if (!shape) {
            const { x, y } = module.CircleShapeGetPosition(lastShape);
            shape = { Circle: { center: [x, y], radius } };
        }
        wasm.fixtures.delete(fixture);
        wasm.fixtures.set(fixture, { key: ++lastKey, body, shape, radius, isAskedFor: false });
        listening.add(fixture);
    });
    follow(module, 'BodyDestroyFixture', ([_body, fixture]) => {
        wasm.fixtures.delete(fixture);
        listening.remove(fixture);
    });
}

interface Listening {
    add(fixture: number): void;
    remove(fixture: number): void;
}

/**
 * The module drops the callbacks of fixtures that the engine has not asked for. So it is asked for
 * all of them, and the dropping is done here instead.
 */
function hearEverything(module: WasmModule): Listening {
    const askedFor = new Set<number>();
    const registered = new Set<number>();
    let real: WasmListener | null = null;
    const listening: Listening = {
        add(fixture) {
            if (!registered.has(fixture)) real?.registerContactFixture(fixture);
            registered.add(fixture);
        },
        remove(fixture) {
            if (registered.delete(fixture)) real?.unregisterContactFixture(fixture);
        },
    };
    const setAskedFor = (fixture: number, isAskedFor: boolean): void => {
        if (isAskedFor) listening.add(fixture);
        if (isAskedFor) askedFor.add(fixture);
        else askedFor.delete(fixture);
        const known = wasm.fixtures.get(fixture);
        if (known) known.isAskedFor = isAskedFor;
    };

    const implement = module.ContactListener.implement;
    module.ContactListener.implement = function (this: unknown, methods): WasmListener {
        const ours: Record<string, AnyFunction> = {};
        for (const [callback, name] of LISTENER_METHODS.entries()) {
            const forward = (...args: unknown[]): void => {
                const { x: a, y: b } = module.ContactGetFixture(args[0] as number);
                if (askedFor.has(a) || askedFor.has(b)) methods[name](...args);
            };
            ours[name] = watched<unknown, number[]>(forward, (recorder, _self, args) =>
                wasm.hear?.(recorder, callback, args[0], args[1]),
            );
        }
        const listener = implement.call(this, ours);
        real = {
            registerContactFixture: listener.registerContactFixture.bind(listener),
            unregisterContactFixture: listener.unregisterContactFixture.bind(listener),
        };
        listener.registerContactFixture = (fixture) => setAskedFor(fixture, true);
        listener.unregisterContactFixture = (fixture) => setAskedFor(fixture, false);
        return listener;
    };
    return listening;
}
