// TiledTile: a node that stands for one cell of its parent's layer. Games hang colliders on it.

import { traitsOf } from '../core/classes';
import { native } from '../native';
import { Component } from '../scene/component';
import { UITransform } from '../ui/index';
import type { TiledLayer } from './layer';

export class TiledTile extends Component {
    _layer: TiledLayer | null = null;
    _x = 0;
    _y = 0;

    get x(): number {
        return this._x;
    }
    set x(column: number) {
        this.#moveTo(column, this._y);
    }
    get y(): number {
        return this._y;
    }
    set y(row: number) {
        this.#moveTo(this._x, row);
    }
    /** The gid. */
    get grid(): number {
        return this._layer?.getTileGIDAt(this._x, this._y) ?? 0;
    }
    set grid(gid: number) {
        this._layer?.setTileGIDAt(gid, this._x, this._y);
    }

    override onEnable(): void {
        this._layer = this.node.parent?.getComponent<TiledLayer>('cc.TiledLayer') ?? null;
        this.#leaveCell();
        this.updateInfo();
    }

    override onDisable(): void {
        this.#leaveCell();
    }

    /** As in the engine, the node's place takes no account of the layer's anchor. */
    updateInfo(): void {
        if (!this._layer?._mapInfo) return;
        if (this._layer.getTiledTileAt(this._x, this._y)) {
            native.log('warn', `The cell (${this._x}, ${this._y}) has a TiledTile already`);
            return;
        }
        const corner = this._layer.getPositionAt(this._x, this._y);
        if (corner) this.node.setPosition(corner.x, corner.y);
        this._layer.setTiledTileAt(this._x, this._y, this);
    }

    #moveTo(column: number, row: number): void {
        if (column === this._x && row === this._y) return;
        if (this._layer?.isInvalidPosition(column, row)) {
            native.log('warn', `The layer has no cell (${column}, ${row}) for a TiledTile`);
            return;
        }
        this.#leaveCell();
        this._x = column;
        this._y = row;
        this.updateInfo();
    }

    #leaveCell(): void {
        const layer = this._layer;
        if (!layer?.isValid) return;
        const cell = Math.floor(this._x) + Math.floor(this._y) * layer.layerSize.width;
        if (layer.tiledTiles[cell] === this) layer.tiledTiles[cell] = null;
    }
}

traitsOf(TiledTile).requires = [UITransform];
