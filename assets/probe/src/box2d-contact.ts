// One of the JavaScript Box2D's contacts, with what need not be read from it again.
//
// A heap has a thousand callbacks in a frame. Reading is what they cost, since each of Box2D's
// vectors is several objects, scattered in memory.

import { filtersMeet } from './box2d-rows';
import type { B2Contact, B2Impulse, B2Transform } from './box2d-types';
import { ContactFlag, type Piece, flagsOfScripts } from './callbacks';
import { type Journal, Phase } from './journal';
import type { Recorder } from './recorder';
import type { Rows } from './rows';

/** Places in a contact's numbers, which are its flags, its material and its manifold. */
const POINT_COUNT = 4;
const FIRST_POINT = 10;
const NUMBERS_OF_POINT = 4;
const MOST_POINTS = 2;
const NO_NUMBERS = Array.from({ length: FIRST_POINT + MOST_POINTS * NUMBERS_OF_POINT }, () => NaN);

export interface KnownFixture extends Piece {
    /** Each edge of a chain is a fixture to us, and has the next key. 0 until it is first sent. */
    key: number;
    marked: boolean;
    /** Its body's own, which Box2D changes in place. */
    transform: B2Transform;
    radius: number;
}

/** The piece that one edge of a chain is to us. */
export function edgeOf(fixture: Piece, child: number): Piece {
    return child === 0 ? fixture : { collider: fixture.collider, piece: fixture.piece + child };
}

export class KnownContact {
    readonly serial: number;
    readonly fixtureA: KnownFixture;
    readonly fixtureB: KnownFixture;
    readonly a: Piece;
    readonly b: Piece;
    private readonly contact: B2Contact;
    private readonly tellsAfterStep: boolean;
    private readonly numbers = NO_NUMBERS.slice();
    /** The journal's `scriptTurns` when they were read. Between steps, only scripts change them. */
    private readAt = -1;
    /** It has had its POST_SOLVE, and its row for the frame is still to be written. */
    private isSolved = false;

    constructor(
        contact: B2Contact,
        serial: number,
        [fixtureA, fixtureB]: KnownFixture[],
        tellsAfterStep: boolean,
    ) {
        this.serial = serial;
        this.fixtureA = fixtureA;
        this.fixtureB = fixtureB;
        this.a = edgeOf(fixtureA, contact.GetChildIndexA());
        this.b = edgeOf(fixtureB, contact.GetChildIndexB());
        this.contact = contact;
        this.tellsAfterStep = tellsAfterStep;
    }

    passesFilter(): boolean {
        const { contact } = this;
        return filtersMeet(
            contact.GetFixtureA().GetFilterData(),
            contact.GetFixtureB().GetFilterData(),
        );
    }

    /** At a callback. Box2D works out a new manifold just before each but POST_SOLVE. */
    refresh({ phase, scriptTurns }: Journal, impulse?: B2Impulse): void {
        this.isSolved = impulse !== undefined;
        if (!impulse || this.readAt !== scriptTurns) {
            this.read();
            this.readAt = scriptTurns;
        } else if (phase === Phase.Solve) {
            // Box2D has just stored these in the manifold, which it does not do for an impact.
            for (let index = 0; index < impulse.count; index++) {
                const at = FIRST_POINT + index * NUMBERS_OF_POINT;
                this.numbers[at + 2] = impulse.normalImpulses[index];
                this.numbers[at + 3] = impulse.tangentImpulses[index];
            }
        }
    }

    /** For a callback's row: where the two are at this moment, and then the contact. */
    putWithSides(rows: Rows): void {
        putSide(rows, this.fixtureA);
        putSide(rows, this.fixtureB);
        rows.putAll(this.numbers, this.length());
    }

    putAtFrameEnd({ journal, rows }: Recorder): void {
        if (!this.isSolved || this.readAt !== journal.scriptTurns) this.read();
        this.isSolved = false;
        rows.putAll(this.numbers, this.length());
    }

    private length(): number {
        const count = this.numbers[POINT_COUNT];
        return count === 0 ? POINT_COUNT + 1 : FIRST_POINT + count * NUMBERS_OF_POINT;
    }

    private read(): void {
        const { contact, numbers } = this;
        const isSensor = contact.GetFixtureA().IsSensor() || contact.GetFixtureB().IsSensor();
        numbers[0] =
            flagsOfScripts(contact.m_userData ?? contact._contact) |
            (isSensor ? ContactFlag.Sensor : 0) |
            (contact.IsEnabled() ? ContactFlag.Enabled : 0) |
            (contact.IsTouching() ? ContactFlag.Touching : 0) |
            (contact._shouldReport || this.tellsAfterStep ? ContactFlag.Reports : 0);
        numbers[1] = contact.GetFriction();
        numbers[2] = contact.GetRestitution();
        numbers[3] = contact.GetTangentSpeed();
        const manifold = contact.GetManifold();
        const count = isSensor ? 0 : manifold.pointCount;
        numbers[POINT_COUNT] = count;
        if (count === 0) return;

        numbers[5] = manifold.type;
        numbers[6] = manifold.localPoint.x;
        numbers[7] = manifold.localPoint.y;
        numbers[8] = manifold.localNormal.x;
        numbers[9] = manifold.localNormal.y;
        for (let index = 0; index < count; index++) {
            const point = manifold.points[index];
            const at = FIRST_POINT + index * NUMBERS_OF_POINT;
            numbers[at] = point.localPoint.x;
            numbers[at + 1] = point.localPoint.y;
            numbers[at + 2] = point.normalImpulse;
            numbers[at + 3] = point.tangentImpulse;
        }
    }
}

function putSide(rows: Rows, { transform, radius }: KnownFixture): void {
    const { p, q } = transform;
    rows.put(p.x);
    rows.put(p.y);
    rows.put(q.s);
    rows.put(q.c);
    rows.put(radius);
}
