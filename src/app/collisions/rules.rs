//! The rule sets, and where each differs.

use egui::{ScrollArea, Ui};

use crate::{
    app::{Cx, widgets},
    message::Message,
    rules::RuleSet,
    workspace::Command,
};

fn account(rules: RuleSet) -> Message {
    match rules {
        RuleSet::Creator => msg!("account-creator"),
        RuleSet::CreatorBuiltin => msg!("account-creator-builtin"),
        RuleSet::CreatorDocumented => msg!("account-creator-documented"),
        RuleSet::Cocos2dx => msg!("account-cocos2dx"),
        RuleSet::Cocos2dx34 => msg!("account-cocos2dx-34"),
        RuleSet::Cocos2dxDocumented => msg!("account-cocos2dx-documented"),
    }
}

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for rules in RuleSet::ALL {
            let is_in_use = cx.workspace.scene().rules == rules;
            widgets::callout(ui, if is_in_use { cx.palette.accent } else { cx.palette.weak.faded(0.5) }, |ui| {
                if ui
                    .radio(is_in_use, widgets::strong(rules.title().to_string()))
                    .on_hover_text(format!("--rules {}", rules.name()))
                    .clicked()
                {
                    cx.send(Command::Rules(rules));
                }
                widgets::hint(ui, account(rules).to_string());
            });
        }
    });
}
