//! Where the engine puts a map's cells. Cells count from the top left. Pixels count from the bottom
//! left of a layer's node, with y up.

use glam::DVec2 as Vec2;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Orientation {
    Orthogonal,
    Isometric,
    Hexagonal,
    /// The engine gives such a map's tiles no places.
    Unsupported,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Grid {
    pub orientation: Orientation,
    pub cell: Vec2,
    /// The rest is for hexagons.
    pub side: f64,
    /// Every other column is shifted, and not every other row.
    pub staggers_columns: bool,
    pub staggers_odd: bool,
}

impl Grid {
    pub fn layer_size(&self, cells: Vec2) -> Vec2 {
        if self.orientation != Orientation::Hexagonal {
            return self.group_size(cells);
        }
        let even = self.even_cell();
        let overlap = self.overlap();
        let shift = if self.staggers_columns {
            Vec2::new(0.0, even.y / 2.0)
        } else {
            Vec2::new(even.x / 2.0, 0.0)
        };
        (even - overlap) * cells + overlap + shift
    }

    /// With hexagons the engine measures an object group otherwise than a layer.
    pub fn group_size(&self, cells: Vec2) -> Vec2 {
        match self.orientation {
            Orientation::Orthogonal | Orientation::Unsupported => self.cell * cells,
            Orientation::Isometric => self.cell * cells.element_sum() / 2.0,
            Orientation::Hexagonal => {
                let interlocked =
                    (self.cell + self.side) * (cells / 2.0).floor() + self.cell * (cells % 2.0);
                let shifted = self.cell * (cells + 0.5);
                if self.staggers_columns {
                    Vec2::new(interlocked.x, shifted.y)
                } else {
                    Vec2::new(shifted.x, interlocked.y)
                }
            }
        }
    }

    /// The bottom left of a cell's box, in a layer of so many cells.
    pub fn corner_of(&self, cell: Vec2, cells: Vec2) -> Vec2 {
        let from_bottom = Vec2::new(cell.x, cells.y - 1.0 - cell.y);
        match self.orientation {
            Orientation::Orthogonal | Orientation::Unsupported => from_bottom * self.cell,
            Orientation::Isometric => {
                let across = from_bottom.y + cell.x;
                let up = from_bottom.y + cells.x - 1.0 - cell.x;
                Vec2::new(across, up) * self.cell / 2.0
            }
            Orientation::Hexagonal => {
                let is_odd = cell % 2.0;
                let shift = if self.staggers_columns {
                    Vec2::new(0.0, -is_odd.x)
                } else {
                    Vec2::new(is_odd.y, 0.0)
                };
                let direction = if self.staggers_odd { 1.0 } else { -1.0 };
                from_bottom * (self.cell - self.overlap()) + shift * direction * self.cell / 2.0
            }
        }
    }

    /// Undoes `corner_of`, to within half a cell.
    pub fn cell_near(&self, point: Vec2, cells: Vec2) -> Vec2 {
        if self.orientation == Orientation::Isometric {
            let halves = 2.0 * point / self.cell;
            let column = (halves.x - halves.y + cells.x - 1.0) / 2.0;
            return Vec2::new(column, cells.y - 1.0 - (halves.x - column));
        }
        let from_bottom = point / (self.cell - self.overlap());
        Vec2::new(from_bottom.x, cells.y - 1.0 - from_bottom.y)
    }

    /// Where an object is, from the bottom left of its group.
    pub fn place_of_object(&self, position: Vec2, cells: Vec2) -> Vec2 {
        if self.orientation != Orientation::Isometric {
            return Vec2::new(position.x, self.group_size(cells).y - position.y);
        }
        // Tiled measures along both slanting axes in heights of a cell.
        let cell = position / self.cell.y;
        let across = cells.y + cell.x - cell.y;
        let up = cells.element_sum() - cell.element_sum();
        Vec2::new(across, up) * self.cell / 2.0
    }

    /// How far the boxes of neighbouring hexagons reach into each other.
    fn overlap(&self) -> Vec2 {
        if self.orientation != Orientation::Hexagonal {
            return Vec2::ZERO;
        }
        let axis = if self.staggers_columns {
            Vec2::X
        } else {
            Vec2::Y
        };
        axis * (self.even_cell() - self.side) / 2.0
    }

    fn even_cell(&self) -> Vec2 {
        (self.cell / 2.0).floor() * 2.0
    }
}
