// The three colliders.

import { Eventify, type EventType } from '../core/events';
import type { Callback } from '../core/guard';
import { standIn } from '../core/missing';
import { Rect, type Size, Vec2 } from '../math/index';
import { Component } from '../scene/component';
import { amount, call, collectLoans, extent, flag, keep, outline, point } from '../scene/kept';
import { RigidBody2D } from './body';
import { noteSubscription } from './subscriptions';

export const ECollider2DType = { None: 0, BOX: 1, CIRCLE: 2, POLYGON: 3 } as const;

export class Collider2D extends Eventify(Component) {
    declare tag: number;
    declare group: number;
    declare density: number;
    declare sensor: boolean;
    declare friction: number;
    declare restitution: number;
    declare offset: Vec2;

    /** The body that its node had when it loaded. */
    get body(): RigidBody2D | null {
        return call(this, 'hasBody')[0] ? this.getComponent(RigidBody2D) : null;
    }
    get TYPE(): number {
        return ECollider2DType.None;
    }
    get impl(): unknown {
        return standIn('Collider2D.impl');
    }

    get worldAABB(): Rect {
        const [x, y, width, height] = call(this, 'worldAABB');
        return new Rect(x, y, width, height);
    }

    apply(): void {
        collectLoans(this);
        call(this, 'apply');
    }

    override on<F extends Callback>(
        type: EventType,
        callback: F,
        target?: unknown,
        once = false,
    ): F {
        noteSubscription(this, type, callback, target);
        return super.on(type, callback, target, once);
    }
}

keep(Collider2D, {
    tag: amount,
    group: amount,
    density: amount,
    sensor: flag,
    friction: amount,
    restitution: amount,
    offset: point,
});

function inWorld({ node, offset }: Collider2D, points: Vec2[]): Vec2[] {
    const matrix = node.worldMatrix;
    return points.map((each) => each.clone().add(offset).transformMat4(matrix));
}

export class BoxCollider2D extends Collider2D {
    declare size: Size;

    override get TYPE(): number {
        return ECollider2DType.BOX;
    }

    get worldPoints(): Vec2[] {
        const [x, y] = [this.size.width / 2, this.size.height / 2];
        return inWorld(this, [new Vec2(-x, -y), new Vec2(x, -y), new Vec2(x, y), new Vec2(-x, y)]);
    }
}

export class CircleCollider2D extends Collider2D {
    declare radius: number;

    override get TYPE(): number {
        return ECollider2DType.CIRCLE;
    }
    get worldPosition(): Vec2 {
        return inWorld(this, [Vec2.ZERO])[0];
    }
    get worldRadius(): number {
        return this.radius * Math.abs(this.node.worldScale.x);
    }
}

export class PolygonCollider2D extends Collider2D {
    declare points: Vec2[];

    override get TYPE(): number {
        return ECollider2DType.POLYGON;
    }
    get worldPoints(): Vec2[] {
        return inWorld(this, this.points);
    }
}

keep(BoxCollider2D, { size: extent });
keep(CircleCollider2D, { radius: amount });
keep(PolygonCollider2D, { points: outline });
