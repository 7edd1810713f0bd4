import {
    _decorator,
    BoxCollider2D,
    CircleCollider2D,
    Contact2DType,
    EJoint2DType,
    ERigidBody2DType,
    FixedJoint2D,
    HingeJoint2D,
    MouseJoint2D,
    Node,
    Physics2DUtils,
    PhysicsGroup,
    PhysicsSystem2D,
    PolygonCollider2D,
    RigidBody2D,
    selector,
    Size,
    v2,
} from 'cc';
import { Case, frames, near, same } from './checks';

const system = PhysicsSystem2D.instance;
const flat = (points) => points.flatMap(({ x, y }) => [x, y]);

@_decorator.ccclass('Api')
export class Api extends Case {
    async run() {
        this.settings();
        this.polygons();
        this.shapes();
        this.tags();
        await this.box2d();
        await this.joints();
    }

    /** A body with a box of one square metre, outside the scene. */
    crate(x: number, y: number, type: number = ERigidBody2DType.Dynamic) {
        const node = new Node();
        node.setPosition(x, y);
        const body = node.addComponent(RigidBody2D);
        body.type = type;
        node.addComponent(BoxCollider2D).size = new Size(32, 32);
        return body;
    }

    settings() {
        system.gravity.y = -50;
        near(system.physicsWorld.impl.GetGravity().y, -10);
        const changed = system.gravity;
        system.gravity = changed;
        near(system.physicsWorld.impl.GetGravity().y, -50 / 32);
        system.physicsWorld.setGravity(v2(1, 0));
        near(flat([system.gravity]), [32, 0]);
        system.gravity = v2();

        const matrix = system.collisionMatrix;
        same(Object.keys(matrix).length, 32);
        matrix[1 << 31] = 5;
        same([matrix[1], matrix[1 << 31], matrix[3]], [1, 5, undefined]);

        same(
            [PhysicsGroup.DEFAULT, PhysicsGroup[1], ERigidBody2DType[2]],
            [1, 'DEFAULT', 'Dynamic'],
        );
        same([Contact2DType.None, selector.id], ['none-contact', 'box2d']);
        same(selector.physicsWorld === system.physicsWorld, true);
    }

    tags() {
        const collider = this.crate(0, 0).getComponent(BoxCollider2D);
        for (const tag of [3, 'wall', '4', NaN, 5]) {
            collider.tag = tag;
            same(Object.is(collider.tag, tag), true);
        }
    }

    polygons() {
        const { PolygonPartition, PolygonSeparator } = Physics2DUtils;
        const ell = [v2(0, 0), v2(2, 0), v2(2, 1), v2(1, 1), v2(1, 2), v2(0, 2)];
        const pieces = PolygonPartition.ConvexPartition(ell);
        const edges = pieces.flatMap((piece) =>
            piece.map((from, at) => [from, piece[(at + 1) % piece.length]]),
        );
        const twiceArea = edges.reduce((sum, [from, to]) => sum + from.cross(to), 0);
        same([twiceArea, pieces.length > 1], [6, true]);
        same(new Set(pieces.flat().map((point) => ell.indexOf(point))).size, 6);
        const clockwise = [v2(0, 0), v2(0, 1), v2(1, 0)];
        same(PolygonSeparator.IsCounterClockWise(clockwise), false);
        PolygonSeparator.ForceCounterClockWise(clockwise);
        same(flat(clockwise), [1, 0, 0, 1, 0, 0]);
    }

    shapes() {
        const node = this.crate(1000, 0, ERigidBody2DType.Static).node;
        node.setScale(2, 2);
        const circle = node.addComponent(CircleCollider2D);
        const polygon = node.addComponent(PolygonCollider2D);
        circle.offset = v2(3, 4);
        polygon.offset = v2(50, 50);
        polygon.points = [v2(0, 0), v2(1, 0), v2(0, 1)];
        same([circle.impl, polygon.threshold, polygon.editing], [null, 1, false]);
        this.node.addChild(node);
        near(flat([circle.worldPosition]), [6, 8]);
        near(circle.worldRadius, 2);
        near(flat(polygon.worldPoints), [1000, 0, 1002, 0, 1000, 2]);
        const { x, y, width } = circle.impl.worldAABB;
        near([x, y, width], [1004, 6, 4]);
    }

    async box2d() {
        const body = this.crate(64, 0);
        const wall = this.crate(320, 0, ERigidBody2DType.Static);
        this.node.addChild(body.node);
        this.node.addChild(wall.node);
        const inner = body.impl.impl;
        near([inner.GetMass(), inner.GetPosition().x, inner.GetType()], [1, 2, 2]);
        same(inner.GetContactList(), null);
        same(inner.GetFixtureList().GetUserData().collider.node === body.node, true);
        same(inner.GetFixtureList().GetNext(), null);

        inner.ApplyLinearImpulseToCenter({ x: 3, y: 0 });
        near(body.impl.getLinearVelocity(v2()).x, 3);
        inner.SetLinearVelocity({ x: 0, y: 0 });
        inner.SetGravityScale(2);
        near([body.linearVelocity.x, body.gravityScale], [0, 2]);

        inner.SetTransformVec({ x: 9, y: 0 }, 0);
        near(inner.GetPosition().x, 9);
        await frames(1);
        near(body.node.position.x, 288, 0.5);
        const edge = inner.GetContactList();
        same([edge.contact.IsTouching(), edge.next], [true, null]);
        same(edge.other.GetUserData().rigidBody === wall, true);
    }

    async joints() {
        const kinds = [HingeJoint2D, MouseJoint2D].map(
            (type) => new Node().addComponent(type).TYPE,
        );
        same(kinds, [EJoint2DType.HINGE, EJoint2DType.MOUSE]);

        // A joint whose other body comes after it holds in that same frame.
        const bob = this.crate(0, 500);
        const hook = this.crate(0, 500, ERigidBody2DType.Static);
        const weld = bob.addComponent(FixedJoint2D);
        weld.connectedBody = hook;
        bob.linearVelocity = v2(10, 0);
        await new Promise((done) =>
            this.scheduleOnce(() => {
                this.node.addChild(bob.node);
                this.node.addChild(hook.node);
                same(weld.impl.impl, null);
                done(null);
            }),
        );
        near(bob.linearVelocity.x, 0);
    }
}
