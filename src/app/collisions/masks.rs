//! cocos2d-x's masks as text and as rows of 32 bits.

use std::hash::Hash;

use egui::{Rect, Sense, Ui, vec2};

use crate::{
    app::{Cx, widgets},
    rules::Masks,
    scene::Scene,
    script::constant::bits_of,
    text::code::spell_mask,
    view::groups::MaskField,
};

/// A name in a mask is a bit's, or else a kind's category.
pub fn named_bits(scene: &Scene, name: &str) -> Option<u32> {
    for (bit, bit_name) in &scene.bit_names {
        if bit_name.eq_ignore_ascii_case(name) {
            return Some(1 << (bit % 32));
        }
    }
    let mut kinds = scene.kinds.iter();
    let kind = kinds.find(|kind| kind.name.eq_ignore_ascii_case(name))?;
    Some(kind.masks.category)
}

/// Returns whether a new mask was typed.
pub fn mask_text(ui: &mut Ui, id: impl Hash, mask: &mut u32, width: f32, cx: &Cx) -> bool {
    let scene = cx.workspace.scene();
    let shown = spell_mask(*mask, &scene.bit_names);
    let (response, value) = widgets::typed(ui, id, &shown, width, |text| {
        bits_of(text, |name| named_bits(scene, name))
    });
    response.on_hover_text(format!("{:#010x}\n{}", *mask, tr!("bits-mask-tip")));
    if let Some(value) = value {
        *mask = value;
    }
    value.is_some()
}

/// Bit 31 is at the left, as in a written number. Gives the bit that was clicked.
fn bit_row(ui: &mut Ui, bits: u32, cx: &Cx) -> Option<u8> {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width().min(420.0), 13.0), Sense::click());
    // There is a gap between each of the four bytes and the next.
    const BYTE_GAP: f32 = 3.0;
    let step = (rect.width() - 3.0 * BYTE_GAP) / 32.0;
    let cell = |bit: u8| {
        let place = f32::from(31 - bit);
        let bytes_before = (place / 8.0).floor();
        Rect::from_min_size(
            rect.min + vec2(place * step + bytes_before * BYTE_GAP, 0.0),
            vec2(step, rect.height()),
        )
    };
    for bit in 0..32 {
        let fill = if bits >> bit & 1 == 1 {
            cx.palette.accent
        } else {
            cx.palette.raised
        };
        ui.painter()
            .rect_filled(cell(bit).shrink2(vec2(0.6, 0.0)), 1.5, fill);
    }
    let pointer = response.hover_pos()?;
    let bit = (0..32).find(|&bit| cell(bit).contains(pointer))?;
    let names = &cx.workspace.scene().bit_names;
    let name = names.get(&bit).map_or("", String::as_str);
    let value = format!("{:#x}", 1_u32 << bit);
    let tip = tr!("bits-bit-tip", bit = bit, value = value, name = name);
    let response = response.on_hover_text_at_pointer(tip);
    response.clicked().then_some(bit)
}

/// Returns whether they changed.
pub fn masks_form(ui: &mut Ui, id: impl Hash + Copy, masks: &mut Masks, cx: &Cx) -> bool {
    let before = *masks;
    let title = |ui: &mut Ui, name: &str, tip: String| {
        let (rect, response) = ui.allocate_exact_size(vec2(76.0, 20.0), Sense::hover());
        widgets::clipped_text(ui, rect, name, cx.palette.weak);
        response.on_hover_text(tip);
    };
    ui.horizontal(|ui| {
        title(ui, "group", tr!("bits-group-tip"));
        ui.add(egui::DragValue::new(&mut masks.group).speed(0.05));
    });
    for field in MaskField::ALL {
        let mask = field.of_mut(masks);
        ui.horizontal(|ui| {
            title(ui, field.name(), field.tip().to_string());
            mask_text(
                ui,
                (id, field.name()),
                mask,
                ui.available_width().min(330.0) - 4.0,
                cx,
            );
        });
        if let Some(bit) = bit_row(ui, *mask, cx) {
            *mask ^= 1 << bit;
        }
    }
    *masks != before
}
