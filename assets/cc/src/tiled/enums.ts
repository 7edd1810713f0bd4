// The enums that games reach through TiledMap.

export enum Orientation {
    ORTHO,
    HEX,
    ISO,
}

export enum Property {
    NONE,
    MAP,
    LAYER,
    OBJECTGROUP,
    OBJECT,
    TILE,
}

export enum TileFlag {
    HORIZONTAL = 0x8000_0000,
    VERTICAL = 0x4000_0000,
    DIAGONAL = 0x2000_0000,
    FLIPPED_ALL = 0xf000_0000,
    FLIPPED_MASK = 0x0fff_ffff,
}

export enum StaggerAxis {
    STAGGERAXIS_X,
    STAGGERAXIS_Y,
}

export enum StaggerIndex {
    STAGGERINDEX_ODD,
    STAGGERINDEX_EVEN,
}

export enum RenderOrder {
    RightDown,
    RightUp,
    LeftDown,
    LeftUp,
}

export enum TMXObjectType {
    RECT,
    ELLIPSE,
    POLYGON,
    POLYLINE,
    IMAGE,
    TEXT,
}

export const withoutFlips = (gid: number): number => gid & TileFlag.FLIPPED_MASK;
