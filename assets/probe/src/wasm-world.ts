// Box2D as wasm. It offers no tree and no list of contacts, so only those that touch are known.

import { enterStep } from './box2d-callbacks';
import {
    GROUND,
    type NativeBody,
    filtersMeet,
    putImpulse,
    writeBody,
    writeFixture,
} from './box2d-rows';
import { ContactFlag, type Piece, openCallback } from './callbacks';
import type { Body, Collider, Point } from './engine';
import { BEGIN, type BackEnd, END, POST_SOLVE, PRE_SOLVE } from './game';
import { type After, watch } from './guard';
import { writeJoint } from './joints';
import { Audience, NOT_LOGGED, Phase } from './journal';
import type { Recorder } from './recorder';
import { Keys } from './rows';
import { type WasmFixture, type WasmModule, wasm } from './wasm-module';

interface WasmBody extends NativeBody {
    $$: { ptr: number };
    IsEnabled(): boolean;
}

export interface WasmPhysicsWorld {
    impl: object;
    groundBodyImpl: WasmBody;
}

interface WasmJoint {
    GetAnchorA(): Point;
    GetAnchorB(): Point;
}

interface OwnedFixture extends Piece {
    body: WasmBody;
}

interface WasmTouch {
    serial: number;
    /** Pointers, and the fixtures that they stood for at the BEGIN. */
    pointers: [number, number];
    fixtures: [WasmFixture, WasmFixture];
    reports: boolean;
    /** Its last callback was its BEGIN. */
    hasJustBegun: boolean;
}

export function wasmBackEnd(world: WasmPhysicsWorld): BackEnd {
    if (!wasm.module) {
        throw new Error(
            "Box2D's wasm module could not be read: the plugin starts too late for it, or this " +
                'release offers too little by call. Choose the box2d back end to attach.',
        );
    }
    return new WasmWorld(wasm.module, world);
}

function nativeBodyOf(body: Body | null): WasmBody | null {
    return (body as { impl?: { impl?: WasmBody | null } } | null)?.impl?.impl ?? null;
}

class WasmWorld implements BackEnd {
    readonly name = 'Wasm';
    private readonly module: WasmModule;
    private readonly ground: WasmBody;
    private readonly bodyKeys = new Keys();
    private readonly owners = new WeakMap<WasmFixture, OwnedFixture>();
    /** By the contact's pointer. */
    private readonly touches = new Map<number, WasmTouch>();
    private lastSerial = 0;

    constructor(module: WasmModule, world: WasmPhysicsWorld) {
        this.module = module;
        this.ground = world.groundBodyImpl;
        watch(world.impl, 'Step', enterStep);
        wasm.hear = (recorder, callback, contact, impulse) =>
            this.hear(recorder, callback, contact, impulse);
    }

    writeWorld(recorder: Recorder): void {
        const { registry, contacts, fixtures, rows } = recorder;
        const keyOfPointer = new Map([[this.ground.$$.ptr, GROUND]]);
        for (const component of registry.all('body')) {
            const body = nativeBodyOf(component);
            if (!body) continue;
            const key = this.bodyKeys.of(body);
            keyOfPointer.set(body.$$.ptr, key);
            writeBody(recorder, key, registry.idOfLive(component), body, body.IsEnabled());
        }
        for (const [pointer, fixture] of wasm.fixtures) {
            const owned = this.ownerOf(recorder, pointer);
            const body = keyOfPointer.get(fixture.body);
            if (!owned || body === undefined) continue;
            if (body !== GROUND && body !== this.bodyKeys.of(owned.body)) continue;
            if (!fixtures.has(fixture.key)) recorder.shapes.push([fixture.key, fixture.shape]);
            writeFixture(recorder, fixture.key, body, owned, {
                sensor: this.module.FixtureIsSensor(pointer),
                marked: fixture.isAskedFor,
                listening: Boolean(owned.collider.body?.enabledContactListener),
                density: this.module.FixtureGetDensity(pointer),
                friction: this.module.FixtureGetFriction(pointer),
                restitution: this.module.FixtureGetRestitution(pointer),
                filter: this.module.FixtureGetFilterData(pointer),
            });
        }
        for (const [contact, touch] of this.touches) {
            if (!touch.fixtures.every(({ key }) => fixtures.isInThisRound(key))) {
                this.touches.delete(contact);
                continue;
            }
            contacts.begin(touch.serial);
            for (const { key } of touch.fixtures) rows.put(key);
            this.putContact(recorder, contact, touch);
            contacts.end();
        }
        this.writeJoints(recorder);
    }

    private writeJoints(recorder: Recorder): void {
        const { game, registry } = recorder;
        for (const joint of registry.all('joint')) {
            const native = game.nativeJoint(joint) as WasmJoint | null;
            const own = joint.node._components.find((one) => game.roleOf(one) === 'body');
            const first = nativeBodyOf((own as Body | undefined) ?? null);
            const second = joint.connectedBody ? nativeBodyOf(joint.connectedBody) : this.ground;
            // Without both of its bodies the joint has been freed.
            if (!native || !first || !second) continue;
            const keyOf = (body: WasmBody): number =>
                body === this.ground ? GROUND : this.bodyKeys.of(body);
            const anchors = [native.GetAnchorA(), native.GetAnchorB()];
            writeJoint(recorder, joint, [keyOf(first), keyOf(second)], anchors);
        }
    }

    private ownerOf({ game, registry }: Recorder, pointer: number): OwnedFixture | undefined {
        const fixture = wasm.fixtures.get(pointer);
        if (!fixture) return undefined;
        const known = this.owners.get(fixture);
        if (known) return known;
        type Built = Collider & { impl?: { getFixtureIndex(fixture: number): number } | null };
        for (const collider of registry.all('collider') as Built[]) {
            const piece = collider.impl?.getFixtureIndex(pointer) ?? -1;
            if (piece < 0) continue;
            const component = collider.node._components.find((one) => game.roleOf(one) === 'body');
            const own = nativeBodyOf((component as Body | undefined) ?? null);
            const body = own?.$$.ptr === fixture.body ? own : this.ground;
            const owned = { collider, piece, body };
            this.owners.set(fixture, owned);
            return owned;
        }
        return undefined;
    }

    private hear(
        recorder: Recorder,
        callback: number,
        contact: number,
        impulse: number,
    ): After | void {
        const { module } = this;
        const { journal, rows } = recorder;
        const touch = this.touchOf(contact, callback);
        const a = touch && this.ownerOf(recorder, touch.pointers[0]);
        const b = touch && this.ownerOf(recorder, touch.pointers[1]);
        if (!touch || !a || !b) return;
        // The parts of a step can be told only by the order of its callbacks.
        if (journal.phase === Phase.Collide && callback === POST_SOLVE) journal.phase = Phase.Solve;
        if (journal.phase === Phase.Solve && callback !== POST_SOLVE) {
            journal.phase = Phase.TimeOfImpact;
        }
        if (callback === BEGIN || callback === PRE_SOLVE) {
            // Box2D switches a contact on as it updates it, just before the first of these.
            if (callback === BEGIN || !touch.hasJustBegun) wasm.switchedOff.delete(contact);
            touch.hasJustBegun = callback === BEGIN;
        }

        const impulses: [number, number][] = [];
        const count = callback === POST_SOLVE ? module.ContactImpulseGetCount(impulse) : 0;
        for (let index = 0; index < count; index++) {
            const normal = module.ContactImpulseGetNormalImpulse(impulse, index);
            impulses.push([normal, module.ContactImpulseGetTangentImpulse(impulse, index)]);
        }
        const filterOf = (side: number) => module.FixtureGetFilterData(touch.pointers[side]);
        const isLeaving = callback === END && !journal.isLocked;
        const open = openCallback(recorder, {
            callback,
            serial: touch.serial,
            a,
            b,
            isFiltered: callback === END && !filtersMeet(filterOf(0), filterOf(1)),
            normalImpulse: impulses.reduce((sum, [normal]) => sum + normal, 0),
            silence: isLeaving && touch.reports ? Audience.SwitchedOff : Audience.ListenerLate,
        });
        if (open.index !== NOT_LOGGED) {
            for (const [side, { body }] of [a, b].entries()) {
                const angle = body.GetAngle();
                rows.putPoint(body.GetPosition());
                rows.put(Math.sin(angle));
                rows.put(Math.cos(angle));
                rows.put(touch.fixtures[side].radius);
            }
            this.putContact(recorder, contact, touch);
            for (const [normal, tangent] of impulses) putImpulse(recorder, normal, tangent);
            rows.end();
        }
        return () => journal.close();
    }

    private touchOf(contact: number, callback: number): WasmTouch | undefined {
        if (callback === BEGIN) {
            const { x, y } = this.module.ContactGetFixture(contact);
            const a = wasm.fixtures.get(x);
            const b = wasm.fixtures.get(y);
            if (!a || !b) return undefined;
            this.touches.set(contact, {
                serial: ++this.lastSerial,
                pointers: [x, y],
                fixtures: [a, b],
                reports: a.isAskedFor || b.isAskedFor,
                hasJustBegun: false,
            });
        }
        const touch = this.touches.get(contact);
        if (callback === END) this.touches.delete(contact);
        return touch;
    }

    /** In the order of a `KnownContact`'s numbers. */
    private putContact({ rows }: Recorder, contact: number, touch: WasmTouch): void {
        const { module } = this;
        const isSensor = touch.pointers.some((fixture) => module.FixtureIsSensor(fixture));
        rows.put(
            (isSensor ? ContactFlag.Sensor : 0) |
                (wasm.switchedOff.has(contact) ? 0 : ContactFlag.Enabled) |
                (module.ContactIsTouching(contact) ? ContactFlag.Touching : 0) |
                (touch.reports ? ContactFlag.Reports : 0),
        );
        rows.put(module.ContactGetFriction(contact));
        rows.put(module.ContactGetRestitution(contact));
        rows.put(module.ContactGetTangentSpeed(contact));
        const manifold = module.ContactGetManifold(contact);
        const count = isSensor ? 0 : module.ManifoldGetPointCount(manifold);
        rows.put(count);
        if (count === 0) return;
        rows.put(module.ManifoldGetType(manifold));
        rows.put(module.ManifoldGetLocalPointValueX(manifold));
        rows.put(module.ManifoldGetLocalPointValueY(manifold));
        rows.put(module.ManifoldGetLocalNormalValueX(manifold));
        rows.put(module.ManifoldGetLocalNormalValueY(manifold));
        for (let index = 0; index < count; index++) {
            const point = module.ManifoldGetManifoldPointPtr(manifold, index);
            rows.put(module.ManifoldPointGetLocalPointX(point));
            rows.put(module.ManifoldPointGetLocalPointY(point));
            rows.put(module.ManifoldPointGetNormalImpulse(point));
            rows.put(module.ManifoldPointGetTangentImpulse(point));
        }
    }
}
