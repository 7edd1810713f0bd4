// TiledObjectGroup: one layer of objects. Each tile object and each text gets a child node.

import { traitsOf } from '../core/classes';
import { Vec2 } from '../math/index';
import { Component } from '../scene/component';
import { Node } from '../scene/node';
import { Label, Sprite, UITransform } from '../ui/index';
import { Orientation, TMXObjectType } from './enums';
import type { TMXMapInfo, TMXObjectGroupInfo } from './info';
import type { TMXObject } from './objects';
import type { Properties } from './properties';
import { tilesetOf, type TMXTilesetInfo } from './tilesets';

const OBJECT_NODE_NAME = /^(img|text)\d+$/;

export class TiledObjectGroup extends Component {
    _premultiplyAlpha = false;
    _groupName = '';
    _positionOffset = new Vec2();
    _offset = new Vec2();
    _properties: Properties = {};
    _objects: TMXObject[] = [];
    _mapInfo: TMXMapInfo | null = null;

    get premultiplyAlpha(): boolean {
        return this._premultiplyAlpha;
    }
    set premultiplyAlpha(value: boolean) {
        this._premultiplyAlpha = value;
    }
    /** With y up. */
    get offset(): Vec2 {
        return this._offset;
    }
    /** With y down. */
    getPositionOffset(): Vec2 {
        return this._positionOffset;
    }
    getGroupName(): string {
        return this._groupName;
    }
    getProperties(): Properties {
        return this._properties;
    }
    getProperty(name: string): unknown {
        return this._properties[name];
    }
    getObjects(): TMXObject[] {
        return this._objects;
    }
    getObject(name: string): TMXObject | null {
        return this._objects.find((object) => object?.name === name) ?? null;
    }

    _init(groupInfo: TMXObjectGroupInfo, mapInfo: TMXMapInfo): void {
        this._groupName = groupInfo.name;
        this._positionOffset = groupInfo.offset;
        this._offset = new Vec2(groupInfo.offset.x, -groupInfo.offset.y);
        this._properties = groupInfo.properties;
        this._objects = groupInfo.objects;
        this._mapInfo = mapInfo;
        this.getComponent(UITransform)?.setContentSize(mapInfo.groupSize);

        const inUse = new Set<string>();
        for (const [index, object] of this._objects.entries()) {
            const tileset = tilesetOf(mapInfo.getTilesets(), object.gid ?? 0);
            if (object.type === TMXObjectType.TEXT) {
                const node = this.#nodeFor(object, `text${object.id}`, index);
                showText(node, object);
                inUse.add(node.name);
            } else if (object.type === TMXObjectType.IMAGE && tileset) {
                const node = this.#nodeFor(object, `img${object.id}`, index);
                showTile(node, object, tileset, mapInfo.orientation === Orientation.ISO);
                inUse.add(node.name);
            }
        }
        for (const child of this.node.children) {
            if (OBJECT_NODE_NAME.test(child.name) && !inUse.has(child.name)) child.destroy();
        }
    }

    /** One that the editor has saved is used again. */
    #nodeFor(object: TMXObject, name: string, index: number): Node {
        const node = this.node.getChildByName(name) ?? new Node(name);
        const { width, height, anchorX, anchorY } = this.getComponent(UITransform) as UITransform;
        node.active = object.visible;
        node.layer = this.node.layer;
        node.setRotationFromEuler(0, 0, -object.rotation);
        // The engine measures y to the top here, which is right only for an anchor in the middle.
        node.setPosition(object.x - width * anchorX, object.y - height * (1 - anchorY));
        node.parent = this.node;
        node.setSiblingIndex(index);
        return node;
    }
}

traitsOf(TiledObjectGroup).requires = [UITransform];

function showText(node: Node, object: TMXObject): void {
    const label = node.getComponent(Label) ?? node.addComponent(Label);
    Object.assign(label, {
        overflow: Label.Overflow.SHRINK,
        lineHeight: object.height,
        fontSize: object.pixelsize,
        horizontalAlign: object.halign,
        verticalAlign: object.valign,
        string: object.text,
    });
    const transform = node.getComponent(UITransform);
    transform?.setAnchorPoint(0, 1);
    transform?.setContentSize(object.width, object.height);
}

function showTile(
    node: Node,
    object: TMXObject,
    tileset: TMXTilesetInfo,
    isIsometric: boolean,
): void {
    object.width ||= tileset._tileSize.width;
    object.height ||= tileset._tileSize.height;
    const sprite = node.getComponent(Sprite) ?? node.addComponent(Sprite);
    sprite.sizeMode = Sprite.SizeMode.CUSTOM;
    const frame = tileset.sourceImage?.clone() ?? null;
    if (frame) frame.rect = tileset.rectForGID(object.gid ?? 0);
    sprite.spriteFrame = frame;

    const { x, y } = tileset.tileOffset;
    const transform = node.getComponent(UITransform);
    transform?.setAnchorPoint((isIsometric ? 0.5 : 0) + x / object.width, y / object.height);
    transform?.setContentSize(object.width, object.height);
}
