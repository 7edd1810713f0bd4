// The Canvas, which fits its camera to the window, and what follows a node from the UI.

import { traitsOf } from '../core/classes';
import { Vec3 } from '../math/index';
import { EventHandler } from '../scene/component';
import { director } from '../scene/director';
import type { Node } from '../scene/node';
import { type Camera, camerasShowing, mainCamera } from './camera';
import { Inert, runsAfterScripts, watch } from './inert';
import { ProjectionType } from './projection';
import { UITransform } from './transform';
import { RESOLUTION_CHANGED, screenSize, view } from './view';
import { Widget } from './widget';

const CAMERA_Z = 1000;

export class RenderRoot2D extends Inert {}

export class Canvas extends RenderRoot2D {
    declare cameraComponent: Camera | null;
    declare alignCanvasWithScreen: boolean;
    _cameraComponent: Camera | null = null;
    _alignCanvasWithScreen = true;
    renderMode = 0;

    /** The name from before 3.0's release, for the renderer's camera. */
    get camera(): unknown {
        return this._cameraComponent?.camera;
    }

    _onResizeCamera(): void {
        const camera = this._cameraComponent;
        if (!camera?.isValid || !this._alignCanvasWithScreen) return;
        camera.orthoHeight = screenSize().height / view.getScaleY() / 2;
        const { x, y } = this.node.worldPosition;
        const place = new Vec3(x, y, CAMERA_Z);
        if (!place.equals(camera.node.worldPosition)) camera.node.setWorldPosition(place);
    }

    protected __preload(): void {
        this.getComponent(Widget)?.updateAlignment();
        // The window takes this height for granted, so it need not be told.
        if (this._cameraComponent && this._alignCanvasWithScreen)
            this._cameraComponent._orthoHeight = screenSize().height / 2;
        this._onResizeCamera();
        view.on(RESOLUTION_CHANGED, this._onResizeCamera, this);
    }

    protected override onDestroy(): void {
        view.targetOff(this);
    }
}

traitsOf(RenderRoot2D).requires = [UITransform];
watch(Canvas, ['cameraComponent', 'alignCanvasWithScreen'], (canvas) => canvas._onResizeCamera());

/**
 * Whether a node is in a HUD: a Canvas that has a camera of its own, or the layers that only a second
 * camera shows, if they have no collider. The window draws it over the level, as the player sees it.
 */
export function isInHud(node: Node): boolean {
    for (let above: Node | null = node; above; above = above.parent) {
        const camera = above.getComponent(Canvas)?.cameraComponent;
        if (!camera?.enabledInHierarchy || camera === mainCamera()) continue;
        const isFlat = camera.projection === ProjectionType.ORTHO;
        if (isFlat && !above.getComponentInChildren('cc.Collider2D')) return true;
    }
    const [camera] = camerasShowing(node);
    if (camera?.projection !== ProjectionType.ORTHO) return false;
    const ownLayers = camera.visibility & ~(mainCamera()?.visibility ?? 0);
    if ((node.layer & ownLayers) === 0) return false;
    const colliders = director.getScene().getComponentsInChildren('cc.Collider2D');
    return !colliders.some((each) => each.node.layer & ownLayers);
}

/** Tells its handlers where its node is in `target`, whenever the node or the camera has moved. */
export class UICoordinateTracker extends Inert {
    target: Node | null = null;
    camera: Camera | null = null;
    useScale = true;
    distance = 1;
    syncEvents: EventHandler[] = [];
    readonly #lastPlace = new Vec3();
    readonly #lastEye = new Vec3();

    protected override update(): void {
        const { camera, target } = this;
        if (!camera || !target) return;
        const place = this.node.worldPosition;
        const eye = camera.node.worldPosition;
        if (place.equals(this.#lastPlace) && eye.equals(this.#lastEye)) return;
        this.#lastPlace.set(place);
        this.#lastEye.set(eye);
        const seen = new Vec3();
        if (this.useScale) Vec3.transformMat4(seen, place, camera.camera.matView);
        const scale = this.distance / Math.abs(seen.z);
        EventHandler.emitEvents(this.syncEvents, camera.convertToUINode(place, target), scale);
    }
}

runsAfterScripts(UICoordinateTracker);
