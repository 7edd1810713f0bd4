//! What scripts say, in words and colours.

use super::{Color, Palette};
use crate::simulation::Remark;

/// On one line.
pub fn remark_words(remark: &Remark, palette: &Palette) -> (String, Color) {
    let (text, color) = match remark {
        Remark::Log(text) => (text.clone(), palette.text),
        Remark::Warning(text) => (text.clone(), palette.warning),
        Remark::Complaint(text) | Remark::Exception(text) => (text.clone(), palette.error),
        Remark::Stopped(why) => (why.to_string(), palette.error),
        Remark::Handler { name, .. } => (format!("{}()", if name.is_empty() { "=> " } else { name }), palette.text),
        Remark::Finding { detail, .. } => (detail.clone(), palette.weak),
    };
    (text.replace(['\n', '\r', '\t'], " "), color)
}
