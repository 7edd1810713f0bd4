// Builds UI for the cases. The screen is 1280 x 720.

import { Camera, Canvas, Component, director, EventHandler, Layers, Node, UITransform } from 'cc';
import { _decorator } from 'cc';
import { frames } from './checks';

export function box(parent: Node, name: string, width: number, height: number, x = 0, y = 0): Node {
    const node = new Node(name);
    node.layer = Layers.Enum.UI_2D;
    node.addComponent(UITransform).setContentSize(width, height);
    node.setPosition(x, y);
    node.parent = parent;
    return node;
}

export function flatCamera(parent: Node, visibility: number): Camera {
    const camera = box(parent, 'Camera', 0, 0).addComponent(Camera);
    camera.projection = Camera.ProjectionType.ORTHO;
    camera.orthoHeight = 360;
    camera.visibility = visibility;
    return camera;
}

/** Its middle is at (640, 360), so the world and the screen agree. */
export function canvas(): Node {
    const node = box(director.getScene(), 'Canvas', 1280, 720, 640, 360);
    node.addComponent(Canvas).cameraComponent = flatCamera(node, Layers.Enum.UI_2D);
    return node;
}

export const placeOf = ({ position }: Node): number[] => [position.x, position.y];
export const sizeOf = (node: Node): number[] => {
    const { width, height } = node.getComponent(UITransform);
    return [width, height];
};

/** Settles at the end of that frame. */
export async function until(frame: number): Promise<void> {
    while (director.getTotalFrames() < frame) await frames(1);
}

const heard: string[] = [];
export const note = (what: string): number => heard.push(what);
/** What has been noted since this was last asked. */
export const taken = (): string[] => heard.splice(0);

export function listen(node: Node, ...events: string[]): void {
    for (const event of events) node.on(event, () => note(`${node.name} ${event}`));
}

@_decorator.ccclass('Receiver')
class Receiver extends Component {
    receive(...args: unknown[]): void {
        note(args.filter((each) => typeof each !== 'object').join(' '));
    }
}

/** As the editor sets one up. It notes those of its arguments that are not objects. */
export function handler(data: string): EventHandler {
    const target = new Node();
    target.addComponent(Receiver);
    const fields = { target, component: 'Receiver', handler: 'receive', customEventData: data };
    return Object.assign(new EventHandler(), fields);
}
