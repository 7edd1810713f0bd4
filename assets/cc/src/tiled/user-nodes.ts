// The mark on a node that a layer draws among its tiles.

import { Component } from '../scene/component';
import { type Slot, slotAt } from './cells';
import type { TiledLayer } from './layer';

export class TiledUserNodeData extends Component {
    _tiledLayer: TiledLayer | null = null;

    get _row(): number {
        return this.#slot().row;
    }
    get _col(): number {
        return this.#slot().col;
    }

    #slot(): Slot {
        const layer = this._tiledLayer;
        if (!layer?._mapInfo) return { row: -1, col: -1 };
        const { x, y } = this.node.position;
        return slotAt(
            layer._mapInfo.grid,
            x + layer.leftDownToCenterX,
            y + layer.leftDownToCenterY,
        );
    }
}
