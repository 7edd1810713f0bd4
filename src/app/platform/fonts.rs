//! The system's own fonts: its interface font, a heavier one for headings, and one for Chinese.

use std::sync::Arc;

use egui::{FontData, FontDefinitions, FontFamily};
use fontdb::{Database, Family, Query, Weight};

use crate::app::theme;

const INTERFACE: &[&str] = &[
    "Segoe UI",
    "Helvetica Neue",
    "Inter",
    "Noto Sans",
    "Roboto",
    "Open Sans",
    "Liberation Sans",
    "Nimbus Sans",
];
const CHINESE: &[&str] = &[
    "Microsoft YaHei UI",
    "Microsoft YaHei",
    "Hiragino Sans GB",
    "PingFang SC",
    "Heiti SC",
    "Noto Sans CJK SC",
    "Noto Sans SC",
    "Source Han Sans SC",
    "WenQuanYi Micro Hei",
    "WenQuanYi Zen Hei",
    "Droid Sans Fallback",
    "SimHei",
    "SimSun",
    "Arial Unicode MS",
];
/// For arrows, ticks and other signs that the fonts above may lack.
const SIGNS: &[&str] = &["Segoe UI Symbol", "Apple Symbols", "DejaVu Sans"];

/// egui's fonts with the system's added, and whether any of them has Chinese.
pub fn of_system() -> (FontDefinitions, bool) {
    let mut database = Database::new();
    database.load_system_fonts();
    let mut fonts = theme::built_in_fonts();
    let mut load = |name: &str, families: &[&str], weight: Weight| {
        let families: Vec<_> = families.iter().map(|name| Family::Name(name)).collect();
        let face = database.query(&Query {
            families: &families,
            weight,
            ..Query::default()
        })?;
        let mut data = database.with_face_data(face, |bytes, index| FontData {
            index,
            ..FontData::from_owned(bytes.into())
        })?;
        // Helvetica's look-alike leaves no room above its capitals, so it would sit high in every
        // button.
        if database
            .face(face)?
            .post_script_name
            .starts_with("NimbusSans")
        {
            data.tweak.y_offset_factor = 0.15;
        }
        fonts.font_data.insert(name.to_owned(), Arc::new(data));
        Some(name.to_owned())
    };
    let (regular, heavy) = (
        load("regular", INTERFACE, Weight::NORMAL),
        load("heavy", INTERFACE, Weight::SEMIBOLD),
    );
    let (chinese, signs) = (
        load("chinese", CHINESE, Weight::NORMAL),
        load("signs", SIGNS, Weight::NORMAL),
    );
    for (family, first) in [
        (FontFamily::Proportional, regular),
        (theme::heavy(), heavy),
        (FontFamily::Monospace, None),
    ] {
        let names = fonts.families.entry(family).or_default();
        names.splice(0..0, first);
        names.extend([chinese.clone(), signs.clone()].into_iter().flatten());
    }
    (fonts, chinese.is_some())
}
