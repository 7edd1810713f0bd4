// The many ways in which scripts read and write a node's transform.

import { type IQuatLike, type IVec3Like, Mat4, Quat, Vec3 } from '../math/index';
import {
    EULER,
    native,
    POSITION,
    ROTATION,
    SCALE,
    SCENE_ID,
    WORLD_MATRIX,
    WORLD_POSITION,
    WORLD_ROTATION,
    WORLD_SCALE,
} from '../native';
import { NodeSpace } from './event';
import { Posed, read, write } from './pose';
import { id } from './registry';

type VectorOrX = number | Readonly<IVec3Like>;
type RotationOrX = number | Readonly<IQuatLike>;

const MATRIX_CELLS = Array.from({ length: 16 }, (_, cell) => `m${String(cell).padStart(2, '0')}`);

export abstract class Spatial extends Posed {
    get position(): Vec3 {
        return this[read](POSITION, Vec3);
    }
    set position(value: Readonly<Vec3>) {
        this.setPosition(value);
    }
    get scale(): Vec3 {
        return this[read](SCALE, Vec3);
    }
    set scale(value: Readonly<Vec3>) {
        this.setScale(value);
    }
    get rotation(): Quat {
        return this[read](ROTATION, Quat);
    }
    set rotation(value: Readonly<Quat>) {
        this.setRotation(value);
    }
    get eulerAngles(): Vec3 {
        return this[read](EULER, Vec3);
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
        return this[read](WORLD_POSITION, Vec3);
    }
    set worldPosition(value: Readonly<Vec3>) {
        this.setWorldPosition(value);
    }
    get worldScale(): Vec3 {
        return this[read](WORLD_SCALE, Vec3);
    }
    set worldScale(value: Readonly<Vec3>) {
        this.setWorldScale(value);
    }
    get worldRotation(): Quat {
        return this[read](WORLD_ROTATION, Quat);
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

    set matrix(value: Mat4) {
        const rotation = new Quat();
        const position = new Vec3();
        const scale = new Vec3();
        Mat4.toRTS(value, rotation, position, scale);
        this.setRTS(rotation, position, scale);
    }

    get worldMatrix(): Mat4 {
        const matrix = new Mat4();
        if (this[id] === SCENE_ID) return matrix;
        native.readTransform(this[id], WORLD_MATRIX);
        native.readout.forEach((value, cell) => Reflect.set(matrix, MATRIX_CELLS[cell], value));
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

    setPosition(x: VectorOrX, y = 0, z?: number): void {
        if (typeof x === 'object') this[write](POSITION, x.x, x.y, x.z ?? this.position.z, 0);
        // The engine puts loose numbers through `Vec3.set`, which makes NaN zero.
        else this[write](POSITION, x || 0, y || 0, (z ?? this.position.z) || 0, 0);
    }
    setScale(x: VectorOrX, y = 0, z?: number): void {
        if (typeof x === 'object') this[write](SCALE, x.x, x.y, x.z ?? this.scale.z, 0);
        else this[write](SCALE, x, y, z ?? this.scale.z, 0);
    }
    setRotation(x: RotationOrX, y = 0, z = 0, w = 1): void {
        if (typeof x === 'object') this[write](ROTATION, x.x, x.y, x.z, x.w);
        else this[write](ROTATION, x, y, z, w);
    }
    setRotationFromEuler(x: VectorOrX, y = 0, z?: number): void {
        if (typeof x === 'object') this[write](EULER, x.x, x.y, x.z ?? this.angle, 0);
        else this[write](EULER, x, y, z ?? this.angle, 0);
    }
    setWorldPosition(x: VectorOrX, y = 0, z?: number): void {
        if (typeof x === 'object') this[write](WORLD_POSITION, x.x, x.y, x.z ?? 0, 0);
        else this[write](WORLD_POSITION, x, y, z ?? 0, 0);
    }
    setWorldScale(x: VectorOrX, y = 0, z?: number): void {
        if (typeof x === 'object') this[write](WORLD_SCALE, x.x, x.y, x.z ?? 1, 0);
        else this[write](WORLD_SCALE, x, y, z ?? 1, 0);
    }
    setWorldRotation(x: RotationOrX, y = 0, z = 0, w = 1): void {
        if (typeof x === 'object') this[write](WORLD_ROTATION, x.x, x.y, x.z, x.w);
        else this[write](WORLD_ROTATION, x, y, z, w);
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
}
