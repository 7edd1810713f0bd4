// Nodes that hang from bones. We don't move bones, so this says what is left standing.

import { notShown, notSimulated } from '../core/missing';
import { toDegree } from '../math/index';
import { native } from '../native';
import { Collider2D } from '../physics/collider';
import type { Node } from '../scene/node';
import { id } from '../scene/registry';

export class Socket {
    constructor(
        /** The names of the bones from the root down, with slashes between. */
        public path = '',
        public target: Node | null = null,
    ) {}
}

/** A 2D transform. It takes (x, y) to (a x + c y + tx, b x + d y + ty). */
export interface Affine {
    a: number;
    b: number;
    c: number;
    d: number;
    tx: number;
    ty: number;
}

export const IDENTITY: Affine = { a: 1, b: 0, c: 0, d: 1, tx: 0, ty: 0 };

export function compose(parent: Affine, child: Affine): Affine {
    return {
        a: parent.a * child.a + parent.c * child.b,
        b: parent.b * child.a + parent.d * child.b,
        c: parent.a * child.c + parent.c * child.d,
        d: parent.b * child.c + parent.d * child.d,
        tx: parent.a * child.tx + parent.c * child.ty + parent.tx,
        ty: parent.b * child.tx + parent.d * child.ty + parent.ty,
    };
}

/** Where each of a skeleton's bones is in its setup pose, by path. */
type Locate = (path: string) => Affine | undefined;

const reported = new WeakSet<object>();

function place(target: Node, { a, b, c, d, tx, ty }: Affine): void {
    const handedness = a * d < b * c ? -1 : 1;
    target.setPosition(tx, ty, 0);
    target.angle = toDegree(Math.atan2(b, a));
    target.setScale(Math.hypot(a, b), handedness * Math.hypot(c, d), 1);
}

/** The sockets of one skeleton that lead to a bone. */
export class BoundSockets {
    readonly targets = new Map<string, Node>();

    /** The editor has already put the targets of saved sockets at their bones. */
    bind(sockets: Socket[], locate: Locate, areSaved: boolean): void {
        const before = new Map(this.targets);
        this.targets.clear();
        for (const socket of sockets) {
            if (!socket?.path || !socket.target?.isValid) continue;
            const bone = locate(socket.path);
            if (!bone) {
                native.log('error', `The skeleton has no bone at ${socket.path}`);
                continue;
            }
            this.targets.set(socket.path, socket.target);
            if (!areSaved && before.get(socket.path) !== socket.target) place(socket.target, bone);
        }
    }

    /** Called in each frame, since a script may hang something from a socket at any time. */
    report(): void {
        for (const target of this.targets.values()) {
            if (!target.isValid) continue;
            const colliders = target.getComponentsInChildren(Collider2D);
            for (const collider of colliders) {
                if (reported.has(collider)) continue;
                reported.add(collider);
                native.observe('bone-not-moved', String(collider[id]), 0);
            }
            if (colliders.length > 0 || reported.has(target)) continue;
            reported.add(target);
            // A bare node shows nothing, so it is there for a script to read, as a gun's muzzle is.
            const isBare = target.children.length === 0 && target.components.length <= 1;
            const say = isBare ? notSimulated : notShown;
            say(`the movement of the socket ${target.name}`);
        }
    }
}

/** Such as `root/hip/leg`. */
export function pathOf<T extends { name: string; parent: T | null }>(bone: T): string {
    return bone.parent ? `${pathOf(bone.parent)}/${bone.name}` : bone.name;
}
