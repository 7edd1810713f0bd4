// TiledMap: gives each layer of its asset a child node, before any script's `onLoad`.

import type { SpriteFrame } from '../assets/asset';
import { traitsOf } from '../core/classes';
import { Size, Vec2 } from '../math/index';
import { Component } from '../scene/component';
import { NodeEventType } from '../scene/event';
import { Node } from '../scene/node';
import { Sprite, UITransform } from '../ui/index';
import { readAsset, type TiledMapAsset } from './asset';
import { showNumbers } from '../ui/inert';
import {
    Orientation,
    Property,
    RenderOrder,
    StaggerAxis,
    StaggerIndex,
    TileFlag,
    TMXObjectType,
} from './enums';
import {
    type TiledAnimation,
    type TMXImageLayerInfo,
    TMXLayerInfo,
    TMXMapInfo,
    TMXObjectGroupInfo,
} from './info';
import { TiledLayer } from './layer';
import { TiledObjectGroup } from './object-group';
import type { Properties } from './properties';
import type { TiledGrid, TMXTilesetInfo } from './tilesets';

type ImageNode = Node & { layerInfo: TMXImageLayerInfo; _offset: Vec2 };

export class TiledMap extends Component {
    static readonly Orientation = Orientation;
    static readonly Property = Property;
    static readonly TileFlag = TileFlag;
    static readonly StaggerAxis = StaggerAxis;
    static readonly StaggerIndex = StaggerIndex;
    static readonly TMXObjectType = TMXObjectType;
    static readonly RenderOrder = RenderOrder;

    _tmxFile: TiledMapAsset | null = null;
    _enableCulling = true;
    cleanupImageCache = true;
    _mapInfo: TMXMapInfo | null = null;
    _mapSize = new Size();
    _tileSize = new Size();
    _mapOrientation: Orientation | null = Orientation.ORTHO;
    _properties: Properties = {};
    _tileProperties = new Map<number, Properties>();
    _animations = new Map<number, TiledAnimation>();
    _tilesets: TMXTilesetInfo[] = [];
    _textures: (SpriteFrame | null)[] = [];
    _imageLayers: TMXImageLayerInfo[] = [];
    _layers: TiledLayer[] = [];
    _groups: TiledObjectGroup[] = [];
    _images: ImageNode[] = [];
    #isApplied = false;

    get tmxAsset(): TiledMapAsset | null {
        return this._tmxFile;
    }

    set tmxAsset(asset: TiledMapAsset | null) {
        if (asset === this._tmxFile) return;
        this._tmxFile = asset;
        this._applyFile();
    }

    get enableCulling(): boolean {
        return this._enableCulling;
    }

    set enableCulling(value: boolean) {
        this._enableCulling = value;
        for (const layer of this._layers) layer.enableCulling = value;
    }

    get _texGrids(): Map<number, TiledGrid> {
        return this._mapInfo?.grids ?? new Map();
    }
    getMapSize(): Size {
        return this._mapSize;
    }
    getTileSize(): Size {
        return this._tileSize;
    }
    getMapOrientation(): Orientation | null {
        return this._mapOrientation;
    }
    getLayers(): TiledLayer[] {
        return this._layers;
    }
    getLayer(name: string): TiledLayer | null {
        return this._layers.find((layer) => layer.getLayerName() === name) ?? null;
    }
    getObjectGroups(): TiledObjectGroup[] {
        return this._groups;
    }
    getObjectGroup(name: string): TiledObjectGroup | null {
        return this._groups.find((group) => group.getGroupName() === name) ?? null;
    }
    getProperties(): Properties {
        return this._properties;
    }
    getProperty(name: string): unknown {
        return this._properties[name];
    }
    getPropertiesForGID(gid: number): Properties | undefined {
        return this._tileProperties.get(gid);
    }

    __preload(): void {
        if (this._tmxFile && !this.#isApplied) this._applyFile();
    }

    override onEnable(): void {
        this.node.on(NodeEventType.ANCHOR_CHANGED, this._syncAnchorPoint, this);
    }

    override onDisable(): void {
        this.node.off(NodeEventType.ANCHOR_CHANGED, this._syncAnchorPoint, this);
    }

    _applyFile(): void {
        this.#isApplied = true;
        showNumbers(this, { hasLayerNodes: 1 });
        const reading = this._tmxFile && readAsset(this._tmxFile);
        if (reading) this._buildWithMapInfo(new TMXMapInfo(reading));
        else this._releaseMapInfo();
    }

    _releaseMapInfo(): void {
        for (const node of this.#takeLayerNodes()) {
            node.removeFromParent();
            node.destroy();
        }
    }

    _buildWithMapInfo(info: TMXMapInfo): void {
        this._mapInfo = info;
        this._mapSize = info.getMapSize();
        this._tileSize = info.getTileSize();
        this._mapOrientation = info.orientation;
        this._properties = info.properties;
        this._tileProperties = info.getTileProperties();
        this._animations = info.getTileAnimations();
        this._tilesets = info.getTilesets();
        this._textures = this._tilesets.map((tileset) => tileset.sourceImage);
        this._imageLayers = info.getImageLayers();
        this._buildLayerAndGroup();
    }

    /** A child with a layer's name is used again, with all that it has. */
    _buildLayerAndGroup(): void {
        const info = this._mapInfo;
        if (!info) return;
        const unused = new Set(this.#takeLayerNodes().map((node) => node.name));
        const largest = new Size();
        for (const [index, layerInfo] of info.getAllChildren().entries()) {
            unused.delete(layerInfo.name);
            const node = this.node.getChildByName(layerInfo.name) ?? this.#addChild(layerInfo.name);
            node.setSiblingIndex(index);
            node.active = layerInfo.visible;
            if (layerInfo instanceof TMXLayerInfo) this.#addLayer(node, layerInfo, info);
            else if (layerInfo instanceof TMXObjectGroupInfo) this.#addGroup(node, layerInfo, info);
            else this.#addImage(node, layerInfo);
            const { width, height } = transformOf(node);
            largest.set(Math.max(largest.width, width), Math.max(largest.height, height));
        }
        for (const child of this.node.children) {
            if (unused.has(child.name)) child.destroy();
        }
        transformOf(this.node).setContentSize(largest);
        this._syncAnchorPoint();
    }

    /** Tile layers take the map's anchor. The rest are centred, and hang from its top left. */
    _syncAnchorPoint(): void {
        const { width, height, anchorX, anchorY } = transformOf(this.node);
        for (const layer of this._layers) transformOf(layer.node).setAnchorPoint(anchorX, anchorY);
        const hang = (node: Node, offset: Vec2): void => {
            const transform = transformOf(node);
            transform.setAnchorPoint(0.5, 0.5);
            node.setPosition(
                offset.x - width * anchorX + transform.width / 2,
                offset.y + height * (1 - anchorY) - transform.height / 2,
            );
        };
        for (const group of this._groups) hang(group.node, group.offset);
        for (const image of this._images) hang(image, image._offset);
    }

    /** Empties the three lists. */
    #takeLayerNodes(): Node[] {
        const owners = [...this._layers, ...this._groups].map((component) => component.node);
        const nodes = [...owners, ...this._images];
        this._layers = [];
        this._groups = [];
        this._images = [];
        return nodes.filter((node) => node?.isValid);
    }

    #addChild(name: string): Node {
        const node = new Node(name);
        node.layer = this.node.layer;
        this.node.addChild(node);
        return node;
    }

    #addLayer(node: Node, layerInfo: TMXLayerInfo, info: TMXMapInfo): void {
        const layer = node.getComponent(TiledLayer) ?? node.addComponent(TiledLayer);
        layer.init(layerInfo, info);
        layer.enableCulling = this._enableCulling;
        this._layers.push(layer);
    }

    #addGroup(node: Node, groupInfo: TMXObjectGroupInfo, info: TMXMapInfo): void {
        const group = node.getComponent(TiledObjectGroup) ?? node.addComponent(TiledObjectGroup);
        group._init(groupInfo, info);
        this._groups.push(group);
    }

    #addImage(node: Node, layerInfo: TMXImageLayerInfo): void {
        const sprite = node.getComponent(Sprite) ?? node.addComponent(Sprite);
        sprite.spriteFrame = layerInfo.sourceImage;
        transformOf(node).setContentSize(layerInfo.width, layerInfo.height);
        const offset = new Vec2(layerInfo.offset.x, -layerInfo.offset.y);
        this._images.push(Object.assign(node, { layerInfo, _offset: offset }));
    }
}

traitsOf(TiledMap).requires = [UITransform];

function transformOf(node: Node): UITransform {
    return node.getComponent(UITransform) ?? node.addComponent(UITransform);
}
