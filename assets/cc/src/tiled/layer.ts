// TiledLayer: one layer of tiles.

import type { SpriteFrame } from '../assets/asset';
import { traitsOf } from '../core/classes';
import { notShown } from '../core/missing';
import { type IVec2Like, Size, Vec2 } from '../math/index';
import { native } from '../native';
import { NodeEventType } from '../scene/event';
import { Node } from '../scene/node';
import { UIRenderer, UITransform } from '../ui/index';
import { cornerOfCell, type Slot, slotOfCell } from './cells';
import { showNumbers } from '../ui/inert';
import { ShownTiles } from './drawing';
import { type Orientation, RenderOrder, TileFlag, withoutFlips } from './enums';
import type { TMXLayerInfo, TMXMapInfo } from './info';
import type { Properties } from './properties';
import { TiledTile } from './tile';
import { type TiledGrid, tilesetOf, type TMXTilesetInfo } from './tilesets';
import { TiledUserNodeData } from './user-nodes';

/** The tiles in one row of slots, by column. */
type VertexRow = { minCol: number; maxCol: number } & Record<
    number,
    { left: number; bottom: number; index: number }
>;

export class TiledLayer extends UIRenderer {
    /** Gids with their flips, row by row from the top. */
    tiles: Uint32Array = new Uint32Array(0);
    tiledTiles: (TiledTile | null)[] = [];
    renderOrder = RenderOrder.RightDown;
    enableCulling = true;
    _layerInfo: TMXLayerInfo | null = null;
    _mapInfo: TMXMapInfo | null = null;
    _layerName = '';
    _layerSize = new Size();
    _mapTileSize = new Size();
    _layerOrientation: Orientation | null = null;
    _properties: Properties = {};
    _tilesets: TMXTilesetInfo[] = [];
    _textures: (SpriteFrame | null)[] = [];
    _offset = new Vec2();
    _leftDownToCenterX = 0;
    _leftDownToCenterY = 0;
    #shown: ShownTiles | undefined;
    #vertices: VertexRow[] | undefined;

    init(layerInfo: TMXLayerInfo, mapInfo: TMXMapInfo): void {
        this._layerInfo = layerInfo;
        this._mapInfo = mapInfo;
        this.tiles = layerInfo.tiles;
        this.renderOrder = mapInfo.renderOrder;
        this._layerName = layerInfo.name;
        this._layerSize = layerInfo.layerSize;
        this._mapTileSize = mapInfo.getTileSize();
        this._layerOrientation = mapInfo.orientation;
        this._properties = layerInfo.properties;
        this._tilesets = mapInfo.getTilesets();
        this._textures = this._tilesets.map((tileset) => tileset.sourceImage);
        this._offset = new Vec2(layerInfo.offset.x, -layerInfo.offset.y);
        this.#vertices = undefined;
        this.getComponent(UITransform)?.setContentSize(layerInfo.nodeSize);
        this._syncAnchorPoint();

        this.#shown?.cancel();
        this.#shown = new ShownTiles(this, mapInfo.uuid, layerInfo.index);
        this.#shown.send();
    }

    override onEnable(): void {
        this.node.on(NodeEventType.ANCHOR_CHANGED, this._syncAnchorPoint, this);
    }

    override onDisable(): void {
        this.node.off(NodeEventType.ANCHOR_CHANGED, this._syncAnchorPoint, this);
    }

    _syncAnchorPoint(): void {
        const transform = this.getComponent(UITransform);
        if (!transform) return;
        this._leftDownToCenterX = transform.width * transform.anchorX * this.node.scale.x;
        this._leftDownToCenterY = transform.height * transform.anchorY * this.node.scale.y;
        showNumbers(this, { originX: this._leftDownToCenterX, originY: this._leftDownToCenterY });
    }

    get layerSize(): Size {
        return this._layerSize;
    }
    get leftDownToCenterX(): number {
        return this._leftDownToCenterX;
    }
    get leftDownToCenterY(): number {
        return this._leftDownToCenterY;
    }
    get texGrids(): Map<number, TiledGrid> | null {
        return this._mapInfo?.grids ?? null;
    }
    getLayerName(): string {
        return this._layerName;
    }
    setLayerName(name: string): void {
        this._layerName = name;
    }
    getLayerSize(): Size {
        return this._layerSize;
    }
    getMapTileSize(): Size {
        return this._mapTileSize;
    }
    getLayerOrientation(): Orientation | null {
        return this._layerOrientation;
    }
    getProperties(): Properties {
        return this._properties;
    }
    getProperty(name: string): unknown {
        return this._properties[name];
    }
    getTileSet(index = 0): TMXTilesetInfo | null {
        return this._tilesets[index] ?? null;
    }
    getTileSets(): TMXTilesetInfo[] {
        return this._tilesets;
    }
    setTileSet(tileset: TMXTilesetInfo): void {
        this.setTileSets([tileset]);
    }
    setTileSets(tilesets: TMXTilesetInfo[]): void {
        this._tilesets = tilesets;
        this.setTextures(tilesets.map((tileset) => tileset.sourceImage));
    }
    getTexture(index = 0): SpriteFrame | null {
        return this._textures[index] ?? null;
    }
    getTextures(): (SpriteFrame | null)[] {
        return this._textures;
    }
    setTexture(texture: SpriteFrame): void {
        this.setTextures([texture]);
    }
    setTextures(textures: (SpriteFrame | null)[]): void {
        this._textures = textures;
        notShown('TiledLayer.setTextures');
    }
    hasTiledNode(): boolean {
        return this.tiledTiles.some(Boolean);
    }
    hasAnimation(): boolean {
        const animations = this._mapInfo?.getTileAnimations();
        return this.tiles.some((gid) => animations?.has(withoutFlips(gid)));
    }

    isInvalidPosition(x: number, y: number): boolean {
        return x < 0 || y < 0 || x >= this._layerSize.width || y >= this._layerSize.height;
    }

    /** From the layer's bottom left, whatever its anchor, and without the layer's offset. */
    getPositionAt(cell: IVec2Like | number, y?: number): Vec2 | null {
        if (!this._mapInfo || this._layerOrientation === null) return null;
        const column = Math.floor(typeof cell === 'number' ? cell : cell.x);
        const row = Math.floor(typeof cell === 'number' ? Number(y) : cell.y);
        const corner = cornerOfCell(this._mapInfo.grid, this._layerSize, column, row);
        const tileset = tilesetOf(this._tilesets, this.tiles[column + row * this._layerSize.width]);
        return tileset ? corner.add2f(tileset.tileOffset.x, -tileset.tileOffset.y) : corner;
    }

    getTileGIDAt(x: number, y: number): number {
        return withoutFlips(this.tiles[this.#cellAt(x, y, 'getTileGIDAt')]);
    }

    getTileFlagsAt(x: number, y: number): number {
        return (this.tiles[this.#cellAt(x, y, 'getTileFlagsAt')] & TileFlag.FLIPPED_ALL) >>> 0;
    }

    /** Only `flags` flips it. Those in `gid` are dropped. */
    setTileGIDAt(gid: number, x: number, y: number, flags = 0): void {
        const cell = this.#cellAt(x, y, 'setTileGIDAt');
        const plain = withoutFlips(gid);
        if (this._tilesets.length === 0 || (plain !== 0 && plain < this._tilesets[0].firstGid)) {
            native.log('warn', `TiledLayer.setTileGIDAt: no tileset has the gid ${plain}`);
            return;
        }
        this.#setTile(cell, plain | flags);
    }

    setTilesGIDAt(gids: number[], firstColumn: number, firstRow: number, columns: number): void {
        if (!gids || columns <= 0) return;
        for (const [index, gid] of gids.entries()) {
            const column = Math.max(firstColumn, 0) + (index % columns);
            const row = Math.max(firstRow, 0) + Math.floor(index / columns);
            this._updateTileForGID(gid, column, row);
        }
    }

    _updateTileForGID(gid: number, x: number, y: number): void {
        this.#setTile(Math.trunc(x + y * this._layerSize.width), gid);
    }

    getTiledTileAt(x: number, y: number, forceCreate = false): TiledTile | null {
        const existing = this.tiledTiles[this.#cellAt(x, y, 'getTiledTileAt')];
        if (existing || !forceCreate) return existing;
        const node = new Node();
        const tile = Object.assign(node.addComponent(TiledTile), { _x: x, _y: y, _layer: this });
        tile.updateInfo();
        node.parent = this.node;
        return tile;
    }

    setTiledTileAt(x: number, y: number, tile: TiledTile | null): TiledTile | null {
        const cell = this.#cellAt(x, y, 'setTiledTileAt');
        const former = this.tiledTiles[cell];
        if (former && former !== tile) showNumbers(former, { _x: -1 });
        this.tiledTiles[cell] = tile;
        if (tile) showNumbers(tile, { _x: x, _y: y });
        return tile;
    }

    addUserNode(node: Node): boolean {
        if (node.getComponent(TiledUserNodeData)) return false;
        node.addComponent(TiledUserNodeData)._tiledLayer = this;
        node.parent = this.node;
        return true;
    }

    removeUserNode(node: Node): boolean {
        const mark = node.getComponent(TiledUserNodeData);
        if (!mark?._tiledLayer) return false;
        mark._tiledLayer = null;
        mark.destroy();
        node.removeFromParent();
        return true;
    }

    destroyUserNode(node: Node): void {
        this.removeUserNode(node);
        node.destroy();
    }

    getNodesByRowCol(
        row: number,
        col: number,
    ): { count: number; list: TiledUserNodeData[] } | null {
        const list = this.#userNodesIn(row).filter((mark) => mark._col === col);
        return list.length > 0 ? { count: list.length, list } : null;
    }

    getNodesCountByRow(row: number): number {
        return this.#userNodesIn(row).length;
    }

    /** Where each tile is drawn, by its slot. It is made when a script first asks. */
    get vertices(): VertexRow[] {
        if (!this.#vertices) {
            this.#vertices = [];
            for (let cell = 0; cell < this.tiles.length; cell++) this.#addVertex(cell);
        }
        return this.#vertices;
    }

    /** The last row and column of slots that have a tile. */
    get rightTop(): Slot {
        const rows = this.vertices.filter(Boolean);
        const col = rows.reduce((most, row) => Math.max(most, row.maxCol), -1);
        return { row: this.vertices.length - 1, col };
    }

    #addVertex(index: number): void {
        const tileset = tilesetOf(this._tilesets, this.tiles[index]);
        if (!tileset || !this.#vertices || !this._mapInfo) return;
        const column = index % this._layerSize.width;
        const row = Math.floor(index / this._layerSize.width);
        const slot = slotOfCell(this._mapInfo.grid, this._layerSize, column, row);
        const corner = this.getPositionAt(column, row)?.add(this._offset) ?? this._offset;
        this.#vertices[slot.row] ??= { minCol: 0, maxCol: 0 };
        const vertices = this.#vertices[slot.row];
        vertices[slot.col] = { left: corner.x, bottom: corner.y, index };
        vertices.maxCol = Math.max(vertices.maxCol, slot.col);
    }

    #userNodesIn(row: number): TiledUserNodeData[] {
        const marks = this.node.children.flatMap((child) => child.getComponents(TiledUserNodeData));
        return marks.filter((mark) => mark._tiledLayer === this && mark._row === row);
    }

    #cellAt(x: number, y: number, method: string): number {
        if (this.isInvalidPosition(x, y)) {
            const { width, height } = this._layerSize;
            throw new Error(
                `TiledLayer.${method}: invalid position (${x}, ${y}) in ${width} by ${height} cells`,
            );
        }
        return Math.floor(x) + Math.floor(y) * this._layerSize.width;
    }

    /** A gid that no tileset has empties the cell. */
    #setTile(cell: number, gid: number): void {
        const before = this.tiles[cell];
        if (before === undefined || before === gid >>> 0) return;
        this.tiles[cell] = tilesetOf(this._tilesets, gid) ? gid : 0;
        this.#addVertex(cell);
        this.#shown?.change(cell, this.tiles[cell]);
    }
}

traitsOf(TiledLayer).requires = [UITransform];
