// Where a layer's cells are, in pixels from its bottom left. Cells count from the top left.

import { type Size, Vec2 } from '../math/index';
import type { MapRecord } from './native';

type Grid = MapRecord['grid'];

/** The engine files what it draws in slots, which count from the bottom left. */
export interface Slot {
    row: number;
    col: number;
}

/** An isometric layer has a slot for each half of a cell, both ways. */
export function slotOfCell(grid: Grid, layer: Size, column: number, row: number): Slot {
    const fromBottom = layer.height - 1 - row;
    if (grid.orientation !== 'isometric') return { row: fromBottom, col: column };
    return { row: fromBottom + layer.width - 1 - column, col: fromBottom + column };
}

/** From one slot to the next. */
function pitch({ orientation, cell: [width, height], side, staggersColumns }: Grid): Vec2 {
    if (orientation === 'isometric') return new Vec2(width / 2, height / 2);
    if (orientation !== 'hexagonal') return new Vec2(width, height);
    if (staggersColumns) return new Vec2((width + side) / 2, height);
    return new Vec2(width, (height + side) / 2);
}

/** How far every other column or row of hexagons is moved. */
function stagger(grid: Grid, column: number, row: number): Vec2 {
    if (grid.orientation !== 'hexagonal') return new Vec2();
    const half = grid.staggersOdd ? 0.5 : -0.5;
    if (grid.staggersColumns) return new Vec2(0, column % 2 === 1 ? -half * grid.cell[1] : 0);
    return new Vec2(row % 2 === 1 ? half * grid.cell[0] : 0, 0);
}

/** The bottom left of the cell's box. */
export function cornerOfCell(grid: Grid, layer: Size, column: number, row: number): Vec2 {
    const slot = slotOfCell(grid, layer, column, row);
    const step = pitch(grid);
    return stagger(grid, column, row).add2f(slot.col * step.x, slot.row * step.y);
}

export function slotAt(grid: Grid, x: number, y: number): Slot {
    const step = pitch(grid);
    const shift = stagger(grid, Math.floor(x / step.x), Math.floor(y / step.y));
    return { row: Math.floor((y - shift.y) / step.y), col: Math.floor((x - shift.x) / step.x) };
}
