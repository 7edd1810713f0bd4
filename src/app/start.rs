//! The start page: ways to open something, recent projects, and the gallery under its three
//! questions.

use std::{collections::HashMap, path::Path};

use egui::{
    Align, Button, CentralPanel, Context, CursorIcon, FontId, Frame, Key, Layout, Modifiers, Order,
    Rect, Response, RichText, ScrollArea, Sense, SidePanel, Stroke, StrokeKind, Ui, WidgetInfo,
    WidgetType, text::LayoutJob, vec2,
};

use super::{Cx, attach::attach_to_preview, icons, paint, theme, widgets};
use crate::{
    geometry::Vec2,
    view::{Palette, Thumbnail},
    workspace::{
        Command, Dialog, Request, Source,
        gallery::{self, Exhibit, Section},
    },
};

const SIDE_WIDTH: f32 = 290.0;
const PAGE_MARGIN: i8 = 24;
const RECENT_ROW_HEIGHT: f32 = 38.0;
const LEAST_CARD_WIDTH: f32 = 172.0;
const CARD_GAP: f32 = 12.0;
/// A picture's height for each unit of its width: about 16:9.
const PICTURE_ASPECT: f32 = 0.56;
const CAPTION_HEIGHT: f32 = 44.0;
const CAPTION_MARGIN: f32 = 10.0;
/// Of a picture's width, for the masks of a cocos2d-x lesson.
const SETTINGS_SHARE: f32 = 0.55;
const SETTINGS_TEXT_SIZE: f32 = 11.5;
const SETTINGS_MARGIN: f32 = 3.0;

#[derive(Default)]
pub struct StartPage {
    /// By the exhibit's name. None if it could not be run.
    thumbnails: HashMap<&'static str, Option<Thumbnail>>,
    /// Only one is made in each frame, so that the page is there at once.
    has_made_thumbnail: bool,
}

impl StartPage {
    pub fn show(&mut self, ctx: &Context, cx: &mut Cx) {
        self.has_made_thumbnail = false;
        if take_escape(ctx) || is_asked_for_again(cx) {
            cx.send(Request::StartPage(false));
        }
        let side = SidePanel::left("start side")
            .resizable(false)
            .exact_width(SIDE_WIDTH)
            .frame(
                Frame::new()
                    .fill(cx.palette.panel.into())
                    .inner_margin(PAGE_MARGIN),
            );
        side.show(ctx, |ui| {
            ScrollArea::vertical().show(ui, |ui| side_bar(ui, cx));
        });
        let middle = CentralPanel::default().frame(Frame::new().fill(cx.palette.chrome.into()));
        middle.show(ctx, |ui| {
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| self.gallery(ui, cx));
        });
    }

    fn gallery(&mut self, ui: &mut Ui, cx: &mut Cx) {
        Frame::new().inner_margin(PAGE_MARGIN).show(ui, |ui| {
            for section in Section::ALL {
                self.section(ui, section, cx);
            }
        });
    }

    fn section(&mut self, ui: &mut Ui, section: Section, cx: &mut Cx) {
        let exhibits: Vec<&Exhibit> = gallery::all()
            .iter()
            .filter(|exhibit| exhibit.section == section)
            .collect();
        // As many columns as fit share the width. The last one needs no gap after it.
        let room = ui.available_width() + CARD_GAP;
        let columns = (room / (LEAST_CARD_WIDTH + CARD_GAP)).floor().max(1.0);
        let card_width = (room / columns - CARD_GAP).floor();

        ui.spacing_mut().item_spacing = vec2(CARD_GAP, CARD_GAP);
        ui.heading(section.title().to_string());
        for row in exhibits.chunks(columns as usize) {
            ui.horizontal(|ui| {
                for exhibit in row {
                    self.card(ui, card_width, exhibit, cx);
                }
            });
        }
        ui.add_space(10.0);
    }

    fn card(&mut self, ui: &mut Ui, width: f32, exhibit: &'static Exhibit, cx: &mut Cx) {
        let title = exhibit.title.to_string();
        let size = vec2(width, width * PICTURE_ASPECT + CAPTION_HEIGHT);
        let response = blank_button(ui, size, &title);
        if ui.is_rect_visible(response.rect) {
            self.paint_card(ui, &response, exhibit, cx);
        }
        let response = response
            .on_hover_cursor(CursorIcon::PointingHand)
            .on_hover_ui(|ui| {
                ui.label(exhibit.lesson.to_string());
            });
        if response.clicked() {
            cx.send(Command::Open(Source::Gallery(exhibit)));
        }
    }

    fn paint_card(&mut self, ui: &Ui, card: &Response, exhibit: &'static Exhibit, cx: &Cx) {
        let palette = cx.palette;
        let is_lit = card.hovered() || card.has_focus();
        let edge = Stroke::new(
            1.0,
            if is_lit {
                palette.accent
            } else {
                palette.border
            },
        );
        ui.painter()
            .rect(card.rect, 8.0, palette.panel, edge, StrokeKind::Inside);

        let (top, caption) = card
            .rect
            .split_top_bottom_at_y(card.rect.bottom() - CAPTION_HEIGHT);
        ui.painter()
            .rect_filled(top.shrink(5.0), 5.0, palette.canvas);
        if let Some(thumbnail) = self.thumbnail(ui.ctx(), exhibit, &cx.workspace.home) {
            // It plays while the pointer is on it.
            if card.hovered() {
                thumbnail.advance();
                ui.ctx().request_repaint();
            }
            let picture = paint_settings(ui, top.shrink(6.0), &thumbnail.settings, palette);
            let size = Vec2::new(picture.width().into(), picture.height().into());
            paint::paint(ui.painter(), picture, &thumbnail.draw(size, palette), &[]);
        }
        paint_caption(ui, caption, exhibit.title.to_string(), palette);
    }

    /// None until it has had its turn to be made.
    fn thumbnail(
        &mut self,
        ctx: &Context,
        exhibit: &'static Exhibit,
        home: &Path,
    ) -> Option<&mut Thumbnail> {
        if !self.thumbnails.contains_key(exhibit.name) {
            ctx.request_repaint();
            if self.has_made_thumbnail {
                return None;
            }
            self.has_made_thumbnail = true;
            let thumbnail = exhibit
                .open(home)
                .ok()
                .map(|opened| Thumbnail::new(opened.scene));
            self.thumbnails.insert(exhibit.name, thumbnail);
        }
        self.thumbnails.get_mut(exhibit.name)?.as_mut()
    }
}

/// Whether Esc was pressed, and not to close a menu or a dialog.
fn take_escape(ctx: &Context) -> bool {
    let layers = ctx.memory(|memory| memory.areas().visible_layer_ids());
    if layers.iter().any(|layer| layer.order == Order::Foreground) {
        return false;
    }
    ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape))
}

/// What leads to the page, such as F1, also leads back.
fn is_asked_for_again(cx: &Cx) -> bool {
    let asks_for_page =
        |command: &Command| matches!(command, Command::Request(Request::StartPage(true)));
    cx.commands.iter().any(asks_for_page)
}

/// Gives the room that is left for the picture.
fn paint_settings(ui: &Ui, rect: Rect, settings: &[String], palette: &Palette) -> Rect {
    if settings.is_empty() {
        return rect;
    }
    let (left, right) = rect.split_left_right_at_fraction(SETTINGS_SHARE);
    let font = FontId::proportional(SETTINGS_TEXT_SIZE);
    let text = ui
        .painter()
        .layout_no_wrap(settings.join("\n"), font, palette.text.into());
    let corner = left.left_center() + vec2(SETTINGS_MARGIN, -text.size().y / 2.0);
    ui.painter_at(rect)
        .galley(corner, text, palette.text.into());
    right
}

/// Room that can be clicked, for the caller to paint. The label is for screen readers and tests.
fn blank_button(ui: &mut Ui, size: egui::Vec2, label: &str) -> Response {
    let (_, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, label));
    response
}

fn paint_caption(ui: &Ui, rect: Rect, title: String, palette: &Palette) {
    let wrap_width = rect.width() - 2.0 * CAPTION_MARGIN;
    let font = FontId::proportional(13.0);
    let mut job = LayoutJob::simple(title, font, palette.text.into(), wrap_width);
    job.wrap.max_rows = 2;
    let text = ui.fonts(|fonts| fonts.layout_job(job));
    let corner = rect.left_center() + vec2(CAPTION_MARGIN, -text.size().y / 2.0 - 2.0);
    ui.painter().galley(corner, text, palette.text.into());
}

fn side_bar(ui: &mut Ui, cx: &mut Cx) {
    ui.label(RichText::new("Contact Lens").font(FontId::new(26.0, theme::heavy())));
    ui.label(RichText::new(tr!("start-tagline")).color(cx.palette.weak));
    ui.add_space(18.0);
    ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
        open_buttons(ui, cx);
    });
    ui.add_space(4.0);
    widgets::hint(
        ui,
        if cfg!(windows) {
            tr!("start-drop-folder-hint")
        } else {
            tr!("start-drop-hint")
        },
    );

    let recent = &cx.workspace.preferences.recent;
    if !recent.is_empty() {
        ui.add_space(14.0);
        widgets::section(ui, tr!("start-recent"));
    }
    for path in recent {
        recent_row(ui, path, cx);
    }
}

fn open_buttons(ui: &mut Ui, cx: &mut Cx) {
    ui.spacing_mut().button_padding = vec2(12.0, 8.0);
    ui.spacing_mut().item_spacing.y = 7.0;
    let with_icon = |icon: &str, words: String| format!("{icon}   {words}");

    let open_project = with_icon(icons::FOLDER_OPEN, tr!("start-open-project"));
    if widgets::primary_button(ui, open_project).clicked() {
        cx.send(Request::Dialog(Dialog::OpenProject));
    }
    let attach = ui.button(with_icon(icons::BROADCAST, tr!("attach-command")));
    if attach.on_hover_text(tr!("attach-command-tip")).clicked() {
        cx.send(attach_to_preview(cx.workspace));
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
    let has_scene_to_go_back_to =
        !cx.workspace.scene().nodes.is_empty() || cx.workspace.run.is_replay();
    if has_scene_to_go_back_to {
        let back = with_icon(
            icons::ARROW_LEFT,
            tr!("start-back", name = cx.workspace.title()),
        );
        if ui.add(Button::new(back).truncate()).clicked() {
            cx.send(Request::StartPage(false));
        }
    }
}

/// Its name, over its folder.
fn recent_row(ui: &mut Ui, path: &Path, cx: &mut Cx) {
    let source = Source::File(path.to_owned());
    let name = source.title().to_string();
    let response = blank_button(ui, vec2(ui.available_width(), RECENT_ROW_HEIGHT), &name);
    if response.hovered() {
        ui.painter()
            .rect_filled(response.rect, 5.0, cx.palette.raised);
    }
    let (upper, lower) = response
        .rect
        .shrink2(vec2(8.0, 2.0))
        .split_top_bottom_at_fraction(0.5);
    let folder = path.parent().unwrap_or(Path::new(""));
    widgets::clipped_text(ui, upper, name, cx.palette.text);
    widgets::clipped_text(ui, lower, folder.to_string_lossy(), cx.palette.weak);

    response.context_menu(|ui| {
        if ui.button(tr!("start-forget")).clicked() {
            let current = &cx.workspace.preferences;
            cx.send(current.changed(|changed| changed.recent.retain(|recent| recent != path)));
            ui.close_menu();
        }
    });
    if response.on_hover_text(path.display().to_string()).clicked() {
        cx.send(Command::Open(source));
    }
}
