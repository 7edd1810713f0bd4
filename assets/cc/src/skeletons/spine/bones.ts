// One skeleton's bones and slots. Animations don't move them, so they stay in the setup pose.

import { notShown, notSimulated } from '../../core/missing';
import { toRadian } from '../../math/index';
import { native } from '../../native';
import { type Affine, compose, IDENTITY } from '../sockets';
import {
    type Attachment,
    type BoneData,
    POSE_PARTS,
    type SkeletonData,
    type Skin,
    type SlotData,
} from './data';
import type { BonePose } from './file';

/** Reads a bone's place without a remark, for our own use. */
export const placeOf = Symbol('placeOf');
const pose = Symbol('pose');

interface Point {
    x: number;
    y: number;
}

const sayNotMoved = (): void => notSimulated('the movement of Spine bones');

export class Color {
    constructor(
        public r = 0,
        public g = 0,
        public b = 0,
        public a = 0,
    ) {}

    set(r: number, g: number, b: number, a: number): this {
        return Object.assign(this, { r, g, b, a });
    }
    setFromColor({ r, g, b, a }: Color): this {
        return this.set(r, g, b, a);
    }
}

export class Bone {
    readonly children: Bone[] = [];
    active = true;
    [pose]: BonePose;

    constructor(
        readonly data: BoneData,
        readonly skeleton: Skeleton,
        readonly parent: Bone | null,
    ) {
        this[pose] = { ...data };
        parent?.children.push(this);
    }

    get worldX(): number {
        return this.#world.tx;
    }
    get worldY(): number {
        return this.#world.ty;
    }
    // Spine names the matrix by rows.
    get a(): number {
        return this.#world.a;
    }
    get b(): number {
        return this.#world.c;
    }
    get c(): number {
        return this.#world.b;
    }
    get d(): number {
        return this.#world.d;
    }
    get #world(): Affine {
        sayNotMoved();
        return this[placeOf]();
    }

    getWorldRotationX(): number {
        return Math.atan2(this.c, this.a) / toRadian(1);
    }
    getWorldRotationY(): number {
        return Math.atan2(this.d, this.b) / toRadian(1);
    }
    getWorldScaleX(): number {
        return Math.hypot(this.a, this.c);
    }
    getWorldScaleY(): number {
        return Math.hypot(this.b, this.d);
    }
    isActive(): boolean {
        return this.active;
    }
    setToSetupPose(): void {
        this[pose] = { ...this.data };
    }
    /** Its place in the world is worked out whenever it is read. */
    updateWorldTransform(): void {}

    localToWorld(point: Point): Point {
        const { tx, ty } = compose(this.#world, { ...IDENTITY, tx: point.x, ty: point.y });
        return Object.assign(point, { x: tx, y: ty });
    }

    worldToLocal(point: Point): Point {
        const { a, b, c, d, tx, ty } = this.#world;
        const x = point.x - tx;
        const y = point.y - ty;
        const determinant = a * d - b * c;
        point.x = (x * d - y * c) / determinant;
        point.y = (y * a - x * b) / determinant;
        return point;
    }

    [placeOf](): Affine {
        const { x, y, rotation, scaleX, scaleY, shearX, shearY } = this[pose];
        const xAxis = toRadian(rotation + shearX);
        const yAxis = toRadian(rotation + shearY);
        const { skeleton } = this;
        const root = {
            ...IDENTITY,
            a: skeleton.scaleX,
            d: skeleton.scaleY,
            tx: skeleton.x,
            ty: skeleton.y,
        };
        return compose(this.parent?.[placeOf]() ?? root, {
            a: Math.cos(xAxis) * scaleX,
            b: Math.sin(xAxis) * scaleX,
            c: -Math.sin(yAxis) * scaleY,
            d: Math.cos(yAxis) * scaleY,
            tx: x,
            ty: y,
        });
    }
}

for (const name of POSE_PARTS) {
    Object.defineProperty(Bone.prototype, name, {
        configurable: true,
        get(this: Bone): number {
            sayNotMoved();
            return this[pose][name];
        },
        set(this: Bone, value: number) {
            this[pose][name] = value;
        },
    });
}

export class Slot {
    color = new Color(1, 1, 1, 1);
    darkColor = new Color();
    #attachment: Attachment | null = null;

    constructor(
        readonly data: SlotData,
        readonly bone: Bone,
    ) {}

    get attachment(): Attachment | null {
        notShown('the attachments that Spine animations switch');
        return this.#attachment;
    }
    set attachment(attachment: Attachment | null) {
        this.#attachment = attachment;
    }
    getAttachment(): Attachment | null {
        return this.attachment;
    }
    setAttachment(attachment: Attachment | null): void {
        this.#attachment = attachment;
    }
    getSkeleton(): Skeleton {
        return this.bone.skeleton;
    }

    setToSetupPose(): void {
        const { index, attachmentName } = this.data;
        this.#attachment = this.bone.skeleton.getAttachment(index, attachmentName ?? '');
    }
}

export class Skeleton {
    readonly bones: Bone[] = [];
    readonly slots: Slot[];
    drawOrder: Slot[];
    skin: Skin | null = null;
    color = new Color(1, 1, 1, 1);
    x = 0;
    y = 0;
    scaleX = 1;
    scaleY = 1;
    time = 0;

    constructor(readonly data: SkeletonData) {
        for (const bone of data.bones)
            this.bones.push(new Bone(bone, this, bone.parent && this.bones[bone.parent.index]));
        this.slots = data.slots.map((slot) => new Slot(slot, this.bones[slot.boneData.index]));
        this.drawOrder = this.slots.slice();
        this.setSlotsToSetupPose();
    }

    getRootBone(): Bone | null {
        return this.bones[0] ?? null;
    }
    findBone(name: string): Bone | null {
        return this.bones[this.findBoneIndex(name)] ?? null;
    }
    findBoneIndex(name: string): number {
        return this.data.findBoneIndex(name);
    }
    findSlot(name: string): Slot | null {
        return this.slots[this.findSlotIndex(name)] ?? null;
    }
    findSlotIndex(name: string): number {
        return this.data.findSlotIndex(name);
    }
    update(dt: number): void {
        this.time += dt;
    }
    /** Bones' places are worked out whenever they are read. */
    updateWorldTransform(): void {}
    updateCache(): void {}

    setToSetupPose(): void {
        this.setBonesToSetupPose();
        this.setSlotsToSetupPose();
    }
    setBonesToSetupPose(): void {
        for (const bone of this.bones) bone.setToSetupPose();
    }
    setSlotsToSetupPose(): void {
        for (const slot of this.slots) slot.setToSetupPose();
    }

    setSkin(skin: Skin | string | null): void {
        if (typeof skin === 'string') this.setSkinByName(skin);
        else this.skin = skin;
    }

    setSkinByName(name: string): void {
        const skin = this.data.findSkin(name);
        if (skin) this.skin = skin;
        else if (name && this.data.skins.length > 0)
            native.log('warn', `The skeleton ${this.data.name} has no skin ${name}`);
    }

    getAttachment(slotIndex: number, name: string): Attachment | null {
        const own = this.skin?.getAttachment(slotIndex, name);
        return own ?? this.data.defaultSkin?.getAttachment(slotIndex, name) ?? null;
    }
    getAttachmentByName(slotName: string, name: string): Attachment | null {
        return this.getAttachment(this.findSlotIndex(slotName), name);
    }
    setAttachment(slotName: string, name: string): void {
        this.findSlot(slotName)?.setAttachment(this.getAttachmentByName(slotName, name));
    }
}
