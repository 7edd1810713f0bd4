import { _decorator, Component, instantiate, Prefab } from 'cc';
import { Drone } from './Drone';

const { ccclass, property } = _decorator;
const MOST_DRONES = 30;

/** Keeps sending in drones, which are its children. */
@ccclass('Swarm')
export class Swarm extends Component {
    @property(Prefab) drone: Prefab | null = null;
    @property seed = 1;

    start(): void {
        this.schedule(this.send, 0.15);
    }

    /** From -1 to 1, and the same in every run. */
    random(): number {
        this.seed = (this.seed * 48271) % 2147483647;
        return (2 * this.seed) / 2147483647 - 1;
    }

    send(): void {
        if (!this.drone || this.node.children.length >= MOST_DRONES) return;
        const node = instantiate(this.drone);
        node.setPosition(this.random() < 0 ? -580 : 580, 300 * this.random());
        node.getComponent(Drone)!.random = (): number => this.random();
        this.node.addChild(node);
    }
}
