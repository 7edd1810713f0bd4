import { _decorator, TiledMap, UITransform } from 'cc';
import { Case, same } from './checks';

@_decorator.ccclass('Saved')
export class Saved extends Case {
    namesAtLoad: string[] = [];

    onLoad(): void {
        this.namesAtLoad = this.node.children.map((child) => child.name);
    }

    run(): void {
        // The map is built before any onLoad, even of a component that comes before it.
        same(this.namesAtLoad, ['back', 'walls', 'hidden', 'things', 'Hero']);
        const walls = this.getComponent(TiledMap).getLayer('walls');
        same(walls.node.children[0].name, 'Torch');
        same([walls.getComponent(UITransform).anchorX, walls.leftDownToCenterX], [0, 0]);
        const { x, y } = this.node.getChildByName('things').position;
        same([x, y], [32 + 3, 24 - 1]);
    }
}
