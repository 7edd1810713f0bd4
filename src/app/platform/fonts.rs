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

pub struct SystemFonts {
    /// egui's fonts, with the system's added.
    pub definitions: FontDefinitions,
    pub has_chinese: bool,
}

pub fn of_system() -> SystemFonts {
    let mut database = Database::new();
    database.load_system_fonts();
    let mut definitions = theme::built_in_fonts();
    let mut add = |name: &str, families: &[&str], weight: Weight| {
        let data = first_installed(&database, families, weight)?;
        definitions
            .font_data
            .insert(name.to_owned(), Arc::new(data));
        Some(name.to_owned())
    };
    let regular = add("regular", INTERFACE, Weight::NORMAL);
    let heavy = add("heavy", INTERFACE, Weight::SEMIBOLD);
    let chinese = add("chinese", CHINESE, Weight::NORMAL);
    let signs = add("signs", SIGNS, Weight::NORMAL);

    // egui takes each character from the first font of a family that has it.
    for (family, preferred) in [
        (FontFamily::Proportional, regular),
        (theme::heavy(), heavy),
        (FontFamily::Monospace, None),
    ] {
        let names = definitions.families.entry(family).or_default();
        if let Some(preferred) = preferred {
            names.insert(0, preferred);
        }
        names.extend(chinese.clone());
        names.extend(signs.clone());
    }
    SystemFonts {
        definitions,
        has_chinese: chinese.is_some(),
    }
}

fn first_installed(database: &Database, families: &[&str], weight: Weight) -> Option<FontData> {
    let families: Vec<Family> = families.iter().map(|name| Family::Name(name)).collect();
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
    Some(data)
}
