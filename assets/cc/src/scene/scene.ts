// `Scene`, and how one takes the place of another.

import { listeners } from '../core/events';
import { fate } from '../core/object';
import { native, SCENE_ID } from '../native';
import { link, Node } from './node';
import { id, nodes, persistent } from './registry';

/** One that a script makes is an ordinary node with no parent, until it is run. */
export class Scene extends Node {
    autoReleaseAssets = false;

    override get scene(): Node {
        return this;
    }
}

export const currentScene = (): Scene => nodes.get(SCENE_ID) as Scene;

export function openScene(name: string): Scene {
    return new Scene(name, { [id]: SCENE_ID });
}

/** The name of a scene that is being loaded, until its nodes arrive. */
let arriving: string | undefined;

function retire(old: Scene): void {
    old[listeners].clear();
    old[fate] = 'destroyed';
}

/** Which node of which scene's file each node at the top is. */
const origins = new WeakMap<Node, string>();

/** `makeNodes` makes those of a scene's file. The persistent nodes come after them. */
export function enterScene(makeNodes: () => void): void {
    const old = currentScene();
    const kept = old.children.slice();
    const scene = arriving === undefined ? old : openScene(arriving);
    arriving = undefined;
    makeNodes();
    const made = scene.children.filter((node) => !kept.includes(node));
    for (const [index, node] of made.entries()) origins.set(node, `${index} ${scene.name}`);
    if (scene === old) return;
    for (const node of kept) node[link](scene);
    retire(old);
    for (const node of kept) {
        // Back in its own scene, a persistent node takes the place of its saved self.
        const twin = made.find((each) => origins.get(each) === origins.get(node));
        if (!twin) continue;
        const index = twin.getSiblingIndex();
        twin.removeFromParent();
        twin.destroy();
        node.setSiblingIndex(index);
    }
}

/** Takes a scene's name, uuid or file. */
export function runSceneFile(name: string): void {
    const file = native.assetFile(name) ?? name;
    const kept = currentScene().children.filter((node) => persistent.has(node));
    arriving = file.replace(/^.*\//, '').replace(/\.scene$/, '');
    try {
        native.loadScene(
            name,
            kept.map((node) => node[id]),
        );
    } finally {
        arriving = undefined;
    }
}

export function runSceneMadeByScript(scene: Scene): void {
    const old = currentScene();
    if (scene === old) return;
    for (const node of old.children.slice()) {
        if (!persistent.has(node)) node.destroy();
    }
    const tops = scene.children.slice();
    for (const node of tops) node.removeFromParent();
    nodes.delete(scene[id]);
    scene[id] = SCENE_ID;
    nodes.set(SCENE_ID, scene);
    for (const node of old.children.slice()) node[link](scene);
    retire(old);
    for (const node of tops) scene.addChild(node);
}
