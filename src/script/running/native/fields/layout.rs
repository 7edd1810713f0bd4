//! The properties of `UITransform` and `Widget`.

use super::{Numbers, enum_number};
use crate::{
    frame::{ComponentId, Frame, NodeId},
    scene::{AlignMode, Margin, UiTransform, Widget},
    simulation::Placement,
};

/// In the order of the engine's numbers for them.
const ALIGN_MODES: [AlignMode; 3] = [AlignMode::Once, AlignMode::Always, AlignMode::OnResize];
/// A Widget's "margins" are a unit and an amount for each side, in the order of [`sides_mut`].
/// A side that is switched off has the unit 0.
const PIXELS: f64 = 1.0;
const SHARE: f64 = 2.0;

/// `name` is "contentSize" or "anchorPoint".
pub fn transform_field(transform: &UiTransform, name: &str) -> Vec<f64> {
    if name == "contentSize" {
        transform.size.to_array().into()
    } else {
        transform.anchor.to_array().into()
    }
}

pub fn changed_transform(transform: &UiTransform, name: &str, to: &Numbers) -> Option<UiTransform> {
    if !is_usable(to) {
        return None;
    }
    let mut transform = *transform;
    if name == "contentSize" {
        transform.size = to.point(0);
    } else {
        transform.anchor = to.point(0);
    }
    Some(transform)
}

/// "placement" is the position and the size that aligning would give the node now.
pub fn widget_field(frame: &Frame, id: ComponentId, widget: &Widget, name: &str) -> Vec<f64> {
    match name {
        "alignMode" => vec![enum_number(&ALIGN_MODES, &widget.mode)],
        "target" => match frame.component(id).link {
            Some(target) => vec![target.0.into()],
            None => Vec::new(),
        },
        "placement" => match Placement::of(frame, id) {
            Some(Placement { position, size }) => vec![position.x, position.y, size.x, size.y],
            None => Vec::new(),
        },
        // "margins"
        _ => sides_mut(&mut widget.clone())
            .into_iter()
            .flat_map(|side| match *side {
                None => [0.0, 0.0],
                Some(Margin::Pixels(amount)) => [PIXELS, amount],
                Some(Margin::Share(amount)) => [SHARE, amount],
            })
            .collect(),
    }
}

pub fn changed_widget(frame: &Frame, widget: &Widget, name: &str, to: &Numbers) -> Option<Widget> {
    let mut widget = widget.clone();
    match name {
        "target" if to.all().is_empty() => widget.target = None,
        "target" => {
            let target = frame.find_node(NodeId(to.at(0) as u32))?;
            widget.target = Some(target.path.to_string());
        }
        "alignMode" => {
            let mode = ALIGN_MODES.get(to.at(0) as usize);
            widget.mode = mode.copied().unwrap_or_default();
        }
        "margins" if is_usable(to) => {
            for (side, numbers) in sides_mut(&mut widget).into_iter().zip(to.all().chunks(2)) {
                *side = match *numbers {
                    [PIXELS, amount] => Some(Margin::Pixels(amount)),
                    [SHARE, amount] => Some(Margin::Share(amount)),
                    _ => None,
                };
            }
        }
        _ => return None,
    }
    Some(widget)
}

/// In the order of the engine's bits for them.
fn sides_mut(widget: &mut Widget) -> [&mut Option<Margin>; 6] {
    [
        &mut widget.top,
        &mut widget.middle,
        &mut widget.bottom,
        &mut widget.left,
        &mut widget.center,
        &mut widget.right,
    ]
}

/// These components are replaced whole, so their new numbers are checked here.
fn is_usable(numbers: &Numbers) -> bool {
    let numbers = numbers.all();
    !numbers.is_empty() && numbers.iter().all(|number| number.is_finite())
}
