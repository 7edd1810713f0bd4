// An armature's bones and slots. Animations don't move them, so they stay in the setup pose.

import { notSimulated } from '../../core/missing';
import { type Affine, compose } from '../sockets';
import type { Armature } from './armature';
import { type BoneData, type SlotData, Transform } from './data';

/** Reads a bone's place without a remark, for our own use. */
export const placeOf = Symbol('placeOf');

/** The file's y points down, and the engine turns it over at the root. */
const Y_UP: Affine = { a: 1, b: 0, c: 0, d: -1, tx: 0, ty: 0 };

export class Bone {
    offset = new Transform();
    offsetMode = 1;
    visible = true;
    userData: unknown = null;

    constructor(
        readonly boneData: BoneData,
        readonly armature: Armature,
        readonly parent: Bone | null,
    ) {}

    get name(): string {
        return this.boneData.name;
    }
    get origin(): Transform {
        return this.boneData.transform;
    }

    get globalTransformMatrix(): Affine {
        notSimulated('the movement of DragonBones bones');
        return this[placeOf]();
    }

    get global(): Transform {
        const { a, b, c, d, tx, ty } = this.globalTransformMatrix;
        return new Transform(tx, ty, 0, Math.atan2(b, a), Math.hypot(a, b), Math.hypot(c, d));
    }

    /** Its place is worked out whenever it is read. */
    invalidUpdate(): void {}
    updateGlobalTransform(): void {}

    contains(other: Bone | null): boolean {
        const above = other?.parent ?? null;
        return above !== null && (above === this || this.contains(above));
    }

    [placeOf](): Affine {
        const { origin, offset } = this;
        const xAxis = origin.rotation + offset.rotation;
        const yAxis = xAxis + origin.skew + offset.skew;
        const scaleX = origin.scaleX * offset.scaleX;
        const scaleY = origin.scaleY * offset.scaleY;
        return compose(this.parent?.[placeOf]() ?? Y_UP, {
            a: Math.cos(xAxis) * scaleX,
            b: Math.sin(xAxis) * scaleX,
            c: -Math.sin(yAxis) * scaleY,
            d: Math.cos(yAxis) * scaleY,
            tx: origin.x + offset.x,
            ty: origin.y + offset.y,
        });
    }
}

export class Slot {
    offset = new Transform();
    visible = true;
    displayController: string | null = null;
    userData: unknown = null;
    displayIndex: number;
    /** An armature inside this one, by the index of the display that it is. */
    #children: (Armature | null)[];

    constructor(
        readonly slotData: SlotData,
        readonly armature: Armature,
        readonly parent: Bone | null,
        children: (Armature | null)[],
    ) {
        this.displayIndex = slotData.displayIndex;
        this.#children = children;
    }

    get name(): string {
        return this.slotData.name;
    }
    get displayList(): unknown[] {
        return this.slotData.displays.map((display, at) => this.#children[at] ?? display);
    }
    get childArmature(): Armature | null {
        return this.#children[this.displayIndex] ?? null;
    }

    set childArmature(child: Armature | null) {
        this.displayIndex = Math.max(0, this.displayIndex);
        this.#children[this.displayIndex] = child;
        if (child?.inheritAnimation && !child.animation.isPlaying) child.animation.play();
    }

    get global(): Transform {
        return this.parent?.global ?? new Transform();
    }
    get globalTransformMatrix(): Affine {
        return this.parent?.globalTransformMatrix ?? Y_UP;
    }
    /** Its place is worked out whenever it is read. */
    invalidUpdate(): void {}
}
