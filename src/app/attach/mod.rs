//! A running game in the window: attaching, the sign and its menu, and the game's picture.

mod dialog;
#[cfg(all(test, feature = "attach"))]
mod tests;

pub use dialog::AttachDialog;
use egui::{Align, Align2, Area, Frame, Id, Key, Layout, Modifiers, Rect, RichText, Ui};

use super::{Cx, Feature, Menu, MenuEntry, icons, widgets};
use crate::{
    attach::Target,
    view::{
        Drawing,
        attach::{Backdrop, GameSign, Health, WaitingCard, engine_name},
    },
    workspace::{Command, Dialog, Overlay, Request, Source, Workspace, attaching, history},
};

const MENU_WIDTH: f32 = 270.0;
const CARD_WIDTH: f32 = 360.0;

#[derive(Default)]
pub struct State {
    backdrop: Backdrop,
}

/// One click: Creator's preview, with the project that is open.
pub fn attach_to_preview(workspace: &Workspace) -> Command {
    Command::Open(Source::game(
        Target::preview(),
        workspace.project_to_attach_with(),
    ))
}

impl Feature for State {
    fn draw_under(&mut self, drawing: &mut Drawing, cx: &Cx) {
        if cx.workspace.shows(Overlay::Sprites) {
            self.backdrop.draw(drawing, cx.workspace);
        }
    }

    fn top_bar(&mut self, ui: &mut Ui, cx: &mut Cx) {
        if let Some(sign) = GameSign::of(cx.workspace) {
            game_sign(ui, &sign, cx);
            return;
        }
        if let Some(back) = cx.workspace.game_aside() {
            let pill = widgets::pill(ui, tr!("attach-back"), cx.palette.accent);
            if pill.on_hover_text(tr!("attach-back-tip")).clicked() {
                cx.send(Command::Open(back));
            }
        }
        if let Source::Moment(frame) = cx.workspace.source {
            widgets::pill(ui, tr!("attach-sign-prediction"), cx.palette.warning)
                .on_hover_text(tr!("attach-prediction-tip", frame = frame));
        }
    }

    fn entries(&self, workspace: &Workspace) -> Vec<MenuEntry> {
        let entry = |title, command: Command| MenuEntry::new(Menu::File, title, command).rank(15);
        let moment = workspace.moment();
        let can_detach = GameSign::of(workspace).is_some_and(|sign| sign.can_detach);
        vec![
            entry(msg!("attach-command"), attach_to_preview(workspace))
                .key(Modifiers::COMMAND, Key::G),
            entry(
                msg!("attach-command-other"),
                Request::Dialog(Dialog::Attach(None)).into(),
            ),
            entry(
                msg!("attach-take-home"),
                Command::Open(moment.clone().unwrap_or(Source::Moment(0))),
            )
            .enabled(moment.is_some()),
            entry(msg!("attach-detach"), attaching::Command::Detach.into()).enabled(can_detach),
        ]
    }
}

fn game_sign(ui: &mut Ui, sign: &GameSign, cx: &mut Cx) {
    let color = match sign.health {
        Health::Live => cx.palette.good,
        Health::Waiting => cx.palette.note,
        Health::Lost => cx.palette.warning,
    };
    let text = format!("{} {}", icons::BROADCAST, sign.text);
    let pill = widgets::pill(ui, text, color);
    widgets::name(&pill, &sign.text);
    widgets::flyout(&pill, |ui| {
        ui.set_width(MENU_WIDTH);
        if let Some(engine) = cx.workspace.run.history().newest().real_engine() {
            ui.label(widgets::strong(engine_name(engine)));
        }
        ui.label(&sign.explanation);
        ui.add_space(4.0);
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            sign_buttons(ui, sign, cx);
        });
    });
}

fn sign_buttons(ui: &mut Ui, sign: &GameSign, cx: &mut Cx) {
    if let Some(moment) = cx.workspace.moment() {
        let button = ui.button(tr!("attach-take-home"));
        if button.on_hover_text(tr!("attach-take-home-tip")).clicked() {
            cx.send(Command::Open(moment));
        }
        if ui.button(tr!("recording-save")).clicked() {
            cx.send(history::Command::BeginRecording);
        }
    }
    if let Some(address) = &sign.address {
        address_buttons(ui, address, cx);
    }
    if sign.can_detach && ui.button(tr!("attach-detach")).clicked() {
        cx.send(attaching::Command::Detach);
    }
}

fn address_buttons(ui: &mut Ui, address: &str, cx: &mut Cx) {
    if ui.button(tr!("attach-open-browser")).clicked() {
        cx.send(attaching::Command::OpenBrowser);
    }
    if ui.button(tr!("attach-copy-address")).clicked() {
        cx.send(Request::Copy(address.to_owned()));
        cx.send(Command::Toast(msg!("findings-copied")));
    }
}

/// In the middle of the scene, until the game's first frame.
pub fn waiting_card(ui: &Ui, scene: Rect, cx: &mut Cx) {
    let Some(card) = WaitingCard::of(cx.workspace) else {
        return;
    };
    let area = Area::new(Id::new("waiting for the game"))
        .pivot(Align2::CENTER_CENTER)
        .fixed_pos(scene.center());
    area.show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).inner_margin(16).show(ui, |ui| {
            ui.set_width(CARD_WIDTH);
            ui.spacing_mut().item_spacing.y = 8.0;
            ui.heading(card.title);
            ui.label(card.explanation);
            if let Some(address) = &card.address {
                ui.label(RichText::new(address).monospace().small());
                ui.horizontal(|ui| address_buttons(ui, address, cx));
            }
        });
    });
}
