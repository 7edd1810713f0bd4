// The three colliders.

import { traitsOf } from '../core/classes';
import { Eventify, type EventType } from '../core/events';
import type { Callback } from '../core/guard';

import { Rect, type Size, Vec2 } from '../math/index';
import { Component } from '../scene/component';
import {
    amount,
    call,
    collectLoans,
    extent,
    flag,
    keep,
    outline,
    point,
    readField,
    writeField,
} from '../scene/kept';
import { RigidBody2D } from './body';
import { implOfCollider, isBox2d, isLoaded } from './impl';
import { noteSubscription } from './subscriptions';

export const ECollider2DType = { None: 0, BOX: 1, CIRCLE: 2, POLYGON: 3 } as const;

export class Collider2D extends Eventify(Component) {
    declare group: number;
    declare density: number;
    declare sensor: boolean;
    declare friction: number;
    declare restitution: number;
    declare offset: Vec2;
    /** For the editor. */
    editing = false;
    /** The engine keeps any value as a tag, such as a map's text. The simulation keeps only numbers. */
    #oddTag: { value: number } | undefined;

    get tag(): number | null {
        return this.#oddTag ? this.#oddTag.value : readField(this, 'tag', amount);
    }
    set tag(value: number) {
        this.#oddTag = Number.isFinite(value) ? undefined : { value };
        if (!this.#oddTag) writeField(this, 'tag', amount, value);
    }

    /** The body that its node had when it loaded. */
    get body(): RigidBody2D | null {
        return call(this, 'hasBody')[0] ? this.getComponent(RigidBody2D) : null;
    }
    get TYPE(): number {
        return ECollider2DType.None;
    }
    get impl(): object | null {
        return isLoaded(this) ? implOfCollider(this) : null;
    }
    get _shape(): object | null {
        return this.impl;
    }

    /** With Box2D it covers the last step's move. */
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

traitsOf(Collider2D).saved.set('tag', 'tag');
keep(Collider2D, {
    group: amount,
    density: amount,
    sensor: flag,
    friction: amount,
    restitution: amount,
    offset: point,
});

function inWorld({ node }: Collider2D, points: Vec2[], offset: Vec2): Vec2[] {
    const matrix = node.worldMatrix;
    return points.map(({ x, y }) => new Vec2(x, y).add(offset).transformMat4(matrix));
}

export class BoxCollider2D extends Collider2D {
    declare size: Size;

    override get TYPE(): number {
        return ECollider2DType.BOX;
    }

    get worldPoints(): Vec2[] {
        const x = this.size.width / 2;
        const y = this.size.height / 2;
        const corners = [new Vec2(-x, -y), new Vec2(-x, y), new Vec2(x, y), new Vec2(x, -y)];
        return inWorld(this, corners, this.offset);
    }
}

export class CircleCollider2D extends Collider2D {
    declare radius: number;

    override get TYPE(): number {
        return ECollider2DType.CIRCLE;
    }
    /** With Box2D the engine gives the centre in the body's frame, whatever the name says. */
    get worldPosition(): Vec2 {
        const built = call(this, 'circle');
        return built.length > 0
            ? new Vec2(built[0], built[1])
            : inWorld(this, [Vec2.ZERO], this.offset)[0];
    }
    get worldRadius(): number {
        return call(this, 'circle')[2] ?? this.radius * Math.abs(this.node.worldScale.x);
    }
}

export class PolygonCollider2D extends Collider2D {
    declare points: Vec2[];
    /** For the editor. */
    threshold = 1;

    override get TYPE(): number {
        return ECollider2DType.POLYGON;
    }
    /** With Box2D the engine leaves the offset out. */
    get worldPoints(): Vec2[] {
        return inWorld(this, this.points, isBox2d() ? Vec2.ZERO : this.offset);
    }
}

keep(BoxCollider2D, { size: extent });
keep(CircleCollider2D, { radius: amount });
keep(PolygonCollider2D, { points: outline });
