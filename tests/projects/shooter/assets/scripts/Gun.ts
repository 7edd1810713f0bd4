import { _decorator, Component, instantiate, Prefab } from 'cc';

@_decorator.ccclass('Gun')
export class Gun extends Component {
    @_decorator.property(Prefab) missile: Prefab | null = null;
    @_decorator.property every = 20;

    private frame = 0;

    update() {
        if (this.frame++ % this.every !== 0) return;
        const missile = instantiate(this.missile!);
        missile.setPosition(this.node.position);
        this.node.parent!.addChild(missile);
    }
}
