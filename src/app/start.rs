//! The start page.

#[derive(Default)]
pub struct Page {}

impl Page {
    pub fn show(&mut self, _ctx: &egui::Context, _cx: &mut super::Cx) {}
}
