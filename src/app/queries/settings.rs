//! A probe's name, mode, mask, numbers and pin. The widgets edit a copy of the probe, which is
//! sent if it ends up different.

use std::collections::BTreeMap;

use egui::{RichText, ScrollArea, Ui};

use super::change_probe;
use crate::{
    app::{Cx, icons, widgets},
    geometry::Vec2,
    rules::{Group, Matrix, Query, RayMode},
    scene::{Edit, Probe},
    script::constant::bits_of,
    text::code,
    view::queries::{mode_choices, probe_as_code},
    workspace::{Command, Item, Request},
};

const EVERY_GROUP: u32 = u32::MAX;
const HEADER_GAP: f32 = 4.0;
const MASK_MENU_WIDTH: f32 = 220.0;
const MASK_FIELD_WIDTH: f32 = 215.0;
const GROUP_LIST_HEIGHT: f32 = 260.0;
const NAME_FIELD_WIDTH: f32 = 150.0;

pub fn header(ui: &mut Ui, index: usize, cx: &mut Cx) {
    let scene = cx.workspace.scene();
    let mut probe = scene.probes[index].clone();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = HEADER_GAP;
        probe_menu(ui, index, cx);
        if let Query::Ray { mode, mask, .. } = &mut probe.query {
            ray_options(ui, mode, mask, cx);
        }
        if widgets::icon_button(ui, icons::COPY, tr!("copy-code")).clicked() {
            cx.send(Request::Copy(probe_as_code(scene, &probe)));
            cx.send(Command::Toast(msg!("copied")));
        }
        if widgets::icon_button(ui, icons::TRASH, tr!("probe-delete")).clicked() {
            let mut probes = scene.probes.clone();
            probes.remove(index);
            cx.send(Edit::SetProbes(probes));
        }
    });
    change_probe(index, probe, cx);
}

fn probe_menu(ui: &mut Ui, index: usize, cx: &mut Cx) {
    let probes = &cx.workspace.scene().probes;
    let names = probes.iter().map(|probe| probe.name.clone()).enumerate();
    let mut chosen = index;
    let menu = widgets::choice(ui, "probe", &mut chosen, names);
    if menu.on_hover_text(tr!("probe-choose-tip")).changed() {
        cx.send(Command::Select(vec![Item::Probe(chosen)]));
    }
}

fn ray_options(ui: &mut Ui, mode: &mut RayMode, mask: &mut u32, cx: &Cx) {
    let rules = cx.workspace.scene().rules;
    let choices = mode_choices(rules, *mode);
    let mode_menu = widgets::choice(ui, "mode", mode, choices);
    if rules.rays.have_modes_and_masks {
        mode_menu.on_hover_text("ERaycast2DType");
        mask_menu(ui, mask, cx);
    } else {
        mode_menu.on_hover_text(tr!("probe-cocos2dx-tip"));
    }
}

fn mask_menu(ui: &mut Ui, mask: &mut u32, cx: &Cx) {
    let is_filtering = *mask != EVERY_GROUP;
    let button = widgets::icon_toggle(ui, icons::FUNNEL, tr!("probe-mask-tip"), is_filtering);
    widgets::flyout(&button, |ui| {
        ui.set_width(MASK_MENU_WIDTH);
        mask_field(ui, mask, &cx.workspace.scene().matrix);
        widgets::hint(ui, tr!("probe-mask-hint", value = *mask));
        ScrollArea::vertical()
            .max_height(GROUP_LIST_HEIGHT)
            .show(ui, |ui| group_checkboxes(ui, mask, cx));
        ui.horizontal(|ui| {
            if ui.button(tr!("probe-mask-all")).clicked() {
                *mask = EVERY_GROUP;
            }
            if ui.button(tr!("probe-mask-none")).clicked() {
                *mask = 0;
            }
        });
    });
}

/// The mask as code, which may name groups.
fn mask_field(ui: &mut Ui, mask: &mut u32, matrix: &Matrix) {
    let names: BTreeMap<u8, String> = matrix
        .named()
        .map(|(row, name)| (row as u8, name.to_owned()))
        .collect();
    let spelled = code::spell_mask(*mask, &names);
    let bits_of_group = |name: &str| matrix.find(name).map(Group::bits);
    let read = |text: &str| bits_of(text, bits_of_group);
    let (field, typed) = widgets::typed(ui, "ray mask", &spelled, MASK_FIELD_WIDTH, read);
    field.on_hover_text(tr!("bits-mask-tip"));
    if let Some(typed) = typed {
        *mask = typed;
    }
}

fn group_checkboxes(ui: &mut Ui, mask: &mut u32, cx: &Cx) {
    for (row, name) in cx.workspace.scene().matrix.named() {
        let group = Group::of_row(row);
        let label = RichText::new(format!("{name}  ({})", group.0)).color(cx.palette.row(row));
        let mut is_ticked = *mask & group.bits() != 0;
        if ui.checkbox(&mut is_ticked, label).changed() {
            *mask ^= group.bits();
        }
    }
}

pub fn numbers(ui: &mut Ui, index: usize, cx: &mut Cx) {
    let mut probe = cx.workspace.scene().probes[index].clone();
    let title = if probe.pinned_to.is_some() {
        tr!("probe-numbers-pinned")
    } else {
        tr!("probe-numbers")
    };
    widgets::section(ui, title);
    widgets::form(ui, "probe numbers", |ui| {
        let typed_name = widgets::field(ui, tr!("field-name"), tr!("probe-name-tip"), |ui| {
            widgets::name_field(ui, ("probe", index), &probe.name, NAME_FIELD_WIDTH)
        });
        if let Some(name) = typed_name {
            probe.name = name;
        }
        query_fields(ui, &mut probe.query);
        widgets::field(ui, tr!("probe-pin"), tr!("probe-pin-tip"), |ui| {
            pin_picker(ui, &mut probe, cx);
        });
    });
    change_probe(index, probe, cx);
}

fn query_fields(ui: &mut Ui, query: &mut Query) {
    match query {
        Query::Ray { from, to, .. } => {
            pixels_field(ui, tr!("probe-from"), from);
            pixels_field(ui, tr!("probe-to"), to);
        }
        Query::Box { corner, size } => {
            pixels_field(ui, tr!("probe-corner"), corner);
            pixels_field(ui, tr!("field-size"), size);
        }
        Query::Point { at } => pixels_field(ui, tr!("field-position"), at),
    }
}

fn pixels_field(ui: &mut Ui, name: String, value: &mut Vec2) {
    widgets::field(ui, name, tr!("field-pixels-tip"), |ui| {
        widgets::vector(ui, value, 1.0);
    });
}

/// Pinning and letting go leave the probe where it is.
fn pin_picker(ui: &mut Ui, probe: &mut Probe, cx: &Cx) {
    let frame = cx.workspace.frame();
    let in_world = frame.query_of(probe);
    let unpinned = tr!("probe-unpinned");
    let is_picked = widgets::node_picker(ui, "pin", &mut probe.pinned_to, &unpinned, cx.workspace);
    if is_picked {
        probe.query = in_world.moved_by(-frame.origin_of(probe));
    }
}
