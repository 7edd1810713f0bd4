//! A probe's name, mode, mask, numbers and pin.

use std::collections::BTreeMap;

use egui::Ui;

use super::change_probe;
use crate::{
    app::{Cx, icons, widgets},
    rules::{Group, Query, RayMode},
    scene::{Edit, Probe},
    script::constant::bits_of,
    text::code,
    workspace::{Command, Item, Request},
};

pub fn header(ui: &mut Ui, index: usize, cx: &mut Cx) {
    let scene = cx.workspace.scene();
    let (mut probe, mut chosen) = (scene.probes[index].clone(), index);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let names = scene
            .probes
            .iter()
            .map(|probe| probe.name.clone())
            .enumerate();
        if widgets::choice(ui, "probe", &mut chosen, names)
            .on_hover_text(tr!("probe-choose-tip"))
            .changed()
        {
            cx.send(Command::Select(vec![Item::Probe(chosen)]));
        }
        if let Query::Ray { mode, mask, .. } = &mut probe.query {
            if scene.rules.filters_by_masks() {
                let modes = [
                    (RayMode::Any, "return false"),
                    (
                        if *mode == RayMode::Any {
                            RayMode::All
                        } else {
                            *mode
                        },
                        "return true",
                    ),
                ];
                widgets::choice(
                    ui,
                    "mode",
                    mode,
                    modes.map(|(it, name)| (it, name.to_owned())),
                )
                .on_hover_text(tr!("probe-cocos2dx-tip"));
            } else {
                widgets::choice(
                    ui,
                    "mode",
                    mode,
                    RayMode::ALL.map(|it| (it, it.name().to_owned())),
                )
                .on_hover_text("ERaycast2DType");
                mask_menu(ui, mask, cx);
            }
        }
        if widgets::icon_button(ui, icons::COPY, tr!("copy-code")).clicked() {
            let is_pinned = probe.pinned_to.is_some();
            cx.send(Request::Copy(match scene.rules.filters_by_masks() {
                true => code::query_as_cpp(&probe.query, is_pinned),
                false => code::query_as_typescript(&probe.query, is_pinned, &scene.matrix),
            }));
            cx.send(Command::Toast(msg!("copied")));
        }
        if widgets::icon_button(ui, icons::TRASH, tr!("probe-delete")).clicked() {
            cx.send(Edit::SetProbes(
                [&scene.probes[..index], &scene.probes[index + 1..]].concat(),
            ));
        }
    });
    change_probe(index, probe, cx);
}

fn mask_menu(ui: &mut Ui, mask: &mut u32, cx: &Cx) {
    let matrix = &cx.workspace.scene().matrix;
    let button = widgets::icon_toggle(ui, icons::FUNNEL, tr!("probe-mask-tip"), *mask != u32::MAX);
    widgets::flyout(&button, |ui| {
        ui.set_width(220.0);
        let names: BTreeMap<_, _> = matrix
            .named()
            .map(|(row, name)| (row as u8, name.to_owned()))
            .collect();
        let read = |text: &str| bits_of(text, |name| matrix.find(name).map(Group::bits));
        let (field, typed) = widgets::typed(
            ui,
            "ray mask",
            &code::spell_mask(*mask, &names),
            215.0,
            read,
        );
        field.on_hover_text(tr!("bits-mask-tip"));
        *mask = typed.unwrap_or(*mask);
        widgets::hint(ui, tr!("probe-mask-hint", value = *mask));
        egui::ScrollArea::vertical()
            .max_height(260.0)
            .show(ui, |ui| {
                for (row, name) in matrix.named() {
                    let label = egui::RichText::new(format!("{name}  ({})", Group::of_row(row).0))
                        .color(cx.palette.row(row));
                    *mask ^= u32::from(ui.checkbox(&mut (*mask >> row & 1 == 1), label).changed())
                        << row;
                }
            });
        ui.horizontal(|ui| {
            let presets = [
                (tr!("probe-mask-all"), u32::MAX),
                (tr!("probe-mask-none"), 0),
            ];
            presets
                .into_iter()
                .filter(|(title, _)| ui.button(title).clicked())
                .for_each(|(_, preset)| *mask = preset);
        });
    });
}

pub fn numbers(ui: &mut Ui, index: usize, cx: &mut Cx) {
    let mut probe = cx.workspace.scene().probes[index].clone();
    widgets::section(
        ui,
        if probe.pinned_to.is_some() {
            tr!("probe-numbers-pinned")
        } else {
            tr!("probe-numbers")
        },
    );
    widgets::form(ui, "probe numbers", |ui| {
        let name = widgets::field(ui, tr!("field-name"), tr!("probe-name-tip"), |ui| {
            widgets::name_field(ui, ("probe", index), &probe.name, 150.0)
        });
        probe.name = name.unwrap_or(probe.name.clone());
        let rows = match &mut probe.query {
            Query::Ray { from, to, .. } => vec![(tr!("probe-from"), from), (tr!("probe-to"), to)],
            Query::Box { corner, size } => {
                vec![(tr!("probe-corner"), corner), (tr!("field-size"), size)]
            }
            Query::Point { at } => vec![(tr!("field-position"), at)],
        };
        for (name, value) in rows {
            widgets::field(ui, name, tr!("field-pixels-tip"), |ui| {
                widgets::vector(ui, value, 1.0)
            });
        }
        widgets::field(ui, tr!("probe-pin"), tr!("probe-pin-tip"), |ui| {
            pin(ui, &mut probe, cx)
        });
    });
    change_probe(index, probe, cx);
}

/// Pinning and letting go leave the probe where it is.
fn pin(ui: &mut Ui, probe: &mut Probe, cx: &Cx) {
    let frame = cx.workspace.frame();
    let in_world = frame.query_of(probe);
    if widgets::node_picker(
        ui,
        "pin",
        &mut probe.pinned_to,
        &tr!("probe-unpinned"),
        cx.workspace,
    ) {
        probe.query = in_world.moved_by(-frame.origin_of(probe));
    }
}
