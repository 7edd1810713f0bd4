// The rows that both builds of Box2D fill in alike.

import { type Piece, idOfPiece } from './callbacks';
import { PIXELS_PER_METRE, type Point } from './engine';
import type { Recorder } from './recorder';

/** The key of the hidden body that holds colliders with no body of their own. */
export const GROUND = 0;

export interface NativeBody {
    /** On wasm it is an object. */
    GetType(): number | { value: number };
    GetPosition(): Point;
    GetAngle(): number;
    GetLocalCenter(): Point;
    GetLinearVelocity(): Point;
    GetAngularVelocity(): number;
    GetMass(): number;
    GetInertia(): number;
    GetLinearDamping(): number;
    GetAngularDamping(): number;
    GetGravityScale(): number;
    IsFixedRotation(): boolean;
    IsBullet(): boolean;
    IsSleepingAllowed(): boolean;
    IsAwake(): boolean;
}

export interface Filter {
    categoryBits: number;
    maskBits: number;
}

export interface FixtureValues {
    sensor: boolean;
    /** The engine reports its contacts. */
    marked: boolean;
    listening: boolean;
    density: number;
    friction: number;
    restitution: number;
    filter: Filter;
}

/** `owner` is the id of its component. */
export function writeBody(
    { bodies, rows }: Recorder,
    key: number,
    owner: number,
    body: NativeBody,
    isEnabled: boolean,
): void {
    const type = body.GetType();
    bodies.begin(key);
    rows.put(owner);
    rows.put(typeof type === 'object' ? type.value : type);
    rows.put(
        (body.IsFixedRotation() ? 1 : 0) |
            (body.IsBullet() ? 2 : 0) |
            (body.IsSleepingAllowed() ? 4 : 0) |
            (body.IsAwake() ? 8 : 0) |
            (isEnabled ? 16 : 0),
    );
    rows.putPoint(body.GetPosition());
    rows.put(body.GetAngle());
    rows.putPoint(body.GetLocalCenter());
    rows.putPoint(body.GetLinearVelocity());
    rows.put(body.GetAngularVelocity());
    rows.put(body.GetMass());
    rows.put(body.GetInertia());
    rows.put(body.GetLinearDamping());
    rows.put(body.GetAngularDamping());
    rows.put(body.GetGravityScale());
    bodies.end();
}

export function writeFixture(
    { fixtures, registry, rows }: Recorder,
    key: number,
    body: number,
    piece: Piece,
    values: FixtureValues,
): void {
    fixtures.begin(key);
    rows.put(body);
    rows.put(idOfPiece(registry, piece));
    rows.put(piece.piece);
    rows.put((values.sensor ? 1 : 0) | (values.marked ? 2 : 0) | (values.listening ? 4 : 0));
    rows.put(values.filter.categoryBits >>> 0);
    rows.put(values.filter.maskBits >>> 0);
    rows.put(values.density);
    rows.put(values.friction);
    rows.put(values.restitution);
    fixtures.end();
}

export function filtersMeet(a: Filter, b: Filter): boolean {
    return (a.categoryBits & b.maskBits) !== 0 && (b.categoryBits & a.maskBits) !== 0;
}

/** Adds a callback's impulses, if it has any, as `getImpulse()` gives them. */
export function putImpulse({ rows }: Recorder, normal: number, tangent: number): void {
    rows.put(normal * PIXELS_PER_METRE);
    rows.put(tangent);
}
