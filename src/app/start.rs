//! The start page: ways to open something, recent projects, and the gallery under its three
//! questions.

use std::path::Path;

use egui::{
    CentralPanel, Context, CursorIcon, FontId, Frame, Rect, RichText, ScrollArea, Sense, Stroke,
    Ui, vec2,
};

use super::{Cx, icons, paint, theme, widgets};
use crate::{
    geometry::Vec2,
    view::Thumbnail,
    workspace::{
        Command, Dialog, Request, Source,
        gallery::{self, Exhibit, Section},
    },
};

const SIDE_WIDTH: f32 = 290.0;
const LEAST_CARD_WIDTH: f32 = 172.0;
const CARD_GAP: f32 = 12.0;
const CAPTION_HEIGHT: f32 = 44.0;

#[derive(Default)]
pub struct Page {
    /// By the exhibit's name. None if it could not be run.
    thumbnails: std::collections::HashMap<&'static str, Option<Thumbnail>>,
    /// One thumbnail is made in each frame, so that the page is there at once.
    has_made_one: bool,
}

impl Page {
    pub fn show(&mut self, ctx: &Context, cx: &mut Cx) {
        self.has_made_one = false;
        let side = egui::SidePanel::left("start side")
            .resizable(false)
            .exact_width(SIDE_WIDTH);
        side.frame(Frame::new().fill(cx.palette.panel.into()).inner_margin(24))
            .show(ctx, |ui| {
                ScrollArea::vertical().show(ui, |ui| {
                    ways_in(ui, cx);
                    recents(ui, cx);
                });
            });
        CentralPanel::default()
            .frame(Frame::new().fill(cx.palette.chrome.into()))
            .show(ctx, |ui| {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    Frame::new().inner_margin(24).show(ui, |ui| {
                        Section::ALL
                            .into_iter()
                            .for_each(|section| self.section(ui, section, cx));
                    });
                });
            });
    }

    fn section(&mut self, ui: &mut Ui, section: Section, cx: &mut Cx) {
        let exhibits: Vec<_> = gallery::all()
            .iter()
            .filter(|exhibit| exhibit.section == section)
            .collect();
        let room = ui.available_width() + CARD_GAP;
        let columns = (room / (LEAST_CARD_WIDTH + CARD_GAP)).floor().max(1.0);
        ui.spacing_mut().item_spacing = vec2(CARD_GAP, CARD_GAP);
        ui.heading(section.title().to_string());
        for row in exhibits.chunks(columns as usize) {
            let width = (room / columns - CARD_GAP).floor();
            ui.horizontal(|ui| {
                row.iter()
                    .for_each(|exhibit| self.card(ui, width, exhibit, cx))
            });
        }
        ui.add_space(10.0);
    }

    fn card(&mut self, ui: &mut Ui, width: f32, exhibit: &'static Exhibit, cx: &mut Cx) {
        let (rect, response) =
            ui.allocate_exact_size(vec2(width, width * 0.56 + CAPTION_HEIGHT), Sense::click());
        let title = exhibit.title.to_string();
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &title));
        if ui.is_rect_visible(rect) {
            let (picture, caption) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT);
            let is_lit = response.hovered() || response.has_focus();
            let edge = Stroke::new(
                1.0,
                if is_lit {
                    cx.palette.accent
                } else {
                    cx.palette.border
                },
            );
            ui.painter()
                .rect(rect, 8.0, cx.palette.panel, edge, egui::StrokeKind::Inside);
            ui.painter()
                .rect_filled(picture.shrink(5.0), 5.0, cx.palette.canvas);
            self.picture(ui, picture.shrink(6.0), exhibit, response.hovered(), cx);
            let mut job = egui::text::LayoutJob::simple(
                title,
                FontId::proportional(13.0),
                cx.palette.text.into(),
                width - 20.0,
            );
            job.wrap.max_rows = 2;
            let text = ui.fonts(|fonts| fonts.layout_job(job));
            let corner = caption.left_center() + vec2(10.0, -text.size().y / 2.0 - 2.0);
            ui.painter().galley(corner, text, cx.palette.text.into());
        }
        let response = response.on_hover_cursor(CursorIcon::PointingHand);
        if response
            .on_hover_ui(|ui| _ = ui.label(exhibit.lesson.to_string()))
            .clicked()
        {
            cx.send(Command::Open(Source::Gallery(exhibit)));
        }
    }

    /// It plays while the pointer is on it.
    fn picture(&mut self, ui: &Ui, rect: Rect, exhibit: &'static Exhibit, plays: bool, cx: &Cx) {
        if !self.thumbnails.contains_key(exhibit.name) {
            ui.ctx().request_repaint();
            if std::mem::replace(&mut self.has_made_one, true) {
                return;
            }
        }
        let make = || {
            exhibit
                .open(&cx.workspace.home)
                .ok()
                .map(|opened| Thumbnail::new(opened.scene))
        };
        let Some(thumbnail) = self.thumbnails.entry(exhibit.name).or_insert_with(make) else {
            return;
        };
        if plays {
            thumbnail.advance();
            ui.ctx().request_repaint();
        }
        let size = Vec2::new(rect.width().into(), rect.height().into());
        paint::paint(ui.painter(), rect, &thumbnail.draw(size, cx.palette), &[]);
    }
}

fn ways_in(ui: &mut Ui, cx: &mut Cx) {
    ui.label(RichText::new("Contact Lens").font(FontId::new(26.0, theme::heavy())));
    ui.label(RichText::new(tr!("start-tagline")).color(cx.palette.weak));
    ui.add_space(18.0);
    ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), |ui| {
        ui.spacing_mut().button_padding = vec2(12.0, 8.0);
        ui.spacing_mut().item_spacing.y = 7.0;
        let with_icon = |icon: &str, words: String| format!("{icon}   {words}");
        if widgets::primary_button(
            ui,
            with_icon(icons::FOLDER_OPEN, tr!("command-open-project")),
        )
        .clicked()
        {
            cx.send(Request::Dialog(Dialog::OpenProject));
        }
        if ui
            .button(with_icon(icons::FILE, tr!("command-open-file")))
            .clicked()
        {
            cx.send(Request::Dialog(Dialog::OpenFile));
        }
        if ui
            .button(with_icon(icons::PLUS, tr!("command-new")))
            .clicked()
        {
            cx.send(Command::Open(Source::Untitled));
        }
        let back = with_icon(
            icons::ARROW_LEFT,
            tr!("start-back", name = cx.workspace.title()),
        );
        if !cx.workspace.scene().nodes.is_empty()
            && ui.add(egui::Button::new(back).truncate()).clicked()
        {
            cx.send(Request::StartPage(false));
        }
    });
    ui.add_space(4.0);
    widgets::hint(ui, tr!("start-drop-hint"));
}

fn recents(ui: &mut Ui, cx: &mut Cx) {
    let preferences = &cx.workspace.preferences;
    if !preferences.recent.is_empty() {
        ui.add_space(14.0);
        widgets::section(ui, tr!("start-recent"));
    }
    for path in &preferences.recent {
        let name = Source::File(path.clone()).title().to_string();
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 38.0), Sense::click());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &name));
        if response.hovered() {
            ui.painter().rect_filled(rect, 5.0, cx.palette.raised);
        }
        let (upper, lower) = rect
            .shrink2(vec2(8.0, 2.0))
            .split_top_bottom_at_fraction(0.5);
        widgets::clipped_text(ui, upper, name, cx.palette.text);
        widgets::clipped_text(
            ui,
            lower,
            path.parent().unwrap_or(Path::new("")).to_string_lossy(),
            cx.palette.weak,
        );
        response.context_menu(|ui| {
            if ui.button(tr!("start-forget")).clicked() {
                cx.send(preferences.changed(|it| it.recent.retain(|known| known != path)));
                ui.close_menu();
            }
        });
        if response.on_hover_text(path.display().to_string()).clicked() {
            cx.send(Command::Open(Source::File(path.clone())));
        }
    }
}
