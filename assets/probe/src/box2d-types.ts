// The parts of the JavaScript Box2D that the probe reads.

import type { Filter, NativeBody } from './box2d-rows';
import type { Body, Collider, Contact, Point } from './engine';

export interface B2World {
    m_contactManager: {
        m_contactListener: B2Listener;
        m_contactFactory: object;
        m_broadPhase: { m_tree: { m_root: B2TreeNode | null } };
    };
    GetBodyList(): B2Body | null;
    GetContactList(): B2Contact | null;
}

export interface B2Listener {
    _contactFixtures?: B2Fixture[];
    /** Only 3.7.2 to 3.7.4 have it, which tell scripts after the step. */
    finalizeContactEvent?(): void;
}

export interface B2Transform {
    p: Point;
    q: { s: number; c: number };
}

export interface B2Body extends NativeBody {
    /** 3.x, and then 2.4. */
    m_userData?: { rigidBody?: Body } | null;
    body?: Body | null;
    IsActive(): boolean;
    GetTransform(): B2Transform;
    GetNext(): B2Body | null;
    GetFixtureList(): B2Fixture | null;
}

export interface B2Fixture {
    /** 3.x, and then 2.4. Both are cleared before the END that removing it fires. */
    m_userData?: { collider?: Collider; getFixtureIndex(fixture: B2Fixture): number } | null;
    collider?: (Collider & { _getFixtureIndex(fixture: B2Fixture): number }) | null;
    GetNext(): B2Fixture | null;
    GetBody(): B2Body;
    GetShape(): B2Shape;
    GetFilterData(): Filter;
    SetFilterData(filter: Filter & { groupIndex: number }): void;
    IsSensor(): boolean;
    GetDensity(): number;
    GetFriction(): number;
    GetRestitution(): number;
}

export interface B2Shape {
    m_radius: number;
    m_p?: Point;
    m_count: number;
    m_vertices: Point[];
    /** A chain has none. */
    m_normals?: Point[];
    m_centroid: Point;
    /** A chain's edges. Any other shape is one. */
    GetChildCount(): number;
}

export interface B2TreeNode {
    m_id: number;
    aabb: { lowerBound: Point; upperBound: Point };
    child1: B2TreeNode | null;
    child2: B2TreeNode | null;
    userData: { fixture: B2Fixture; childIndex: number };
}

export interface B2Manifold {
    type: number;
    pointCount: number;
    localPoint: Point;
    localNormal: Point;
    points: { localPoint: Point; normalImpulse: number; tangentImpulse: number }[];
}

export interface B2Contact {
    /** What scripts are given: in 3.x, and then in 2.4. */
    m_userData?: Contact | null;
    _contact?: Contact | null;
    _shouldReport?: boolean;
    GetNext(): B2Contact | null;
    GetFixtureA(): B2Fixture;
    GetFixtureB(): B2Fixture;
    GetChildIndexA(): number;
    GetChildIndexB(): number;
    GetManifold(): B2Manifold;
    IsTouching(): boolean;
    IsEnabled(): boolean;
    GetFriction(): number;
    GetRestitution(): number;
    GetTangentSpeed(): number;
}

export interface B2Impulse {
    count: number;
    normalImpulses: number[];
    tangentImpulses: number[];
}

export interface B2Joint {
    GetBodyA(): B2Body;
    GetBodyB(): B2Body;
    GetAnchorA(out: Point): Point;
    GetAnchorB(out: Point): Point;
}
