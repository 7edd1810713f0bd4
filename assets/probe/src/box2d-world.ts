// Reading the JavaScript Box2D's world: bodies, fixtures, the tree, contacts and joints.

import { KnownContact, type KnownFixture, edgeOf } from './box2d-contact';
import { GROUND, writeBody, writeFixture } from './box2d-rows';
import type {
    B2Body,
    B2Contact,
    B2Fixture,
    B2Joint,
    B2Shape,
    B2TreeNode,
    B2World,
} from './box2d-types';
import { pair } from './engine';
import type { BackEnd } from './game';
import { watch } from './guard';
import { writeJoint } from './joints';
import type { Recorder } from './recorder';
import { Keys } from './rows';

const NO_TREE_NODE = -1;

/** A field of ours on each contact. A `WeakMap` is too slow for every callback. */
const KNOWN = Symbol('known');
type TaggedContact = B2Contact & { [KNOWN]?: KnownContact };

export class Box2dWorld implements BackEnd {
    readonly name = 'Box2d';
    readonly world: B2World;
    /** Scripts are told after the step, whatever Box2D's listener was told. */
    readonly tellsAfterStep: boolean;
    private readonly ground: B2Body | undefined;
    private readonly bodyKeys = new Keys();
    private readonly fixtures = new WeakMap<B2Fixture, KnownFixture>();
    private lastSerial = 0;
    private nextFixtureKey = 1;

    constructor(world: B2World, ground: B2Body | undefined) {
        this.world = world;
        this.ground = ground;
        const manager = world.m_contactManager;
        this.tellsAfterStep = manager.m_contactListener.finalizeContactEvent !== undefined;
        watch(manager.m_contactFactory, 'Create', () => ({ result }) => {
            // It comes from a pool. Knowing it now numbers contacts in the order of their making.
            if (!result) return;
            (result as TaggedContact)[KNOWN] = undefined;
            this.known(result as B2Contact);
        });
        const madeBefore: B2Contact[] = [];
        for (let one = world.GetContactList(); one; one = one.GetNext()) madeBefore.push(one);
        for (const contact of madeBefore.reverse()) this.known(contact);
    }

    /** Undefined if either fixture has no collider. */
    known(contact: TaggedContact): KnownContact | undefined {
        let known = contact[KNOWN];
        if (known) return known;
        const a = this.pieceOf(contact.GetFixtureA());
        const b = this.pieceOf(contact.GetFixtureB());
        if (!a || !b) return undefined;
        known = new KnownContact(contact, ++this.lastSerial, [a, b], this.tellsAfterStep);
        contact[KNOWN] = known;
        return known;
    }

    /** Undefined for one that the game has made without a collider. */
    pieceOf(fixture: B2Fixture): KnownFixture | undefined {
        const known = this.fixtures.get(fixture);
        if (known) return known;
        const collider = fixture.m_userData?.collider ?? fixture.collider;
        if (!collider?.node) return undefined;
        const piece =
            fixture.collider?._getFixtureIndex(fixture) ??
            fixture.m_userData?.getFixtureIndex(fixture);
        const reported = this.world.m_contactManager.m_contactListener._contactFixtures;
        const marked = reported ? reported.includes(fixture) : true;
        const met = {
            collider,
            piece: Math.max(0, piece ?? 0),
            key: 0,
            marked,
            transform: fixture.GetBody().GetTransform(),
            radius: fixture.GetShape().m_radius,
        };
        this.fixtures.set(fixture, met);
        return met;
    }

    writeWorld(recorder: Recorder): void {
        // Box2D's lists have the newest first, and keys must count up from the oldest.
        const bodies: B2Body[] = [];
        for (let body = this.world.GetBodyList(); body; body = body.GetNext()) bodies.push(body);
        for (const body of bodies.reverse()) this.writeBodyAndFixtures(recorder, body);

        const root = this.world.m_contactManager.m_broadPhase.m_tree.m_root;
        const rootId = root ? this.writeTree(recorder, root) : NO_TREE_NODE;
        recorder.treeRoot = rootId === NO_TREE_NODE ? null : rootId;

        for (let one = this.world.GetContactList(); one; one = one.GetNext()) {
            this.writeContact(recorder, one);
        }
        this.writeJoints(recorder);
    }

    private keyOfBody(body: B2Body): number {
        const hasOwner = (body.m_userData?.rigidBody ?? body.body)?.node;
        return hasOwner ? this.bodyKeys.of(body) : GROUND;
    }

    private writeBodyAndFixtures(recorder: Recorder, body: B2Body): void {
        const owner = body.m_userData?.rigidBody ?? body.body;
        const key = this.keyOfBody(body);
        if (owner && key !== GROUND) {
            writeBody(recorder, key, recorder.registry.idOfLive(owner), body, body.IsActive());
        } else if (body !== this.ground) {
            if (body.GetFixtureList()) recorder.hasBareFixtures = true;
            return;
        }
        const fixtures: B2Fixture[] = [];
        for (let one = body.GetFixtureList(); one; one = one.GetNext()) fixtures.push(one);
        for (const fixture of fixtures.reverse()) this.writeFixtureOf(recorder, key, fixture);
    }

    private writeFixtureOf(recorder: Recorder, body: number, fixture: B2Fixture): void {
        const known = this.pieceOf(fixture);
        if (!known) {
            recorder.hasBareFixtures = true;
            return;
        }
        const shape = fixture.GetShape();
        const children = shape.GetChildCount();
        if (known.key === 0) {
            known.key = this.nextFixtureKey;
            this.nextFixtureKey += children;
        }
        const owner = known.collider.body;
        const values = {
            sensor: fixture.IsSensor(),
            marked: known.marked,
            listening: owner ? owner.enabledContactListener : this.tellsAfterStep,
            density: fixture.GetDensity(),
            friction: fixture.GetFriction(),
            restitution: fixture.GetRestitution(),
            filter: fixture.GetFilterData(),
        };
        for (let child = 0; child < children; child++) {
            const key = known.key + child;
            if (!recorder.fixtures.has(key)) recorder.shapes.push([key, nativeShape(shape, child)]);
            writeFixture(recorder, key, body, edgeOf(known, child), values);
        }
    }

    /** Its key, or 0 if it is not in the frame. */
    private keyOfFixture(
        recorder: Recorder,
        fixture: KnownFixture | undefined,
        child: number,
    ): number {
        const key = fixture?.key;
        if (!key) return 0;
        if (recorder.hasBareFixtures && !recorder.fixtures.isInThisRound(key)) return 0;
        return key + child;
    }

    /** Returns the node's id. Leaves that we can't show are left out, with their branches. */
    private writeTree(recorder: Recorder, node: B2TreeNode): number {
        const { tree, rows } = recorder;
        if (node.child1 && node.child2) {
            const first = this.writeTree(recorder, node.child1);
            const second = this.writeTree(recorder, node.child2);
            if (first === NO_TREE_NODE) return second;
            if (second === NO_TREE_NODE) return first;
            tree.begin(node.m_id);
            rows.put(first);
            rows.put(second);
        } else {
            const { fixture, childIndex } = node.userData;
            const key = this.keyOfFixture(recorder, this.fixtures.get(fixture), childIndex);
            if (key === 0) return NO_TREE_NODE;
            tree.begin(node.m_id);
            rows.put(key);
            rows.putPoint(node.aabb.lowerBound);
            rows.putPoint(node.aabb.upperBound);
        }
        tree.end();
        return node.m_id;
    }

    private writeContact(recorder: Recorder, contact: B2Contact): void {
        const { contacts, rows } = recorder;
        const known = this.known(contact);
        if (!known) return;
        const a = this.keyOfFixture(recorder, known.fixtureA, contact.GetChildIndexA());
        const b = this.keyOfFixture(recorder, known.fixtureB, contact.GetChildIndexB());
        if (a === 0 || b === 0) return;
        contacts.begin(known.serial);
        rows.put(a);
        rows.put(b);
        known.putAtFrameEnd(recorder);
        contacts.end();
    }

    private writeJoints(recorder: Recorder): void {
        for (const joint of recorder.registry.all('joint')) {
            const native = recorder.game.nativeJoint(joint) as B2Joint | null;
            if (!native) continue;
            const bodies = [native.GetBodyA(), native.GetBodyB()];
            // Destroying a body takes its joints with it, and does not tell their components.
            const isGone = (body: B2Body): boolean =>
                this.bodyKeys.has(body) && !recorder.bodies.isInThisRound(this.bodyKeys.of(body));
            if (bodies.some(isGone)) continue;
            const keys = bodies.map((body) => this.keyOfBody(body));
            const anchors = [native.GetAnchorA({ x: 0, y: 0 }), native.GetAnchorB({ x: 0, y: 0 })];
            writeJoint(recorder, joint, keys, anchors);
        }
    }
}

function nativeShape(shape: B2Shape, child: number): object {
    const radius = shape.m_radius;
    if (shape.m_p) return { Circle: { center: pair(shape.m_p), radius } };
    if (!shape.m_normals) {
        return { Segment: { ends: shape.m_vertices.slice(child, child + 2).map(pair), radius } };
    }
    return {
        Polygon: {
            vertices: shape.m_vertices.slice(0, shape.m_count).map(pair),
            normals: shape.m_normals.slice(0, shape.m_count).map(pair),
            skin: radius,
            centroid: pair(shape.m_centroid),
        },
    };
}
