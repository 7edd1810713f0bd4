// The renderer's side of a Camera, which scripts reach as `camera.camera`.

import { Ray } from '../geometry/ray';
import { type IVec3Like, lerp, Mat4, Quat, toRadian, Vec3 } from '../math/index';
import type { Node } from '../scene/node';
import type { Camera } from './camera';
import { counted } from './inert';
import { screenSize } from './view';

export const ProjectionType = counted('ORTHO PERSPECTIVE');
export const FOVAxis = counted('VERTICAL HORIZONTAL');

/** A point of the screen, whose z goes from 0 at the near plane to 1 at the far one. */
export interface ScreenPoint {
    x: number;
    y: number;
    z?: number;
}

export class Projection {
    readonly #owner: Camera;

    constructor(owner: Camera) {
        this.#owner = owner;
    }

    get node(): Node {
        return this.#owner.node;
    }
    get width(): number {
        return screenSize().width;
    }
    get height(): number {
        return screenSize().height;
    }
    get aspect(): number {
        const { rect } = this.#owner;
        return (this.width * rect.width) / (this.height * rect.height);
    }
    get position(): Vec3 {
        return this.node.getWorldPosition();
    }
    get forward(): Vec3 {
        return this.node.forward;
    }
    get priority(): number {
        return this.#owner.priority;
    }
    get visibility(): number {
        return this.#owner.visibility;
    }
    get orthoHeight(): number {
        return this.#owner.orthoHeight;
    }
    set orthoHeight(height: number) {
        this.#owner.orthoHeight = height;
    }
    get fov(): number {
        return toRadian(this.#owner.fov);
    }
    get nearClip(): number {
        return this.#owner.near;
    }
    get farClip(): number {
        return this.#owner.far;
    }
    get matView(): Mat4 {
        return Mat4.fromRT(new Mat4(), this.node.worldRotation, this.position).invert();
    }

    /** Every conversion reads the node afresh, so there is nothing to bring up to date. */
    update(): void {}

    screenToWorld(out: Vec3, { x, y, z = 0 }: ScreenPoint): Vec3 {
        const { rect, near, far } = this.#owner;
        const depth = lerp(near, far, z);
        const halfHeight = this.#halfHeightAt(depth);
        const across = (2 * (x / this.width - rect.x)) / rect.width - 1;
        const up = (2 * (y / this.height - rect.y)) / rect.height - 1;
        const seen = new Vec3(across * halfHeight * this.aspect, up * halfHeight, -depth);
        Vec3.transformQuat(seen, seen, this.node.worldRotation);
        return Vec3.add(out, seen, this.position);
    }

    worldToScreen(out: Vec3, { x, y, z = 0 }: ScreenPoint): Vec3 {
        const { rect, near, far } = this.#owner;
        const seen = new Vec3(x, y, z).subtract(this.position);
        Vec3.transformQuat(seen, seen, Quat.conjugate(new Quat(), this.node.worldRotation));
        const depth = -seen.z;
        const halfHeight = this.#halfHeightAt(depth);
        const across = seen.x / (halfHeight * this.aspect);
        const up = seen.y / halfHeight;
        const share = (depth - near) / (far - near);
        return Vec3.set(
            out,
            (rect.x + (rect.width * (across + 1)) / 2) * this.width,
            (rect.y + (rect.height * (up + 1)) / 2) * this.height,
            this.#isFlat ? share : (share * far) / depth,
        );
    }

    screenPointToRay(out: Ray, x: number, y: number): Ray {
        const target = this.screenToWorld(new Vec3(), { x, y, z: 1 });
        const origin: IVec3Like = this.#isFlat
            ? this.screenToWorld(new Vec3(), { x, y })
            : this.position;
        return Ray.fromPoints(out, origin, target);
    }

    get #isFlat(): boolean {
        return this.#owner.projection === ProjectionType.ORTHO;
    }

    /** Of what the camera sees at that distance, in the world's units. */
    #halfHeightAt(depth: number): number {
        if (this.#isFlat) return this.orthoHeight;
        const half = depth * Math.tan(this.fov / 2);
        return this.#owner.fovAxis === FOVAxis.VERTICAL ? half : half / this.aspect;
    }
}
