//! How a collider is painted. Colour means group; state is told by the fill, the outline and the
//! pattern.

use crate::{
    geometry::Vec2,
    scene::BodyType,
    view::{Color, Drawing, Pen},
};

#[derive(Clone, Copy)]
pub struct Look {
    pub fill: Option<Color>,
    pub stripes: Option<Color>,
    pub outline: Pen,
}

impl Look {
    pub fn solid(color: Color, kind: BodyType) -> Self {
        let (fill_opacity, outline) = match kind {
            BodyType::Dynamic => (0.34, Pen::new(color, 1.6)),
            BodyType::Static => (0.11, Pen::new(color.faded(0.85), 1.3)),
            BodyType::Kinematic | BodyType::Animated => (0.16, Pen::new(color, 2.6)),
        };
        Self {
            fill: Some(color.faded(fill_opacity)),
            stripes: None,
            outline,
        }
    }

    pub fn asleep(self) -> Self {
        let outline = Pen::new(self.outline.color.faded(0.7), 1.2);
        Self {
            fill: self.fill.map(|fill| fill.faded(0.5)),
            outline,
            ..self
        }
    }

    pub fn empty_sensor(color: Color) -> Self {
        Self {
            fill: Some(color.faded(0.04)),
            stripes: Some(color.faded(0.18)),
            outline: Pen::new(color, 1.5).dashed(),
        }
    }

    pub fn occupied_sensor(color: Color) -> Self {
        Self {
            fill: Some(color.faded(0.24)),
            stripes: Some(color.faded(0.45)),
            outline: Pen::new(color, 2.2).dashed(),
        }
    }

    pub fn inactive(color: Color) -> Self {
        Self {
            fill: None,
            stripes: None,
            outline: Pen::new(color.faded(0.65), 1.2).dotted(),
        }
    }

    /// For a sensor that is so large that a tint would discolour the level.
    pub fn without_fill(self) -> Self {
        Self { fill: None, ..self }
    }

    pub fn with_thin_outline(mut self) -> Self {
        self.outline.width = 1.0;
        self
    }

    /// The cut between two convex pieces.
    pub fn seam(color: Color) -> Pen {
        Pen::new(color.faded(0.45), 1.0)
    }

    /// The points go round a convex shape.
    pub fn paint(self, drawing: &mut Drawing, points: impl IntoIterator<Item = Vec2>) {
        drawing.convex(points, self.fill, self.stripes, Some(self.outline));
    }
}
