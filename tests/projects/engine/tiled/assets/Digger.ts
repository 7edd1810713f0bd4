import { _decorator, Component, TiledMap } from 'cc';

/** For the tests of drawing. In frame 2 it empties two cells, and moves a tile by its node. */
@_decorator.ccclass('Digger')
export class Digger extends Component {
    frame = 0;

    update(): void {
        if (++this.frame !== 2) return;
        const walls = this.getComponent(TiledMap).getLayer('walls');
        walls.setTileGIDAt(0, 0, 2);
        walls.setTileGIDAt(0, 1, 2);
        walls.getTiledTileAt(2, 2, true).node.setPosition(32, 16);
    }
}
