import {
    _decorator,
    instantiate,
    Label,
    Node,
    resources,
    Sprite,
    TiledMap,
    TiledMapAsset,
    TiledTile,
    UITransform,
} from 'cc';
import { Case, frames, same } from './checks';

const { TileFlag, TMXObjectType, Orientation } = TiledMap;

const xy = ({ x, y }: { x: number; y: number }): number[] => [x, y];
const channels = ({ r, g, b, a }: Record<string, number>): number[] => [r, g, b, a];
const names = (list: { name: string }[]): string[] => list.map((each) => each.name);

function sizeOf(node: Node): number[] {
    const { width, height } = node.getComponent(UITransform);
    return [width, height];
}

function load(name: string): Promise<TiledMapAsset> {
    return new Promise((done) => resources.load(name, TiledMapAsset, (_, asset) => done(asset)));
}

function throws(work: () => void): boolean {
    try {
        work();
        return false;
    } catch {
        return true;
    }
}

@_decorator.ccclass('Maps')
export class Maps extends Case {
    async run(): Promise<void> {
        const map = this.addComponent(TiledMap);
        map.tmxAsset = await load('level');
        this.nodes(map);
        this.properties(map);
        this.objects(map);
        this.tiles(map);
        this.tileNodes(map);
        this.copies(map);
        await this.otherGrids(map);
        this.writtenByScript(map);
        await frames(2);
        map.tmxAsset = null;
        same([map.getLayers().length, this.node.children.length], [0, 0]);
    }

    nodes(map: TiledMap): void {
        same(
            [map.getMapSize().width, map.getMapSize().height, map.getTileSize().width],
            [4, 3, 16],
        );
        same(sizeOf(this.node), [64, 48]);
        // The engine does not look inside a group layer.
        same(names(this.node.children), ['back', 'walls', 'hidden', 'things']);
        same(map.getLayer('inner'), null);
        const [back, walls, hidden, things] = this.node.children;
        same([walls.active, hidden.active, xy(hidden.position)], [true, false, [0, 0]]);
        same(
            [sizeOf(back), xy(back.position)],
            [
                [8, 24],
                [4 - 32 + 4, -2 + 24 - 12],
            ],
        );
        same(
            [sizeOf(things), xy(things.position)],
            [
                [64, 48],
                [3, -1],
            ],
        );

        this.getComponent(UITransform).setAnchorPoint(0, 1);
        same(xy(walls.getComponent(UITransform).anchorPoint), [0, 1]);
        same([map.getLayer('walls').leftDownToCenterY, xy(things.position)], [48, [35, -25]]);
        this.getComponent(UITransform).setAnchorPoint(0.5, 0.5);
        same(map.tmxAsset.tsxFileNames, ['sets/ground.tsx']);
        same(map.tmxAsset.tsxFiles[0].text.includes('hurts'), true);
    }

    properties(map: TiledMap): void {
        const { sky, ...rest } = map.getProperties();
        same(channels(sky), [0x10, 0x20, 0x30, 0x80]);
        same(rest, {
            title: 'A & B',
            lives: 3,
            gravity: -9.80665012,
            dark: true,
            boss: '4',
            story: null,
            wind: null,
            speed: 7,
        });
        same(map.getLayer('walls').getProperty('solid'), true);
        same(
            [map.getPropertiesForGID(3), map.getPropertiesForGID(1) === undefined],
            [{ hurts: 2 }, true],
        );
    }

    objects(map: TiledMap): void {
        const group = map.getObjectGroup('things');
        same(names(group.getObjects()), ['path', 'pond', 'spawn', 'sign', 'ramp', 'post', 'floor']);
        const [path, pond, spawn, sign, ramp, post, floor] = group.getObjects();
        same(
            [floor.id, floor.type, xy(floor), xy(floor.offset)],
            ['1', TMXObjectType.RECT, [0.1, 16], [0.1, 32]],
        );
        same([floor.width, floor.properties, 'friction' in floor], [64, { friction: 0.3 }, false]);
        same([pond.type, pond.rotation, pond.height], [TMXObjectType.ELLIPSE, 30, 2]);
        same([ramp.type, ramp.points.flatMap(xy)], [TMXObjectType.POLYGON, [0, 0, 16, 8.5, 16, 0]]);
        same(
            [path.type, path.visible, path.polylinePoints[1]],
            [TMXObjectType.POLYLINE, false, { x: 3, y: -4 }],
        );
        same([spawn.type, xy(spawn), spawn.width], [TMXObjectType.RECT, [20, 38], 0]);
        same([sign.text, sign.halign, channels(sign.color)], ['Hi', 2, [255, 0, 0, 255]]);
        same([post.type, post.gid, post.width, post.height], [TMXObjectType.IMAGE, 10, 8, 24]);
        same(
            [xy(group.getPositionOffset()), xy(group.offset)],
            [
                [3, 1],
                [3, -1],
            ],
        );

        same(names(group.node.children), ['text7', 'img6']);
        const [text, image] = group.node.children;
        same([text.getComponent(Label).string, xy(text.position)], ['Hi', [2 - 32, 36 - 24]]);
        same(
            [xy(image.position), sizeOf(image)],
            [
                [40 - 32, 17 - 24],
                [8, 24],
            ],
        );
        same(image.getComponent(Sprite).spriteFrame.rect.height, 24);
    }

    tiles(map: TiledMap): void {
        const walls = map.getLayer('walls');
        same([walls.getTileGIDAt(3, 0), walls.getTileFlagsAt(3, 0)], [2, TileFlag.HORIZONTAL]);
        same([walls.getTileGIDAt(2.9, 2.9), walls.tiles[3]], [3, 2147483650]);
        same(
            [xy(walls.getPositionAt(1, 0)), xy(walls.getPositionAt({ x: 3, y: 2 }))],
            [
                [16, 32],
                [48, 0],
            ],
        );
        same(
            throws(() => walls.getTileGIDAt(4, 0)),
            true,
        );
        same(walls.vertices[0][2], { left: 32, bottom: 0, index: 10 });
        same([walls.vertices[1] === undefined, walls.vertices[2].maxCol], [true, 3]);
        same(map.getLayer('hidden').vertices[2][0], { left: 5, bottom: 32 - 6, index: 0 });
        same(
            walls.getTileSets().map((tileset) => tileset.firstGid),
            [1, 10, 13],
        );
        same(
            [xy(walls.texGrids.get(4)), xy(walls.texGrids.get(13))],
            [
                [16, 16],
                [16, 0],
            ],
        );

        walls.setTileGIDAt(4, 0, 0, TileFlag.VERTICAL);
        same([walls.getTileGIDAt(0, 0), walls.getTileFlagsAt(0, 0)], [4, TileFlag.VERTICAL]);
        // No tileset has 7.
        walls.setTileGIDAt(7, 0, 0);
        same(walls.getTileGIDAt(0, 0), 0);
        walls.setTilesGIDAt([1, 2, 3], 1, 0, 2);
        same(Array.from(walls.tiles).slice(0, 8), [0, 1, 2, 2147483650, 0, 3, 0, 0]);
    }

    tileNodes(map: TiledMap): void {
        const walls = map.getLayer('walls');
        same(Boolean(walls.getTiledTileAt(2, 2)), false);
        const tile = walls.getTiledTileAt(2, 2, true);
        same([tile instanceof TiledTile, tile.node.parent === walls.node], [true, true]);
        same(
            [xy(tile.node.position), tile.grid, walls.getTiledTileAt(2, 2) === tile],
            [[32, 0], 3, true],
        );
        tile.y = 1;
        tile.grid = 4;
        same(
            [xy(tile.node.position), walls.getTileGIDAt(2, 1), walls.getTiledTileAt(2, 2)],
            [[32, 16], 4, null],
        );
        tile.node.active = false;
        same(walls.getTiledTileAt(2, 1), null);

        const hero = new Node('Hero');
        same([walls.addUserNode(hero), walls.addUserNode(hero)], [true, false]);
        same([hero.parent === walls.node, walls.getNodesByRowCol(1, 2).count], [true, 1]);
        same([walls.removeUserNode(hero), hero.parent], [true, null]);
    }

    copies(map: TiledMap): void {
        const node = new Node();
        node.addComponent(TiledMap).tmxAsset = map.tmxAsset;
        const first = node.getComponent(TiledMap).getLayer('walls');
        same(first.getTileGIDAt(1, 0), 0);
        first.setTileGIDAt(1, 1, 0);

        const copy = instantiate(node);
        this.node.scene.addChild(copy);
        same(names(copy.children), ['back', 'walls', 'hidden', 'things']);
        same(copy.getComponent(TiledMap).getLayer('walls').getTileGIDAt(1, 0), 0);
    }

    async otherGrids(map: TiledMap): Promise<void> {
        const walls = map.getLayer('walls');
        const corners = (): number[] =>
            [
                [0, 0],
                [1, 0],
                [0, 1],
            ].flatMap(([x, y]) => xy(walls.getPositionAt(x, y)));

        map.tmxAsset = await load('isometric');
        await frames(2);
        same(
            [map.getLayer('walls') === walls, names(this.node.children)],
            [true, ['walls', 'spots']],
        );
        same([map.getMapOrientation(), sizeOf(this.node)], [Orientation.ISO, [80, 40]]);
        same(corners(), [16, 24, 32, 16, 0, 16]);
        same(xy(map.getObjectGroup('spots').getObject('spot')), [48, 32]);

        map.tmxAsset = await load('hex-rows');
        same(
            [sizeOf(this.node), corners()],
            [
                [56, 35],
                [0, 15, 16, 15, 8, 0],
            ],
        );
        map.tmxAsset = await load('hex-columns');
        same(
            [sizeOf(this.node), corners()],
            [
                [50, 40],
                [0, 16, 15, 24, 0, 0],
            ],
        );
    }

    writtenByScript(map: TiledMap): void {
        const asset = new TiledMapAsset();
        asset.tmxXmlStr = `<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
            <tileset firstgid="1" source="made.tsx"/>
            <layer name="made"><data encoding="csv">0,3</data></layer>
        </map>`;
        asset.tsxFileNames = ['made.tsx'];
        asset.tsxFiles = map.tmxAsset.tsxFiles;
        map.tmxAsset = asset;
        same(
            [map.getLayer('made').getTileGIDAt(1, 0), map.getPropertiesForGID(3)],
            [3, { hurts: 2 }],
        );
    }
}
