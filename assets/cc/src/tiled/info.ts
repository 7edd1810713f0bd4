// One reading of a map, in the engine's shapes. Each TiledMap has its own, since scripts change them.

import type { SpriteFrame } from '../assets/asset';
import { Color, Size, Vec2 } from '../math/index';
import { frameOf } from './asset';
import { Orientation, RenderOrder, StaggerAxis, StaggerIndex } from './enums';
import type {
    GroupRecord,
    ImageLayerRecord,
    LayerBase,
    MapRecord,
    ReadMap,
    TileLayerRecord,
} from './native';
import { objectsOf, type TMXObject } from './objects';
import { allInLayer, allInMap, type Properties, propertiesOf } from './properties';
import { gridsOf, type TiledGrid, TMXTilesetInfo } from './tilesets';

export interface TiledAnimation {
    frames: { tileid: number; duration: number }[];
    dt: number;
    frameIdx: number;
}

const OPAQUE = 255;
const ORIENTATIONS = {
    orthogonal: Orientation.ORTHO,
    isometric: Orientation.ISO,
    hexagonal: Orientation.HEX,
    unsupported: null,
};

class LayerInfo {
    name: string;
    visible: boolean;
    opacity: number;
    /** With y down. */
    offset: Vec2;
    tintColor: Color | null;
    properties: Properties;

    constructor(record: LayerBase) {
        this.name = record.name;
        this.visible = record.isVisible;
        this.opacity = Math.round(OPAQUE * record.opacity);
        this.offset = new Vec2(...record.offset);
        this.tintColor = record.tint && new Color(...record.tint);
        this.properties = propertiesOf(record.properties);
    }

    getProperties(): Properties {
        return this.properties;
    }
    setProperties(properties: Properties): void {
        this.properties = properties;
    }
}

export class TMXLayerInfo extends LayerInfo {
    layerSize: Size;
    nodeSize: Size;
    tiles: Uint32Array;
    /** Its place among all the map's layers. */
    index: number;

    constructor(record: TileLayerRecord, index: number) {
        super(record);
        this.layerSize = new Size(...record.size);
        this.nodeSize = new Size(...record.nodeSize);
        this.tiles = new Uint32Array(record.gids);
        this.index = index;
    }
}

export class TMXObjectGroupInfo extends LayerInfo {
    objects: TMXObject[];
    draworder: string;

    constructor(record: GroupRecord, { map, mixesProperties }: ReadMap) {
        super(record);
        this.objects = objectsOf(record, map, mixesProperties);
        this.draworder = record.isSortedByY ? 'topdown' : 'index';
        if (mixesProperties) this.properties = propertiesOf(allInLayer(record));
    }
}

export class TMXImageLayerInfo extends LayerInfo {
    width: number;
    height: number;
    sourceImage: SpriteFrame | null;

    constructor(record: ImageLayerRecord) {
        super(record);
        [this.width, this.height] = record.image.size;
        this.sourceImage = frameOf(record.image);
    }
}

type AnyLayerInfo = TMXLayerInfo | TMXObjectGroupInfo | TMXImageLayerInfo;

function renderOrderOf({ drawsLeftwards, drawsUpwards }: MapRecord): RenderOrder {
    if (drawsLeftwards) return drawsUpwards ? RenderOrder.LeftUp : RenderOrder.LeftDown;
    return drawsUpwards ? RenderOrder.RightUp : RenderOrder.RightDown;
}

export class TMXMapInfo {
    /** Of the file that the window draws. */
    readonly uuid: string;
    readonly grid: MapRecord['grid'];
    readonly groupSize: Size;
    mapSize: Size;
    tileSize: Size;
    orientation: Orientation | null;
    renderOrder: RenderOrder;
    properties: Properties;
    _tilesets: TMXTilesetInfo[];
    _allChildren: AnyLayerInfo[];
    _tileProperties = new Map<number, Properties>();
    _tileAnimations = new Map<number, TiledAnimation>();
    #grids: Map<number, TiledGrid> | undefined;

    constructor(reading: ReadMap & { uuid: string }) {
        const { map } = reading;
        this.uuid = reading.uuid;
        this.grid = map.grid;
        this.groupSize = new Size(...map.groupSize);
        this.mapSize = new Size(...map.size);
        this.tileSize = new Size(...map.grid.cell);
        this.orientation = ORIENTATIONS[map.grid.orientation];
        this.renderOrder = renderOrderOf(map);
        this.properties = propertiesOf(reading.mixesProperties ? allInMap(map) : map.properties);
        this._tilesets = map.tilesets.map((record) => new TMXTilesetInfo(record));
        this._allChildren = map.layers.map((record, index) => {
            if (record.kind === 'tiles') return new TMXLayerInfo(record, index);
            if (record.kind === 'image') return new TMXImageLayerInfo(record);
            return new TMXObjectGroupInfo(record, reading);
        });
        for (const { gid, properties, animation } of map.tileDetails) {
            this._tileProperties.set(gid, propertiesOf(properties));
            const frames = animation.map(([tileid, time]) => ({ tileid, duration: time / 1000 }));
            if (frames.length > 0) this._tileAnimations.set(gid, { frames, dt: 0, frameIdx: 0 });
        }
    }

    /** Made when a script first asks, which few do. */
    get grids(): Map<number, TiledGrid> {
        this.#grids ??= gridsOf(this._tilesets);
        return this.#grids;
    }
    get _mapSize(): Size {
        return this.mapSize;
    }
    get _tileSize(): Size {
        return this.tileSize;
    }
    get _layers(): TMXLayerInfo[] {
        return this.getLayers();
    }
    get _objectGroups(): TMXObjectGroupInfo[] {
        return this.getObjectGroups();
    }
    get mapWidth(): number {
        return this.mapSize.width;
    }
    get mapHeight(): number {
        return this.mapSize.height;
    }
    get tileWidth(): number {
        return this.tileSize.width;
    }
    get tileHeight(): number {
        return this.tileSize.height;
    }
    getMapSize(): Size {
        return this.mapSize.clone();
    }
    getTileSize(): Size {
        return this.tileSize.clone();
    }
    getOrientation(): Orientation | null {
        return this.orientation;
    }
    getStaggerAxis(): StaggerAxis | null {
        if (this.orientation !== Orientation.HEX) return null;
        return this.grid.staggersColumns ? StaggerAxis.STAGGERAXIS_X : StaggerAxis.STAGGERAXIS_Y;
    }
    getStaggerIndex(): StaggerIndex | null {
        if (this.orientation !== Orientation.HEX) return null;
        return this.grid.staggersOdd
            ? StaggerIndex.STAGGERINDEX_ODD
            : StaggerIndex.STAGGERINDEX_EVEN;
    }
    getHexSideLength(): number {
        return this.grid.side;
    }
    getProperties(): Properties {
        return this.properties;
    }
    getTilesets(): TMXTilesetInfo[] {
        return this._tilesets;
    }
    getTileProperties(): Map<number, Properties> {
        return this._tileProperties;
    }
    getTileAnimations(): Map<number, TiledAnimation> {
        return this._tileAnimations;
    }
    getAllChildren(): AnyLayerInfo[] {
        return this._allChildren;
    }
    getLayers(): TMXLayerInfo[] {
        return this._allChildren.filter((child) => child instanceof TMXLayerInfo);
    }
    getObjectGroups(): TMXObjectGroupInfo[] {
        return this._allChildren.filter((child) => child instanceof TMXObjectGroupInfo);
    }
    getImageLayers(): TMXImageLayerInfo[] {
        return this._allChildren.filter((child) => child instanceof TMXImageLayerInfo);
    }
}
