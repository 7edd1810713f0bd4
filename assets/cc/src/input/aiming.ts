// Finds the point of the game's screen that is meant by a point of the world, or by a node's name.

import { type IVec2Like, Vec2, Vec3 } from '../math/index';
import { native } from '../native';
import { warn } from '../platform/console';
import { director } from '../scene/director';
import type { Node } from '../scene/node';
import { Button } from '../ui/button';
import { type Camera, camerasShowing, mainCamera, windowCameras } from '../ui/camera';
import { isInHud } from '../ui/canvas';
import { EditBox } from '../ui/edit-box';
import { Slider } from '../ui/slider';
import { boxOf, covers, UITransform } from '../ui/transform';
import { listeningNodes } from './pointer';

export function onScreen(world: IVec2Like, camera: Camera | undefined): Vec2 {
    const { x, y } = camera?.worldToScreen(world) ?? world;
    return new Vec2(x, y);
}

/**
 * The camera that a click is seen through. That is the level's, except on a control that only
 * another camera shows and that is in no HUD: the window draws such a control where it stands.
 */
export function cameraAt(world: IVec2Like): Camera | undefined {
    const main = mainCamera();
    const [control] = listeningNodes('touch', (node) => {
        if (!(node.getComponent(Button) ?? node.getComponent(Slider) ?? node.getComponent(EditBox)))
            return false;
        const transform = node.getComponent(UITransform);
        if (!transform || camerasShowing(node).some((camera) => camera === main)) return false;
        return covers(transform, world) && !isInHud(node);
    });
    return (control && camerasShowing(control)[0]) ?? main;
}

/** The active nodes, each with its path in both forms: `Menu/Item` and `Menu/Item[1]`. */
function* pathsUnder(parent: Node, plain: string, numbered: string): Generator<[Node, string[]]> {
    for (const node of parent.children) {
        if (!node.activeInHierarchy) continue;
        const namesakes = parent.children.filter((other) => other.name === node.name);
        const number = namesakes.length > 1 ? `[${namesakes.indexOf(node)}]` : '';
        const plainPath = `${plain}/${node.name}`;
        const numberedPath = `${numbered}/${node.name}${number}`;
        yield [node, [plainPath, numberedPath]];
        yield* pathsUnder(node, plainPath, numberedPath);
    }
}

/** A whole path comes before a path's ending, and then a node that listens before any other. */
function nodeCalled(name: string): Node | undefined {
    const wanted = `/${name.replace(/^\//, '')}`;
    const matches: Node[] = [];
    for (const [node, paths] of pathsUnder(director.getScene(), '', '')) {
        if (paths.includes(wanted)) return node;
        if (paths.some((path) => path.endsWith(wanted))) matches.push(node);
    }
    const listening = listeningNodes('touch', (node) => matches.includes(node));
    return matches.find((node) => listening.includes(node)) ?? matches[0];
}

function missed(why: string): void {
    warn(why);
    native.observe('input-missed', why, 0);
}

/** The middle of a node on the screen. It reports why, if a tap there would miss it. */
export function middleOf(name: string): Vec2 | undefined {
    const node = nodeCalled(name);
    if (!node) {
        missed(`Cannot press '${name}': no active node has that name or path.`);
        return undefined;
    }
    const [camera] = camerasShowing(node);
    if (!camera && windowCameras().length > 0) {
        missed(`Cannot press '${name}': no camera shows its layer.`);
        return undefined;
    }
    const transform = node.getComponent(UITransform);
    const { x, y } = transform ? boxOf(transform).center : Vec2.ZERO;
    const point = onScreen(
        Vec3.transformMat4(new Vec3(), new Vec3(x, y, 0), node.worldMatrix),
        camera,
    );
    const [top] = listeningNodes('touch', (each) =>
        Boolean(each.getComponent(UITransform)?.hitTest(point)),
    );
    // A node that doesn't listen may be the picture of a control, or the holder of one.
    const listens = listeningNodes('touch', (each) => each === node).length > 0;
    const isRelative = !top || top.isChildOf(node) || node.isChildOf(top);
    if (listens ? top !== node : !isRelative) {
        const receiver = top ? `'${top.getPathInHierarchy()}'` : 'no node';
        missed(`The middle of '${name}' is covered or masked, so the press goes to ${receiver}.`);
    }
    return point;
}
