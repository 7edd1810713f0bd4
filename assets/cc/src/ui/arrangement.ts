// The arithmetic of a Layout. A row and a column are the same thing, along different axes.

import type { UITransform } from './transform';

/** One of a Layout's two directions. */
export interface Axis {
    readonly name: 'x' | 'y';
    readonly length: 'width' | 'height';
    /** Children go from right to left, or from top to bottom. */
    readonly isReversed: boolean;
    /** Before the first child, and after the last. */
    readonly startPadding: number;
    readonly endPadding: number;
    readonly spacing: number;
    /** Of the container. */
    readonly anchor: number;
    /** What a child's length is multiplied by. */
    scaleOf(child: UITransform): number;
}

/** Children side by side, each with its position along the axis. */
export type Line = { child: UITransform; at: number }[];

export const signOf = (axis: Axis): number => (axis.isReversed ? -1 : 1);

export const extentOf = (axis: Axis, child: UITransform): number =>
    child[axis.length] * axis.scaleOf(child);

/** Where the first child's edge goes, in a container of this length. */
export const startOf = (axis: Axis, length: number): number =>
    (Number(axis.isReversed) - axis.anchor) * length + signOf(axis) * axis.startPadding;

/** The padding and the spacing that go with so many things in a row. */
export const gapsOf = (axis: Axis, count: number): number =>
    axis.startPadding + axis.endPadding + (count - 1) * axis.spacing;

/** Whether a child begins a new line, given where its far edge would be in the present one. */
export type Break = (child: UITransform, index: number, farEdge: number) => boolean;

/** The first line is empty if even the first child breaks. */
export function linesOf(
    axis: Axis,
    length: number,
    children: UITransform[],
    breaks?: Break,
): Line[] {
    const sign = signOf(axis);
    const start = startOf(axis, length);
    const lines: Line[] = [[]];
    let edge = start;
    for (const [index, child] of children.entries()) {
        const extent = extentOf(axis, child);
        if (breaks?.(child, index, edge + sign * extent)) {
            lines.push([]);
            edge = start;
        }
        const anchor = child.anchorPoint[axis.name];
        const toAnchor = Math.abs(Number(axis.isReversed) - anchor) * extent;
        lines[lines.length - 1].push({ child, at: edge + sign * toAnchor });
        edge += sign * (extent + axis.spacing);
    }
    return lines;
}

/** Breaks where a child would cross the padding at the end. */
export function whenFull(axis: Axis, length: number): Break {
    const sign = signOf(axis);
    const end = (1 - Number(axis.isReversed) - axis.anchor) * length;
    return (child, index, farEdge) => {
        const fitsNowhere = extentOf(axis, child) > length - gapsOf(axis, 1);
        if (fitsNowhere) return index > 0 && !axis.isReversed;
        // The engine compares distances from the anchor, whichever side of it they are on.
        return Math.abs(farEdge + sign * axis.endPadding) > Math.abs(end);
    };
}

/**
 * How much room each line takes across the axis. That is its largest child, with two exceptions
 * that the engine makes: an empty line takes that of the child after it, and if that child is just
 * as large as the largest, the line takes the largest before that one.
 */
export function thicknessesOf(lines: Line[], across: Axis): number[] {
    return lines.map((line, index) => {
        const following = lines[index + 1]?.[0];
        const next = following && extentOf(across, following.child);
        const extents = line.map(({ child }) => extentOf(across, child));
        if (extents.length === 0) return next ?? 0;
        const largest = Math.max(...extents);
        const before = extents.slice(0, extents.indexOf(largest));
        return next === largest && before.length > 0 ? Math.max(...before) : largest;
    });
}
