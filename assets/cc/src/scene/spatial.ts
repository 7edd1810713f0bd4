// A node's transform. The simulation keeps it; these are the many ways in which scripts read and
// write it.

import { CCObject } from '../core/object';
import { type IQuatLike, type IVec3Like, Mat4, Quat, Vec3 } from '../math/index';
import { type Id, native, SCENE_ID, type TransformPart } from '../native';
import { NodeSpace, TransformBit } from './event';
import { id } from './registry';

type Triple = [x: number | Readonly<IVec3Like>, y?: number, z?: number];
type Quadruple = [x: number | Readonly<IQuatLike>, y?: number, z?: number, w?: number];

const triple = ([x, y = 0, z]: Triple, usualZ: () => number): number[] =>
    typeof x === 'object' ? [x.x, x.y, x.z ?? usualZ()] : [x, y, z ?? usualZ()];
const quadruple = ([x, y = 0, z = 0, w = 1]: Quadruple): number[] =>
    typeof x === 'object' ? [x.x, x.y, x.z, x.w] : [x, y, z, w];

const UNMOVED: Partial<Record<TransformPart, number[]>> = {
    scale: [1, 1, 1],
    worldScale: [1, 1, 1],
};
const SCRIBBLED_PARTS = [
    ['position', TransformBit.POSITION],
    ['scale', TransformBit.SCALE],
] as const;
const MATRIX_CELLS = Array.from({ length: 16 }, (_, cell) => `m${String(cell).padStart(2, '0')}`);

/**
 * The engine hands out its own vectors. So there is one for each part, which keeps a script's
 * scribbles until the part changes.
 */
interface Shown {
    readonly value: Vec3 | Quat;
    source: number[];
}

/** Nodes whose vectors a script may be holding. */
const watched = new Set<Spatial>();
export const refreshAll = Symbol('refreshAll');
export const changed = Symbol('changed');

export const isMovedByPhysics = Symbol('isMovedByPhysics');

export function refreshHeldVectors(): void {
    for (const node of watched) {
        if (node.isValid && node[isMovedByPhysics]) node[refreshAll]();
        else watched.delete(node);
    }
}

/** What `hasChangedFlags` says was changed in an earlier frame no longer counts. */
let changeRound = 0;

export function forgetChanges(): void {
    changeRound++;
}

export abstract class Spatial extends CCObject {
    [id]: Id = SCENE_ID;
    #changes: number = TransformBit.TRS;
    #changeRound = changeRound;
    #shown = new Map<TransformPart, Shown>();

    get position(): Vec3 {
        return this.#vector('position');
    }
    set position(value: Readonly<Vec3>) {
        this.setPosition(value);
    }
    get scale(): Vec3 {
        return this.#vector('scale');
    }
    set scale(value: Readonly<Vec3>) {
        this.setScale(value);
    }
    get rotation(): Quat {
        return this.#turn('rotation');
    }
    set rotation(value: Readonly<Quat>) {
        this.setRotation(value);
    }
    get eulerAngles(): Vec3 {
        return this.#vector('euler');
    }
    set eulerAngles(value: Readonly<Vec3>) {
        this.setRotationFromEuler(value);
    }
    get angle(): number {
        return this.eulerAngles.z;
    }
    set angle(degrees: number) {
        this.setRotationFromEuler(0, 0, degrees);
    }
    get worldPosition(): Vec3 {
        return this.#vector('worldPosition');
    }
    set worldPosition(value: Readonly<Vec3>) {
        this.setWorldPosition(value);
    }
    get worldScale(): Vec3 {
        return this.#vector('worldScale');
    }
    set worldScale(value: Readonly<Vec3>) {
        this.setWorldScale(value);
    }
    get worldRotation(): Quat {
        return this.#turn('worldRotation');
    }
    set worldRotation(value: Readonly<Quat>) {
        this.setWorldRotation(value);
    }
    get x(): number {
        return this.position.x;
    }
    set x(value: number) {
        this.setPosition(value, this.y);
    }
    get y(): number {
        return this.position.y;
    }
    set y(value: number) {
        this.setPosition(this.x, value);
    }
    get z(): number {
        return this.position.z;
    }
    set z(value: number) {
        this.setPosition(this.x, this.y, value);
    }
    get worldPositionX(): number {
        return this.worldPosition.x;
    }
    set worldPositionX(value: number) {
        this.setWorldPosition(value, this.worldPositionY, this.worldPositionZ);
    }
    get worldPositionY(): number {
        return this.worldPosition.y;
    }
    set worldPositionY(value: number) {
        this.setWorldPosition(this.worldPositionX, value, this.worldPositionZ);
    }
    get worldPositionZ(): number {
        return this.worldPosition.z;
    }
    set worldPositionZ(value: number) {
        this.setWorldPosition(this.worldPositionX, this.worldPositionY, value);
    }
    set forward(direction: Vec3) {
        this.setWorldRotation(
            Quat.fromViewUp(new Quat(), direction.clone().negative().normalize()),
        );
    }
    get forward(): Vec3 {
        return Vec3.transformQuat(new Vec3(), Vec3.FORWARD, this.worldRotation);
    }
    get up(): Vec3 {
        return Vec3.transformQuat(new Vec3(), Vec3.UP, this.worldRotation);
    }
    get right(): Vec3 {
        return Vec3.transformQuat(new Vec3(), Vec3.RIGHT, this.worldRotation);
    }

    /** A change above a node moves it too. */
    get hasChangedFlags(): number {
        const own = this.#changeRound === changeRound ? this.#changes : 0;
        const above = this.parent?.hasChangedFlags ?? 0;
        return above ? own | above | TransformBit.POSITION : own;
    }
    set hasChangedFlags(bits: number) {
        this.#changes = bits;
        this.#changeRound = changeRound;
    }

    set matrix(value: Mat4) {
        const rotation = new Quat();
        const position = new Vec3();
        const scale = new Vec3();
        Mat4.toRTS(value, rotation, position, scale);
        this.setRTS(rotation, position, scale);
    }

    get worldMatrix(): Mat4 {
        const matrix = new Mat4();
        if (this[id] !== SCENE_ID)
            native
                .transform(this[id], 'worldMatrix')
                .forEach((value, cell) => Reflect.set(matrix, MATRIX_CELLS[cell], value));
        return matrix;
    }

    getPosition(out = new Vec3()): Vec3 {
        return Vec3.copy(out, this.position);
    }
    getScale(out = new Vec3()): Vec3 {
        return Vec3.copy(out, this.scale);
    }
    getRotation(out = new Quat()): Quat {
        return Quat.copy(out, this.rotation);
    }
    getWorldPosition(out = new Vec3()): Vec3 {
        return Vec3.copy(out, this.worldPosition);
    }
    getWorldScale(out = new Vec3()): Vec3 {
        return Vec3.copy(out, this.worldScale);
    }
    getWorldRotation(out = new Quat()): Quat {
        return Quat.copy(out, this.worldRotation);
    }
    getWorldMatrix(out = new Mat4()): Mat4 {
        return Mat4.copy(out, this.worldMatrix);
    }
    getWorldRS(out = new Mat4()): Mat4 {
        return Object.assign(this.getWorldMatrix(out), { m12: 0, m13: 0, m14: 0 });
    }
    getWorldRT(out = new Mat4()): Mat4 {
        return Mat4.fromRTS(out, this.worldRotation, this.worldPosition, Vec3.ONE);
    }

    // World transforms are worked out whenever they are read.
    updateWorldTransform(): void {}
    isTransformDirty(): boolean {
        return false;
    }

    /** Games call this after they have changed `position` in place. */
    invalidateChildren(bits: number): void {
        this.#noteChange(bits);
        if (this[id] !== SCENE_ID) this.#passOnScribbles(bits);
    }

    setPosition(...to: Triple): void {
        let values = triple(to, () => this.position.z);
        // The engine puts loose numbers through `Vec3.set`, which makes NaN zero.
        if (typeof to[0] !== 'object') values = values.map((value) => value || 0);
        this.#write('position', values, TransformBit.POSITION);
    }
    setScale(...to: Triple): void {
        this.#write(
            'scale',
            triple(to, () => this.scale.z),
            TransformBit.SCALE,
        );
    }
    setRotation(...to: Quadruple): void {
        this.#write('rotation', quadruple(to), TransformBit.ROTATION);
    }
    setRotationFromEuler(...to: Triple): void {
        this.#write(
            'euler',
            triple(to, () => this.angle),
            TransformBit.ROTATION,
        );
    }
    setWorldPosition(...to: Triple): void {
        this.#write(
            'worldPosition',
            triple(to, () => 0),
            TransformBit.POSITION,
        );
    }
    setWorldScale(...to: Triple): void {
        this.#write(
            'worldScale',
            triple(to, () => 1),
            TransformBit.SCALE,
        );
    }
    setWorldRotation(...to: Quadruple): void {
        this.#write('worldRotation', quadruple(to), TransformBit.ROTATION);
    }
    setWorldRotationFromEuler(x: number, y: number, z: number): void {
        this.setWorldRotation(Quat.fromEuler(new Quat(), x, y, z));
    }

    setRTS(rotation?: Quat | Vec3, position?: Vec3, scale?: Vec3): void {
        if (rotation && 'w' in rotation) this.setRotation(rotation);
        else if (rotation) this.setRotationFromEuler(rotation);
        if (position) this.setPosition(position);
        if (scale) this.setScale(scale);
    }

    translate(shift: Vec3, space: number = NodeSpace.LOCAL): void {
        if (space === NodeSpace.WORLD) this.setWorldPosition(this.getWorldPosition().add(shift));
        else
            this.setPosition(
                Vec3.transformQuat(new Vec3(), shift, this.rotation).add(this.position),
            );
    }

    rotate(turn: Quat, space: number = NodeSpace.LOCAL): void {
        const unit = Quat.normalize(new Quat(), turn);
        if (space === NodeSpace.WORLD)
            this.setWorldRotation(Quat.multiply(unit, unit, this.worldRotation));
        else this.setRotation(Quat.multiply(unit, this.rotation, unit));
    }

    lookAt(point: Vec3, up?: Vec3): void {
        this.setWorldRotation(
            Quat.fromViewUp(new Quat(), this.getWorldPosition().subtract(point).normalize(), up),
        );
    }

    inverseTransformPoint(out: Vec3, point: Vec3): Vec3 {
        return Vec3.transformMat4(out, point, this.worldMatrix.invert());
    }

    [refreshAll](): void {
        for (const [part, shown] of this.#shown) this.#refresh(part, shown);
    }

    abstract get parent(): Spatial | null;
    abstract get [isMovedByPhysics](): boolean;
    abstract [changed](bit: number): void;

    #noteChange(bits: number): void {
        this.hasChangedFlags = bits | (this.#changeRound === changeRound ? this.#changes : 0);
    }

    /**
     * What a script writes into `position` or `scale` is the engine's own value, and counts from
     * the next change. Physics overwrites it first, unless that change is of the same part.
     */
    #passOnScribbles(bits: number, except?: TransformPart): void {
        for (const [part, bit] of SCRIBBLED_PARTS) {
            const shown = this.#shown.get(part);
            if (!shown || part === except) continue;
            const { value, source } = shown;
            if (value.x === source[0] && value.y === source[1] && value.z === source[2]) continue;
            if (!(bits & bit) && this[isMovedByPhysics]) continue;
            // The part may have been changed in another way since.
            this.#refresh(part, shown);
            if (shown.source === source)
                native.setTransform(this[id], part, [value.x, value.y, value.z].map(Number));
        }
    }

    #write(part: TransformPart, values: number[], bit: number): void {
        if (!this.isValid) throw new TypeError('cannot move a node that is destroyed');
        if (this[id] === SCENE_ID) return;
        this.#passOnScribbles(TransformBit.NONE, part);
        native.setTransform(this[id], part, values.map(Number));
        this.#noteChange(bit);
        const shown = this.#shown.get(part);
        if (shown) {
            shown.source = [];
            this.#refresh(part, shown);
        }
        this[changed](bit);
    }

    #vector(part: TransformPart): Vec3 {
        return this.#read(part, Vec3) as Vec3;
    }
    #turn(part: TransformPart): Quat {
        return this.#read(part, Quat) as Quat;
    }

    /** A destroyed node has null here, as in the engine. */
    #read(part: TransformPart, type: new () => Vec3 | Quat): Vec3 | Quat | null {
        if (!this.isValid) return null;
        let shown = this.#shown.get(part);
        if (!shown) this.#shown.set(part, (shown = { value: new type(), source: [] }));
        watched.add(this);
        this.#refresh(part, shown);
        return shown.value;
    }

    #refresh(part: TransformPart, shown: Shown): void {
        const now =
            this[id] === SCENE_ID
                ? (UNMOVED[part] ?? [0, 0, 0, 1])
                : native.transform(this[id], part);
        const { source, value } = shown;
        if (
            now[0] === source[0] &&
            now[1] === source[1] &&
            now[2] === source[2] &&
            now[3] === source[3]
        )
            return;
        shown.source = now;
        value.set(now[0], now[1], now[2], now[3]);
    }
}
