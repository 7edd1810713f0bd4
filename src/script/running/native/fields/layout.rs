//! The properties of `UITransform` and `Widget`.

use super::{Numbers, enum_number};
use crate::scene::{AlignMode, Margin, UiTransform, Widget};

/// In the order of the engine's numbers for them.
const ALIGN_MODES: [AlignMode; 3] = [AlignMode::Once, AlignMode::Always, AlignMode::OnResize];
/// What the flag that switches a side on begins with: `isAlignTop` goes with `top`.
const SWITCH_PREFIX: &str = "isAlign";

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

pub fn widget_field(widget: &Widget, name: &str) -> f64 {
    if name == "alignMode" {
        return enum_number(&ALIGN_MODES, &widget.mode);
    }
    let margin = *margin_mut(&mut widget.clone(), name);
    if name.starts_with(SWITCH_PREFIX) {
        return margin.is_some().into();
    }
    match margin {
        Some(Margin::Pixels(amount) | Margin::Share(amount)) => amount,
        None => 0.0,
    }
}

pub fn changed_widget(widget: &Widget, name: &str, to: &Numbers) -> Option<Widget> {
    if !is_usable(to) {
        return None;
    }
    let mut widget = widget.clone();
    if name == "alignMode" {
        let mode = ALIGN_MODES.get(to.at(0) as usize);
        widget.mode = mode.copied().unwrap_or_default();
        return Some(widget);
    }
    let margin = margin_mut(&mut widget, name);
    if name.starts_with(SWITCH_PREFIX) {
        if !to.flag(0) {
            *margin = None;
        } else if margin.is_none() {
            *margin = Some(Margin::Pixels(0.0));
        }
    } else if let Some(Margin::Pixels(amount) | Margin::Share(amount)) = margin {
        *amount = to.at(0);
    }
    Some(widget)
}

/// The side that `top` or `isAlignTop` is about. It is None while that side is switched off.
fn margin_mut<'a>(widget: &'a mut Widget, name: &str) -> &'a mut Option<Margin> {
    let side = name.trim_start_matches(SWITCH_PREFIX).to_lowercase();
    match side.as_str() {
        "left" => &mut widget.left,
        "right" => &mut widget.right,
        "top" => &mut widget.top,
        "bottom" => &mut widget.bottom,
        "horizontalcenter" => &mut widget.center,
        // "verticalcenter"
        _ => &mut widget.middle,
    }
}

/// These components are replaced whole, so their new numbers are checked here.
fn is_usable(numbers: &Numbers) -> bool {
    let numbers = numbers.all();
    !numbers.is_empty() && numbers.iter().all(|number| number.is_finite())
}
