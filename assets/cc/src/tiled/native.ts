// What the Rust side reads of a map, and what it is told to draw. See src/creator/maps/mod.rs.

import { type Id, native } from '../native';

export type Pair = [x: number, y: number];
export type Channels = [red: number, green: number, blue: number, alpha: number];

export interface PropertyRecord {
    name: string;
    kind: string;
    value: string | null;
    order: number;
}

export interface ImageRecord {
    name: string;
    file: string | null;
    size: Pair;
}

export interface TilesetRecord {
    name: string;
    firstGid: number;
    count: number;
    columns: number;
    tileSize: Pair;
    spacing: number;
    margin: number;
    corner: Pair;
    offset: Pair;
    image: ImageRecord;
    isSingle: boolean;
}

export type ObjectRecord = {
    id: number;
    name: string;
    position: Pair;
    size: Pair;
    rotation: number;
    isVisible: boolean;
    properties: PropertyRecord[];
} & (
    | { kind: 'rectangle' | 'ellipse' }
    | { kind: 'polygon' | 'polyline'; points: Pair[] }
    | { kind: 'tile'; gid: number }
    | {
          kind: 'text';
          text: string;
          wraps: boolean;
          color: Channels;
          alignment: Pair;
          fontSize: number;
      }
);

export interface LayerBase {
    name: string;
    isVisible: boolean;
    opacity: number;
    tint: Channels | null;
    offset: Pair;
    properties: PropertyRecord[];
}

export interface TileLayerRecord extends LayerBase {
    kind: 'tiles';
    size: Pair;
    nodeSize: Pair;
    gids: number[];
}

export interface GroupRecord extends LayerBase {
    kind: 'objects';
    objects: ObjectRecord[];
    isSortedByY: boolean;
}

export interface ImageLayerRecord extends LayerBase {
    kind: 'image';
    image: ImageRecord;
}

export type LayerRecord = TileLayerRecord | GroupRecord | ImageLayerRecord;

export interface MapRecord {
    grid: {
        orientation: 'orthogonal' | 'isometric' | 'hexagonal' | 'unsupported';
        cell: Pair;
        side: number;
        staggersColumns: boolean;
        staggersOdd: boolean;
    };
    size: Pair;
    groupSize: Pair;
    drawsLeftwards: boolean;
    drawsUpwards: boolean;
    properties: PropertyRecord[];
    tilesets: TilesetRecord[];
    tileDetails: { gid: number; properties: PropertyRecord[]; animation: Pair[] }[];
    layers: LayerRecord[];
    tilesetFiles: Record<string, string>;
}

export interface ReadMap {
    map: MapRecord;
    warnings: string[];
    /** The project's engine is older than 3.8.5. */
    mixesProperties: boolean;
}

export type MapReading = ReadMap | { failure: string };

interface MapNative {
    /** Paths start from `file`. `tilesets` has texts that stand in for external tilesets. */
    readMap(file: string, text: string, tilesets: Record<string, string>): MapReading;
    /** Which layer of which map a TiledLayer shows, and the runs of cells that have changed. */
    showTiles(component: Id, mapUuid: string, layer: number, changes: string): void;
}

export const mapNative = native as unknown as MapNative;
