//! Cutting an outline into convex pieces, in the engine's order.
//!
//! The engine's method comes from PolyPartition, by Ivan Fratric: triangulate, then remove each
//! diagonal that convexity does not need.

use std::collections::BTreeMap;

use super::{
    Vec2, after, before,
    polygon::edges,
    triangles::{triangulate, turn},
};

/// The most that Box2D declares a polygon to have.
const MOST_CORNERS: usize = 8;

/// Splits a convex piece into a fan about its first corner, each part as large as Box2D allows.
pub fn fan(piece: &[Vec2]) -> Vec<Vec<Vec2>> {
    if piece.len() <= MOST_CORNERS {
        return vec![piece.to_vec()];
    }
    // Each part begins with the corner at which the one before it ended.
    let starts = (1..piece.len() - 1).step_by(MOST_CORNERS - 2);
    let part_from = |start: usize| {
        let end = piece.len().min(start + MOST_CORNERS - 1);
        [&piece[..1], &piece[start..end]].concat()
    };
    starts.map(part_from).collect()
}

/// The convex pieces of an outline in either winding: ear clipping, then Hertel–Mehlhorn merging.
///
/// There are none if the outline is empty or has no ear. One of up to three points comes back
/// whole.
pub fn convex_pieces(points: &[Vec2]) -> Vec<Vec<Vec2>> {
    let mut outline = without_closing_point(points).to_vec();
    // The shoelace sum Σ (x₂ - x₁)(y₂ + y₁) is twice the area, and positive if clockwise.
    if edges(&outline)
        .map(|(from, to)| (to.x - from.x) * (to.y + from.y))
        .sum::<f64>()
        > 0.0
    {
        outline.reverse();
    }
    let count = outline.len();
    let is_convex = |index| {
        turn(
            outline[before(index, count)],
            outline[index],
            outline[after(index, count)],
        ) > 0.0
    };
    match count {
        0 => Vec::new(),
        _ if count < 4 || (0..count).all(is_convex) => vec![outline],
        _ => triangulate(&outline).map(merge).unwrap_or_default(),
    }
}

/// Whether two edges of the outline cross. Merely touching does not count.
pub fn is_self_crossing(points: &[Vec2]) -> bool {
    let edges: Vec<_> = edges(without_closing_point(points)).collect();
    // Whether a and b are on opposite sides of the line through the first edge.
    let straddles = |(from, to): (Vec2, Vec2), (a, b): (Vec2, Vec2)| {
        turn(from, to, a) * turn(from, to, b) < 0.0
    };
    let shares_end = |(from, to): (Vec2, Vec2), (a, b): (Vec2, Vec2)| from == b || to == a;
    edges.iter().enumerate().any(|(index, &edge)| {
        edges[..index].iter().any(|&other| {
            !shares_end(edge, other) && straddles(edge, other) && straddles(other, edge)
        })
    })
}

fn without_closing_point(points: &[Vec2]) -> &[Vec2] {
    let is_same = |a: Vec2, b: Vec2| {
        (a - b)
            .abs()
            .cmple(a.abs().max(b.abs()).max(Vec2::ONE) * 1e-6)
            .all()
    };
    match points.split_last() {
        Some((&last, rest)) if is_same(points[0], last) => rest,
        _ => points,
    }
}

/// Adding zero makes -0 and 0 one key.
fn edge_key(from: Vec2, to: Vec2) -> [u64; 4] {
    [from.x, from.y, to.x, to.y].map(|number| (number + 0.0).to_bits())
}

/// Grows each unused triangle by its neighbours for as long as it stays convex.
fn merge(triangles: Vec<[Vec2; 3]>) -> Vec<Vec<Vec2>> {
    // For each directed edge, the triangles that have it, each with its third corner. A neighbour
    // has the same edge the other way round.
    let mut tips_by_edge: BTreeMap<_, Vec<(usize, Vec2)>> = BTreeMap::new();
    for (index, &[a, b, c]) in triangles.iter().enumerate() {
        for (from, to, tip) in [(a, b, c), (b, c, a), (c, a, b)] {
            tips_by_edge
                .entry(edge_key(from, to))
                .or_default()
                .push((index, tip));
        }
    }
    let mut is_used = vec![false; triangles.len()];
    let mut pieces = Vec::new();
    for (index, triangle) in triangles.iter().enumerate() {
        if std::mem::replace(&mut is_used[index], true) {
            continue;
        }
        let mut piece = triangle.to_vec();
        while let Some((end, neighbour, tip)) = (0..piece.len()).find_map(|start| {
            let end = after(start, piece.len());
            let across = tips_by_edge.get(&edge_key(piece[end], piece[start]))?;
            let &(neighbour, tip) = across.iter().find(|(triangle, _)| !is_used[*triangle])?;
            let stays_convex = turn(piece[before(start, piece.len())], piece[start], tip) >= 0.0
                && turn(tip, piece[end], piece[after(end, piece.len())]) >= 0.0;
            stays_convex.then_some((end, neighbour, tip))
        }) {
            is_used[neighbour] = true;
            // The shared edge now runs from the last corner to the first, so the tip goes between
            // them.
            piece.rotate_left(end);
            piece.push(tip);
        }
        pieces.push(piece);
    }
    pieces
}
