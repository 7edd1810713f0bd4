// Cameras, and which of them show a node.

import { Enum } from '../core/enums';
import { Ray } from '../geometry/ray';
import { Color, Rect, Vec3 } from '../math/index';
import { native } from '../native';
import type { Node } from '../scene/node';
import { id, restore } from '../scene/registry';
import { Inert } from './inert';
import { FOVAxis, Projection, ProjectionType, type ScreenPoint } from './projection';
import { screenSize, view } from './view';

/** All but UI_2D, and the layers of the editor and the profiler. */
const USUAL_VISIBILITY = ~((1 << 21) | (1 << 22) | (1 << 24) | (1 << 25) | (1 << 28));
const EVERY_LAYER = 0xffffffff;

const enabled = new Set<Camera>();

export class Camera extends Inert {
    static readonly ProjectionType = ProjectionType;
    static readonly FOVAxis = FOVAxis;
    static readonly ClearFlag = Enum({ SKYBOX: 14, SOLID_COLOR: 7, DEPTH_ONLY: 6, DONT_CLEAR: 0 });
    static readonly TARGET_TEXTURE_CHANGE = 'tex-change';

    projection = ProjectionType.PERSPECTIVE;
    _orthoHeight = 10;
    priority = 0;
    visibility = USUAL_VISIBILITY;
    fov = 45;
    fovAxis = FOVAxis.VERTICAL;
    near = 1;
    far = 1000;
    rect = new Rect(0, 0, 1, 1);
    clearFlags: number = Camera.ClearFlag.SOLID_COLOR;
    clearColor = new Color(51, 51, 51);
    clearDepth = 1;
    clearStencil = 0;
    screenScale = 1;
    targetTexture: object | null = null;
    usePostProcess = false;
    readonly #projection = new Projection(this);

    get camera(): Projection {
        return this.#projection;
    }
    get _camera(): Projection {
        return this.#projection;
    }
    get orthoHeight(): number {
        return this._orthoHeight;
    }
    set orthoHeight(height: number) {
        const isNew = height !== this._orthoHeight;
        this._orthoHeight = height;
        if (isNew && this[id] !== undefined) native.setOrthoHeight(this[id], Number(height));
    }

    screenToWorld(point: ScreenPoint, out = new Vec3()): Vec3 {
        return this.#projection.screenToWorld(out, point);
    }
    worldToScreen(point: ScreenPoint, out = new Vec3()): Vec3 {
        return this.#projection.worldToScreen(out, point);
    }
    screenPointToRay(x: number, y: number, out = new Ray()): Ray {
        return this.#projection.screenPointToRay(out, x, y);
    }

    /** It takes the node to be in a Canvas that fills the window. */
    convertToUINode(worldPoint: Vec3, node: Node, out = new Vec3()): Vec3 {
        if (!node.getComponent('cc.UITransform')) return out;
        const point = this.worldToScreen(worldPoint);
        const window = screenSize();
        const visible = view.getVisibleSize();
        point.x = (point.x - window.width / 2) / view.getScaleX() + visible.width / 2;
        point.y = (point.y - window.height / 2) / view.getScaleY() + visible.height / 2;
        return node.inverseTransformPoint(out, point);
    }

    /** Creator always saves the visibility. A scene that was written by hand need not. */
    override [restore](fields: object): void {
        super[restore]({ _visibility: EVERY_LAYER, ...fields });
    }

    protected override savedNames(): Record<string, string> {
        return { _color: 'clearColor', _depth: 'clearDepth', _stencil: 'clearStencil' };
    }
    protected override onEnable(): void {
        enabled.add(this);
    }
    protected override onDisable(): void {
        enabled.delete(this);
    }
}

/** Those that draw to the window, in the order in which they were enabled. */
export const windowCameras = (): Camera[] => [...enabled].filter((each) => !each.targetTexture);

export const camerasShowing = (node: Node): Camera[] =>
    windowCameras().filter((camera) => (camera.visibility & node.layer) !== 0);

/** The flat camera that draws first, which is the one that shows the level. */
export function mainCamera(): Camera | undefined {
    return [...enabled]
        .filter((each) => each.projection === ProjectionType.ORTHO)
        .sort((a, b) => a.priority - b.priority)[0];
}
