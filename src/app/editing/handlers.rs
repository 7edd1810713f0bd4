//! Handlers without code, as sentences to fill in: in this callback, if this holds, do that.

use std::mem::discriminant;

use egui::Ui;

use crate::{
    app::{Cx, collisions::mask_text, icons, widgets},
    geometry::Vec2,
    rules::{Callback, Group, MaskChange, RuleSet},
    scene::{Conditions, Deed, Direction, Handler, Target, Trigger},
};

pub fn list(ui: &mut Ui, handlers: &mut Vec<Handler>, cx: &mut Cx) {
    let (mut removed, mut raised) = (None, None);
    for (index, handler) in handlers.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            widgets::card(ui, |ui| {
                ui.spacing_mut().item_spacing = egui::vec2(4.0, 3.0);
                ui.horizontal(|ui| {
                    trigger(ui, handler, cx.workspace.scene().rules);
                    condition_menu(ui, &mut handler.when);
                    if index > 0
                        && widgets::icon_button(ui, icons::ARROW_UP, tr!("handler-earlier"))
                            .clicked()
                    {
                        raised = Some(index);
                    }
                    removed =
                        removed.or(
                            widgets::icon_button(ui, icons::TRASH, tr!("handler-remove"))
                                .clicked()
                                .then_some(index),
                        );
                });
                conditions(ui, &mut handler.when, cx);
                deeds(ui, &mut handler.then, cx);
            });
        });
    }
    raised
        .into_iter()
        .for_each(|index| handlers.swap(index - 1, index));
    removed
        .into_iter()
        .for_each(|index| _ = handlers.remove(index));
    if ui
        .button(format!("{} {}", icons::PLUS, tr!("handler-add")))
        .on_hover_text(tr!("handler-add-tip"))
        .clicked()
    {
        handlers.push(Handler::default());
    }
}

fn trigger(ui: &mut Ui, handler: &mut Handler, rules: RuleSet) {
    widgets::tick(ui, &mut handler.enabled, &tr!("handler-enabled"));
    let at_frame = if let Trigger::Frame(_) = handler.on {
        handler.on
    } else {
        Trigger::Frame(60)
    };
    let callbacks =
        Callback::ALL.map(|callback| (callback.into(), callback.name_under(rules).to_owned()));
    let all = callbacks
        .into_iter()
        .chain([(at_frame, tr!("handler-at-frame"))]);
    widgets::choice(ui, "on", &mut handler.on, all).on_hover_text(tr!("handler-on-tip"));
    if let Trigger::Frame(frame) = &mut handler.on {
        ui.add(
            egui::DragValue::new(frame)
                .range(1..=u32::MAX)
                .clamp_existing_to_range(false),
        );
    } else if rules.filters_by_masks() {
        ui.add(
            egui::DragValue::new(&mut handler.listener)
                .prefix("#")
                .speed(0.05),
        )
        .on_hover_text(tr!("handler-listener-tip"));
    }
}

fn condition_menu(ui: &mut Ui, when: &mut Conditions) {
    fn offer<T>(ui: &mut Ui, name: String, slot: &mut Option<T>, usual: T) {
        if slot.is_none() && ui.button(name).clicked() {
            *slot = Some(usual);
            ui.close_menu();
        }
    }
    let menu = ui.menu_button(tr!("handler-if"), |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        offer(
            ui,
            tr!("handler-other-group"),
            &mut when.other_group,
            Group::DEFAULT,
        );
        offer(ui, tr!("handler-other-tag"), &mut when.other_tag, 0.0);
        offer(ui, tr!("handler-normal"), &mut when.normal, Direction::Up);
        offer(ui, tr!("handler-impulse"), &mut when.impulse_above, 100.0);
        offer(ui, tr!("handler-first"), &mut when.first, 1);
    });
    menu.response.on_hover_text(tr!("handler-if-tip"));
}

fn conditions(ui: &mut Ui, when: &mut Conditions, cx: &mut Cx) {
    fn row<T>(
        ui: &mut Ui,
        name: String,
        slot: &mut Option<T>,
        field: impl FnOnce(&mut Ui, &mut T) -> bool,
    ) {
        let Some(value) = slot else { return };
        let line = ui.horizontal(|ui| {
            ui.weak(name);
            field(ui, value);
            widgets::icon_button(ui, icons::X, tr!("handler-drop-condition")).clicked()
        });
        slot.take_if(|_| line.inner);
    }
    row(
        ui,
        tr!("handler-other-group"),
        &mut when.other_group,
        |ui, group| {
            if !cx.workspace.scene().rules.filters_by_masks() {
                return widgets::group_picker(ui, cx, "other", group);
            }
            let mut bits = group.bits();
            mask_text(ui, ui.id().with("other"), &mut bits, 100.0, cx)
                .then(|| *group = Group(bits.into()))
                .is_some()
        },
    );
    row(
        ui,
        tr!("handler-other-tag"),
        &mut when.other_tag,
        |ui, tag| widgets::number(ui, tag, 1.0),
    );
    row(
        ui,
        tr!("handler-normal"),
        &mut when.normal,
        |ui, direction| {
            let all = [
                (Direction::Up, tr!("handler-up")),
                (Direction::Down, tr!("handler-down")),
                (Direction::Left, tr!("handler-left")),
                (Direction::Right, tr!("handler-right")),
                (Direction::NotUp, tr!("handler-not-up")),
                (Direction::NotDown, tr!("handler-not-down")),
            ];
            widgets::choice(ui, "normal", direction, all)
                .on_hover_text(tr!("handler-normal-tip"))
                .changed()
        },
    );
    row(
        ui,
        tr!("handler-impulse"),
        &mut when.impulse_above,
        |ui, least| widgets::amount(ui, least, 1.0),
    );
    row(ui, tr!("handler-first"), &mut when.first, |ui, count| {
        ui.add(egui::DragValue::new(count).speed(0.05)).changed()
    });
}

/// One of each, named as code has it where code has a name for it.
fn every_deed() -> [(Deed, String); 15] {
    let code = str::to_owned;
    [
        (Deed::SetFriction(0.0), code("setFriction")),
        (Deed::SetRestitution(1.0), code("setRestitution")),
        (Deed::SetTangentSpeed(3.0), code("setTangentSpeed")),
        (Deed::Disable, code("disabled = true")),
        (Deed::DisableOnce, code("disabledOnce = true")),
        (Deed::ReturnFalse, code("return false")),
        (Deed::Ignore, code("ignore()")),
        (Deed::ReadImpulse(code("damage")), tr!("deed-read-impulse")),
        (Deed::Count(code("count"), 1.0), tr!("deed-count")),
        (Deed::SetFlag(code("flag"), true), tr!("deed-flag")),
        (Deed::Destroy(Target::Own), tr!("deed-destroy")),
        (Deed::Deactivate(Target::Own), tr!("deed-deactivate")),
        (Deed::Move(Target::Own, Vec2::ZERO), tr!("deed-move")),
        (
            Deed::SetGroup(Target::Own, Group::DEFAULT),
            tr!("deed-group"),
        ),
        (
            Deed::SetMask(Target::Own, MaskChange::Collision(0)),
            tr!("deed-mask"),
        ),
    ]
}

fn deeds(ui: &mut Ui, deeds: &mut Vec<Deed>, cx: &mut Cx) {
    let (all, mut index) = (every_deed(), 0);
    deeds.retain_mut(|deed| {
        index += 1;
        let line = |ui: &mut Ui| {
            let (_, name) = all
                .iter()
                .find(|(each, _)| discriminant(each) == discriminant(deed))?;
            ui.label(name);
            deed_fields(ui, deed, cx);
            widgets::icon_button(ui, icons::X, tr!("deed-remove"))
                .clicked()
                .then_some(())
        };
        ui.push_id(index, |ui| ui.horizontal(line).inner)
            .inner
            .is_none()
    });
    let uses_masks = cx.workspace.scene().rules.filters_by_masks();
    let suits = |(deed, _): &(Deed, String)| match deed {
        Deed::Disable | Deed::DisableOnce | Deed::SetGroup(..) => !uses_masks,
        Deed::ReturnFalse | Deed::Ignore | Deed::SetMask(..) => uses_masks,
        _ => true,
    };
    ui.menu_button(format!("{} {}", icons::PLUS, tr!("deed-add")), |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let chosen = all
            .into_iter()
            .filter(suits)
            .find(|(_, name)| ui.button(name).clicked());
        deeds.extend(chosen.map(|(deed, _)| deed).inspect(|_| ui.close_menu()));
    });
}

fn deed_fields(ui: &mut Ui, deed: &mut Deed, cx: &mut Cx) {
    deed.target_mut()
        .into_iter()
        .for_each(|target| target_field(ui, target, cx));
    if let Deed::ReadImpulse(name) | Deed::SetFlag(name, _) | Deed::Count(name, _) = deed {
        widgets::name_field(ui, ui.id().with("name"), name, 80.0)
            .into_iter()
            .for_each(|typed| *name = typed);
    }
    _ = match deed {
        Deed::SetFriction(value) | Deed::SetRestitution(value) => widgets::amount(ui, value, 0.01),
        Deed::SetTangentSpeed(value) | Deed::Count(_, value) => widgets::number(ui, value, 0.1),
        Deed::SetFlag(name, is_set) => widgets::tick(ui, is_set, name),
        Deed::Move(_, to) => widgets::vector(ui, to, 1.0),
        Deed::SetGroup(_, group) => widgets::group_picker(ui, cx, "group", group),
        Deed::SetMask(_, change) => mask_field(ui, change, cx),
        _ => false,
    };
}

fn target_field(ui: &mut Ui, target: &mut Target, cx: &Cx) {
    let frame = cx.workspace.frame();
    let named = match &*target {
        Target::Node(_) => Some(target.clone()),
        _ => frame
            .nodes()
            .next()
            .map(|id| Target::Node(frame.node(id).path.to_string())),
    };
    let sides = [
        (Target::Own, tr!("deed-own")),
        (Target::Other, tr!("deed-other")),
    ];
    widgets::choice(
        ui,
        "who",
        target,
        sides
            .into_iter()
            .chain(named.map(|named| (named, tr!("deed-node")))),
    );
    if let Target::Node(path) = target {
        let mut picked = Some(path.clone());
        if widgets::node_picker(ui, "node", &mut picked, &tr!("deed-own"), cx.workspace) {
            *target = picked.map_or(Target::Own, Target::Node);
        }
    }
}

fn mask_field(ui: &mut Ui, change: &mut MaskChange, cx: &Cx) -> bool {
    use MaskChange::{Category, Collision, ContactTest, Group};
    let all = [
        (Group(0), "group"),
        (Category(0), "category"),
        (ContactTest(0), "contactTest"),
        (Collision(0), "collision"),
    ];
    let all = all.map(|(each, name)| {
        (
            if discriminant(&each) == discriminant(change) {
                *change
            } else {
                each
            },
            name.to_owned(),
        )
    });
    widgets::choice(ui, "mask", change, all);
    match change {
        Group(group) => ui.add(egui::DragValue::new(group).speed(0.05)).changed(),
        Category(bits) | ContactTest(bits) | Collision(bits) => {
            mask_text(ui, ui.id().with("bits"), bits, 56.0, cx)
        }
    }
}
