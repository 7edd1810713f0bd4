// A map's tilesets, and the part of a picture that each tile shows.

import type { SpriteFrame } from '../assets/asset';
import { Rect, Size, Vec2 } from '../math/index';
import { frameOf } from './asset';
import { withoutFlips } from './enums';
import type { TilesetRecord } from './native';

/** No picture holds more, but a damaged file may say that one does. */
const MOST_LISTED_TILES = 65_536;

export class TMXTilesetInfo {
    name: string;
    firstGid: number;
    spacing: number;
    margin: number;
    sourceImage: SpriteFrame | null;
    imageName: string;
    imageSize: Size;
    imageOffset: Vec2 | null = null;
    tileOffset: Vec2;
    _tileSize: Size;
    collection: boolean;
    readonly #record: TilesetRecord;

    constructor(record: TilesetRecord) {
        this.#record = record;
        this.name = record.name;
        this.firstGid = record.firstGid;
        this.spacing = record.spacing;
        this.margin = record.margin;
        this.sourceImage = frameOf(record.image);
        this.imageName = record.image.name;
        this.imageSize = new Size(...record.image.size);
        this.tileOffset = new Vec2(...record.offset);
        this._tileSize = new Size(...record.tileSize);
        this.collection = record.isSingle;
        if (record.isSingle && record.corner.some(Boolean))
            this.imageOffset = new Vec2(...record.corner);
    }

    /** One more than its last gid. */
    get endGid(): number {
        return this.firstGid + this.#record.count;
    }

    rectForGID(gid: number, out = new Rect()): Rect {
        const { columns, corner } = this.#record;
        const index = withoutFlips(gid) - this.firstGid;
        out.width = this._tileSize.width;
        out.height = this._tileSize.height;
        out.x = corner[0] + (index % columns) * (out.width + this.spacing);
        out.y = corner[1] + Math.floor(index / columns) * (out.height + this.spacing);
        return out;
    }
}

export function tilesetOf(tilesets: TMXTilesetInfo[], gid: number): TMXTilesetInfo | undefined {
    const plain = withoutFlips(gid);
    if (plain === 0) return undefined;
    return tilesets.findLast((tileset) => tileset.firstGid <= plain && plain < tileset.endGid);
}

export interface TiledGrid {
    gid: number;
    tileset: TMXTilesetInfo;
    x: number;
    y: number;
    width: number;
    height: number;
    spriteFrame: SpriteFrame | null;
    texture: SpriteFrame['texture'];
    _name: string | undefined;
    _rect: Rect;
}

/** Each tile, by its gid. */
export function gridsOf(tilesets: TMXTilesetInfo[]): Map<number, TiledGrid> {
    const grids = new Map<number, TiledGrid>();
    for (const tileset of tilesets) {
        const spriteFrame = tileset.sourceImage;
        const end = Math.min(tileset.endGid, tileset.firstGid + MOST_LISTED_TILES);
        for (let gid = tileset.firstGid; gid < end; gid++) {
            const rect = tileset.rectForGID(gid);
            const { x, y, width, height } = rect;
            const picture = { spriteFrame, texture: spriteFrame?.texture ?? null };
            const hidden = { _name: spriteFrame?.name, _rect: rect };
            grids.set(gid, { gid, tileset, x, y, width, height, ...picture, ...hidden });
        }
    }
    return grids;
}
