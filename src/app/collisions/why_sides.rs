//! The two things that Why is asked about. They follow the selection, or are picked from a list.

use egui::{Button, Key, RichText, ScrollArea, Ui};

use super::spawning::tweak_menu;
use crate::{
    app::{Cx, icons, widgets},
    diagnose::pairs::Tweak,
    message::Message,
    view::{
        self,
        groups::{why_candidate_label, why_candidates},
    },
    workspace::{Command, Item, Panel},
};

const LIST_HEIGHT: f32 = 260.0;

#[derive(Default)]
pub struct SidePickers {
    sides: [PickedSide; 2],
    /// The selection that the sides were last taken from, and the title of its scene.
    followed_selection: Vec<Item>,
    scene_title: Option<Message>,
    search: String,
}

#[derive(Default)]
struct PickedSide {
    item: Option<Item>,
    tweak: Tweak,
}

impl PickedSide {
    fn of(item: &Item) -> Self {
        Self {
            item: Some(item.clone()),
            tweak: Tweak::default(),
        }
    }

    fn is(&self, item: &Item) -> bool {
        self.item.as_ref() == Some(item)
    }
}

impl SidePickers {
    pub fn items(&self) -> [Option<Item>; 2] {
        self.sides.each_ref().map(|side| side.item.clone())
    }

    /// None until both are picked.
    pub fn both(&self) -> Option<[(Item, Tweak); 2]> {
        let [a, b] = &self.sides;
        Some([(a.item.clone()?, a.tweak), (b.item.clone()?, b.tweak)])
    }

    pub fn follow_selection(&mut self, cx: &mut Cx) {
        let workspace = cx.workspace;
        let scene_title = Some(workspace.title());
        if self.scene_title != scene_title {
            self.scene_title = scene_title;
            self.sides = Default::default();
        }
        if self.followed_selection == workspace.selection {
            return;
        }
        self.followed_selection.clone_from(&workspace.selection);
        let can_collide = |item: &&Item| !matches!(item, Item::Group(_) | Item::Probe(_));
        let picked: Vec<&Item> = workspace.selection.iter().filter(can_collide).collect();
        let [first, second] = &self.sides;
        match picked[..] {
            [.., a, b] if !first.is(a) || !second.is(b) => {
                self.sides = [PickedSide::of(a), PickedSide::of(b)];
            }
            [one] if !first.is(one) && !second.is(one) => self.replace_older(one),
            _ => return,
        }
        // Picking two kinds is asking about them.
        let is_kind = |side: &PickedSide| matches!(side.item, Some(Item::Kind(_)));
        if self.sides.iter().all(is_kind) {
            cx.send(Command::Show(Panel::Why));
        }
    }

    /// The older side is the first. An empty one is filled before any is replaced.
    fn replace_older(&mut self, item: &Item) {
        let [first, second] = &mut self.sides;
        if second.item.is_some() {
            *first = std::mem::take(second);
        }
        if first.item.is_none() {
            *first = PickedSide::of(item);
        } else {
            *second = PickedSide::of(item);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        const TWEAK_BUTTONS_WIDTH: f32 = 60.0;
        ui.spacing_mut().item_spacing.x = 3.0;
        let width = (ui.available_width() - TWEAK_BUTTONS_WIDTH) / 2.0;
        for (index, tweak_id) in ["why a", "why b"].into_iter().enumerate() {
            self.picker(ui, index, width, cx);
            tweak_menu(ui, tweak_id, &mut self.sides[index].tweak, cx);
        }
    }

    fn picker(&mut self, ui: &mut Ui, index: usize, width: f32, cx: &mut Cx) {
        let side = &mut self.sides[index];
        let title = match &side.item {
            Some(item) => {
                let color = view::item_color(cx.workspace, item, cx.palette);
                RichText::new(view::item_name(cx.workspace, item))
                    .color(color.towards(cx.palette.text, 0.4))
            }
            None => RichText::new(tr!("why-pick")).color(cx.palette.weak),
        };
        let button = ui
            .add_sized([width, 23.0], Button::new(title).truncate())
            .on_hover_text(tr!("why-pick-tip"));
        widgets::name_with(&button, || tr!("why-side", number = index + 1));
        if button.hovered()
            && let Some(item) = &side.item
        {
            cx.hover(item.clone());
        }
        let picked = widgets::flyout(&button, |ui| candidate_list(ui, &mut self.search, cx));
        if let Some(item) = picked.flatten() {
            side.item = Some(item);
            self.search.clear();
            widgets::close_flyout(&button);
        }
    }
}

/// Gives what is clicked or, at Enter, the first that is found.
fn candidate_list(ui: &mut Ui, search: &mut String, cx: &Cx) -> Option<Item> {
    ui.set_width(230.0);
    let field = widgets::search_field(ui, search, tr!("why-search"));
    let has_pressed_enter = ui.input(|input| input.key_pressed(Key::Enter));
    if !has_pressed_enter && ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    let candidates = why_candidates(cx.workspace, search);
    if has_pressed_enter && field.lost_focus() {
        return candidates.into_iter().next();
    }
    let mut clicked = None;
    let list = ScrollArea::vertical()
        .auto_shrink([false, true])
        .max_height(LIST_HEIGHT)
        .min_scrolled_height(LIST_HEIGHT);
    list.show(ui, |ui| {
        for item in candidates {
            let icon = match item {
                Item::Node(_) => icons::SQUARE,
                _ => icons::CUBE,
            };
            let label = format!("{icon} {}", why_candidate_label(cx.workspace, &item));
            if ui.selectable_label(false, label).clicked() {
                clicked = Some(item);
            }
        }
    });
    clicked
}
