//! What scripts add to a frame's log, kept to a length and a number that the log can bear.

use rquickjs::Result;

use crate::{
    frame::Remark,
    script::running::{bridge::Bridge, site::ScriptSite},
};

const LONGEST_TEXT_BYTES: usize = 10_000;
/// What a line of the console counts for in a script's budget, besides a step for each byte.
const STEPS_PER_LOG: u64 = 1_000;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Observation {
    rule: String,
    detail: String,
    site: ScriptSite,
}

impl Bridge<'_, '_> {
    /// Evidence for a finding. Each is given once. Nowhere stands for the line that is running.
    pub fn observe(&self, rule: String, detail: String, mut site: ScriptSite) {
        if site == ScriptSite::NOWHERE {
            site = self.caller_site();
        }
        let detail = shortened(detail);
        let observation = Observation {
            rule: rule.clone(),
            detail: detail.clone(),
            site,
        };
        let is_new = self
            .shared
            .sandbox
            .borrow_mut()
            .observed
            .insert(observation);
        if is_new {
            let rule = rule.into();
            self.remark(Remark::Finding { rule, detail }, site);
        }
    }

    pub fn log(&self, level: &str, text: String) -> Result<()> {
        let text = shortened(text);
        self.charge(STEPS_PER_LOG + text.len() as u64)?;
        let remark = match level {
            "warn" => Remark::Warning(text),
            "error" => Remark::Complaint(text),
            _ => Remark::Log(text),
        };
        self.remark(remark, self.caller_site());
        Ok(())
    }

    pub(super) fn report_exception(&self, text: String, site: ScriptSite) {
        self.remark(Remark::Exception(shortened(text)), site);
    }
}

fn shortened(mut text: String) -> String {
    if text.len() > LONGEST_TEXT_BYTES {
        text.truncate(text.floor_char_boundary(LONGEST_TEXT_BYTES));
        text.push('…');
    }
    text
}
