// Physics2DUtils: cutting outlines into convex pieces.

import { notSimulated } from '../core/missing';
import type { IVec2Like } from '../math/index';
import { physicsNative } from './native';

function isCounterClockwise(points: IVec2Like[]): boolean {
    // The shoelace sum is twice the area, and positive if counter-clockwise.
    let twiceArea = 0;
    for (const [index, from] of points.entries()) {
        const to = points[(index + 1) % points.length];
        twiceArea += from.x * to.y - from.y * to.x;
    }
    return points.length < 3 || twiceArea > 0;
}

/** The pieces that a collider would get. They hold the very points that were given. */
function convexPieces(points: IVec2Like[]): IVec2Like[][] {
    const pieces = physicsNative.convexPieces(points.flatMap(({ x, y }) => [Number(x), Number(y)]));
    return pieces.map((numbers) => {
        const piece: IVec2Like[] = [];
        for (let at = 0; at < numbers.length; at += 2) {
            const x = numbers[at];
            const y = numbers[at + 1];
            piece.push(points.find((point) => point.x === x && point.y === y) ?? { x, y });
        }
        return piece;
    });
}

const PolygonPartition = {
    /** Null if the outline can't be cut. */
    ConvexPartition(points: IVec2Like[]): IVec2Like[][] | null {
        const pieces = convexPieces(points);
        return pieces.length > 0 ? pieces : null;
    },
};

const PolygonSeparator = {
    IsCounterClockWise: isCounterClockwise,

    ForceCounterClockWise(points: IVec2Like[]): void {
        if (!isCounterClockwise(points)) points.reverse();
    },

    /** The engine cuts by Bayazit's method here, which covers the same area with other pieces. */
    ConvexPartition(points: IVec2Like[]): IVec2Like[][] {
        PolygonSeparator.ForceCounterClockWise(points);
        const pieces = convexPieces(points);
        if (pieces.length !== 1) notSimulated("PolygonSeparator.ConvexPartition (Bayazit's cuts)");
        return pieces;
    },
};

export const Physics2DUtils = { PolygonSeparator, PolygonPartition };
