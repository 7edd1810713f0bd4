//! Rewrites of rays and of the other queries.

use super::editor::{Editor, holds};
use crate::script::reading::outline::Bytes;

/// For a direction that says nothing of how far to look.
const USUAL_REACH: &str = "1000";
const WORDS_FOR_DISTANCE: [&str; 4] = ["dist", "len", "range", "reach"];
const GROUP_OF_HIT: &str = "(hit.collider.group === 1 && hit.collider.body ? hit.collider.body.group : hit.collider.group)";

#[derive(Clone, Debug, PartialEq)]
pub enum RayRewrite {
    /// Makes an end of a start and a direction.
    EndFromDirection,
    MaskAfterMode,
    /// Gives it this group's bit for a mask.
    MaskOfRow(usize),
    /// The rest cast with `All`, and sort the hits. One that took a single hit still does.
    Sort,
    LeaveOutSelf,
    MaskByHand,
}

impl Editor<'_> {
    pub fn rewrite_ray(&mut self, rewrite: &RayRewrite) -> Option<()> {
        let call = self.call(&["raycast"])?;
        let [from, to, rest @ ..] = call.arguments.as_slice() else {
            return None;
        };
        let filter = match rewrite {
            RayRewrite::EndFromDirection => return self.end_from_direction(from, to, rest),
            RayRewrite::MaskAfterMode => {
                self.import("ERaycast2DType");
                self.insert(rest.first()?.start, "ERaycast2DType.Closest, ");
                return Some(());
            }
            RayRewrite::MaskOfRow(row) => {
                self.replace(rest.get(1)?.clone(), &format!("1 << {row}"));
                return Some(());
            }
            RayRewrite::Sort => String::new(),
            RayRewrite::LeaveOutSelf => {
                ".filter((hit) => !hit.collider.node.isChildOf(this.node))".to_owned()
            }
            RayRewrite::MaskByHand => {
                format!(
                    ".filter((hit) => {GROUP_OF_HIT} & {})",
                    self.operand(rest.get(1)?)
                )
            }
        };

        let mut arguments = vec![self.code(from), self.code(to), "ERaycast2DType.All"];
        if *rewrite != RayRewrite::MaskByHand {
            arguments.extend(rest.get(1).map(|mask| self.code(mask)));
        }
        let takes_all = rest
            .first()
            .is_some_and(|mode| self.code(mode).contains("All"));
        let code = format!(
            "{}({}){}.sort((a, b) => a.fraction - b.fraction){}",
            self.code(&(call.whole.start..call.name.end)),
            arguments.join(", "),
            // The engine's list is not ours to sort.
            if filter.is_empty() {
                ".slice()"
            } else {
                &filter
            },
            if takes_all { "" } else { ".slice(0, 1)" }
        );
        self.import("ERaycast2DType");
        self.replace(call.whole.clone(), &code);
        Some(())
    }

    fn end_from_direction(&mut self, from: &Bytes, to: &Bytes, rest: &[Bytes]) -> Option<()> {
        let start = self.operand(from);
        let direction = self.operand(to);
        // As in Unity, where a distance comes after the direction.
        let distance = match rest {
            [third] if !self.code(third).contains("ERaycast2DType") => Some(third),
            _ => None,
        };
        let reach = match distance {
            Some(distance) => format!(" * {}", self.operand(distance)),
            None => self.reach_for(to)?,
        };
        let end = format!("v2({start}.x + {direction}.x{reach}, {start}.y + {direction}.y{reach})");
        self.import("v2");
        self.replace(to.start..distance.unwrap_or(to).end, &end);
        Some(())
    }

    /// What to multiply a direction by. None for a helper's parameter, which may be of any length.
    fn reach_for(&self, direction: &Bytes) -> Option<String> {
        let function = self.function_around(direction)?;
        let names = function
            .parameters
            .iter()
            .map(|parameter| self.code(&parameter.name));
        let code = self.code(direction);
        if names.clone().any(|name| name == code) {
            let is_distance = |name: &&str| {
                let name = name.to_ascii_lowercase();
                WORDS_FOR_DISTANCE.iter().any(|word| name.contains(word))
            };
            return Some(format!(" * {}", names.clone().find(is_distance)?));
        }
        Some(if self.is_unit_vector(direction) {
            format!(" * {USUAL_REACH}")
        } else {
            String::new()
        })
    }

    /// By how it is written, here or where its variable is declared.
    fn is_unit_vector(&self, vector: &Bytes) -> bool {
        let declaration = self.outline.assignments.iter().rfind(|earlier| {
            earlier.whole.end <= vector.start && self.code(&earlier.target) == self.code(vector)
        });
        let written = declaration.map_or(vector, |declaration| &declaration.value);
        let code = self.code(written);
        let is_small = |part: &Bytes| {
            self.code(part)
                .parse()
                .is_ok_and(|number: f64| number.abs() <= 1.0)
        };
        match self
            .outline
            .calls
            .iter()
            .find(|call| call.whole == *written)
        {
            // `normalize()` has no arguments.
            Some(call) => {
                call.arguments.iter().all(is_small) && self.code(&call.name) != "multiplyScalar"
            }
            None => code.starts_with("Vec") || code.contains("node."),
        }
    }

    pub fn centre_box(&mut self) -> Option<()> {
        let call = self.call(&["Rect", "rect", "set"])?;
        let [x, y, width, height] = call.arguments.as_slice() else {
            return None;
        };
        for (coordinate, size) in [(x, width), (y, height)] {
            let half = match self.code(size).strip_suffix(" * 2") {
                Some(half) if !half.contains(['+', '-']) => half.to_owned(),
                _ => format!("{} / 2", self.operand(size)),
            };
            self.insert(coordinate.end, &format!(" - {half}"));
        }
        Some(())
    }

    /// Only where the query's own arguments name the position.
    pub fn use_world_position(&mut self) -> Option<()> {
        let call = self.call(&["raycast", "testPoint", "testAABB"])?;
        let mut has_changed = false;
        for point in call.arguments.iter().take(2) {
            has_changed = false;
            for member in &self.outline.members {
                let in_world = match self.code(&member.name) {
                    "position" => "worldPosition",
                    "getPosition" => "getWorldPosition",
                    "getBoundingBox" => "getBoundingBoxToWorld",
                    _ => continue,
                };
                if holds(point, &member.whole) {
                    self.replace(member.name.clone(), in_world);
                    has_changed = true;
                }
            }
            if !has_changed {
                break;
            }
        }
        has_changed.then_some(())
    }
}
