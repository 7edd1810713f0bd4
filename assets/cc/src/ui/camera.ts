// The game's camera and its window, which is always the design resolution.

import { EventTarget } from '../core/events';
import { harmless, withStandIns } from '../core/missing';
import { type IVec2Like, Rect, Size, Vec2, Vec3 } from '../math/index';
import { native } from '../native';
import type { Node } from '../scene/node';
import { id } from '../scene/registry';
import { Inert } from './inert';

const screenSize = (): Size => new Size(...native.settings().screen);
const cameras = new Set<Camera>();

export class Camera extends Inert {
    static readonly ProjectionType = { ORTHO: 0, PERSPECTIVE: 1 };
    static readonly ClearFlag = harmless('Camera.ClearFlag');

    projection = Camera.ProjectionType.PERSPECTIVE;
    _orthoHeight = 10;
    priority = 0;
    visibility = 0xffffffff;

    get orthoHeight(): number {
        return this._orthoHeight;
    }
    set orthoHeight(height: number) {
        const isNew = height !== this._orthoHeight;
        this._orthoHeight = height;
        if (isNew && this[id] !== undefined) native.setOrthoHeight(this[id], Number(height));
    }

    screenToWorld({ x, y }: IVec2Like, out = new Vec3()): Vec3 {
        const [{ width, height }, zoom] = [screenSize(), this.#zoom()];
        const seen = Vec3.transformQuat(
            new Vec3(),
            new Vec3((x - width / 2) / zoom, (y - height / 2) / zoom, 0),
            this.node.worldRotation,
        );
        return out.set(seen.x + this.node.worldPosition.x, seen.y + this.node.worldPosition.y, 0);
    }

    worldToScreen({ x, y }: IVec2Like, out = new Vec3()): Vec3 {
        const [{ width, height }, zoom, eye] = [
            screenSize(),
            this.#zoom(),
            this.node.worldPosition,
        ];
        const turn = this.node.getWorldRotation();
        const seen = Vec3.transformQuat(
            new Vec3(),
            new Vec3(x - eye.x, y - eye.y, 0),
            turn.set(-turn.x, -turn.y, -turn.z, turn.w),
        );
        return out.set(seen.x * zoom + width / 2, seen.y * zoom + height / 2, 0);
    }

    convertToUINode(worldPoint: Vec3, node: Node, out = new Vec3()): Vec3 {
        return node.inverseTransformPoint(out, this.worldToScreen(worldPoint));
    }

    protected override onEnable(): void {
        cameras.add(this);
    }
    protected override onDisable(): void {
        cameras.delete(this);
    }

    #zoom(): number {
        return screenSize().height / 2 / this.orthoHeight;
    }
}

/** The flat camera that draws first, which is the one that shows the level. */
function mainCamera(): Camera | undefined {
    return [...cameras]
        .filter((each) => each.projection === Camera.ProjectionType.ORTHO)
        .sort((a, b) => a.priority - b.priority)[0];
}

export const screenToWorld = (point: IVec2Like): IVec2Like =>
    mainCamera()?.screenToWorld(point) ?? point;
export const worldToScreen = (point: IVec2Like): IVec2Like =>
    mainCamera()?.worldToScreen(point) ?? point;

export class Canvas extends Inert {
    cameraComponent: Camera | null = null;
    alignCanvasWithScreen = true;

    protected override onLoad(): void {
        if (this.alignCanvasWithScreen && this.cameraComponent)
            this.cameraComponent._orthoHeight = screenSize().height / 2;
    }
}

/**
 * The camera of the HUD that a node is in, if it is in one: a Canvas that has a camera of its own
 * and no collider. The window draws such a Canvas over the level, as the player sees it.
 */
export function hudCameraOf(node: Node): Camera | undefined {
    for (let above: Node | null = node; above; above = above.parent) {
        const camera = above.getComponent(Canvas)?.cameraComponent;
        if (!camera) continue;
        const isOwn = cameras.has(camera) && camera !== mainCamera();
        const isFlat = camera.projection === Camera.ProjectionType.ORTHO;
        if (isOwn && isFlat && !above.getComponentInChildren('cc.Collider2D')) return camera;
    }
    return undefined;
}

export class View extends EventTarget {
    static get instance(): View {
        return view;
    }

    getVisibleSize(): Size {
        return screenSize();
    }
    getVisibleSizeInPixel(): Size {
        return screenSize();
    }
    getDesignResolutionSize(): Size {
        return screenSize();
    }
    getCanvasSize(): Size {
        return screenSize();
    }
    getFrameSize(): Size {
        return screenSize();
    }
    getVisibleOrigin(): Vec2 {
        return new Vec2();
    }
    getViewportRect(): Rect {
        return new Rect(0, 0, ...native.settings().screen);
    }
    getScaleX(): number {
        return 1;
    }
    getScaleY(): number {
        return 1;
    }
    getDevicePixelRatio(): number {
        return 1;
    }
    setDesignResolutionSize(): void {}
    setResolutionPolicy(): void {}
    setResizeCallback(): void {}
    resizeWithBrowserSize(): void {}
    setOrientation(): void {}
}

export const view = new View();

export const screen = withStandIns(
    {
        devicePixelRatio: 1,
        get windowSize(): Size {
            return screenSize();
        },
        get resolution(): Size {
            return screenSize();
        },
        on: (): void => {},
        off: (): void => {},
    },
    'screen',
);
