//! The system's own fonts: its interface font, a heavier one for headings, and one for Chinese.

use std::sync::Arc;

use egui::{Color32, FontData, FontDefinitions, FontFamily, FontId, epaint::Fonts};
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

/// How far below the middle of a row the baseline goes, as a share of the font's size. That is half
/// the height of a capital, and about the middle of a Chinese character.
const BASELINE: f32 = 0.36;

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
    let data = database.with_face_data(face, |bytes, index| FontData {
        index,
        // Fonts last as long as the window does, and egui would copy any that it owns.
        ..FontData::from_static(Box::leak(Box::<[u8]>::from(bytes)))
    })?;
    Some(on_common_baseline(data))
}

/// egui centres each font's own line in the row. Fonts leave different room above and below their
/// letters, so Latin and Chinese would stand on different baselines.
fn on_common_baseline(mut data: FontData) -> FontData {
    // The baseline moves in proportion to the factor, by an amount that depends on the font.
    data.tweak.baseline_offset_factor = 1.0;
    let shifted = baseline_of(&data);
    data.tweak.baseline_offset_factor = 0.0;
    if let Some(own) = baseline_of(&data)
        && let Some(shifted) = shifted
        && shifted > own
    {
        data.tweak.baseline_offset_factor = (BASELINE - own) / (shifted - own);
    }
    data
}

/// Where egui would put it, in the terms of [`BASELINE`]. None if the font has no space.
fn baseline_of(data: &FontData) -> Option<f32> {
    const NAME: &str = "measured";
    /// Large, so that rounding does not matter.
    const SIZE: f32 = 100.0;
    const ATLAS_SIDE: usize = 1024;
    let mut definitions = FontDefinitions::empty();
    definitions
        .font_data
        .insert(NAME.to_owned(), Arc::new(data.clone()));
    definitions
        .families
        .insert(FontFamily::Proportional, vec![NAME.to_owned()]);
    let fonts = Fonts::new(1.0, ATLAS_SIDE, definitions);
    let galley = fonts.layout_no_wrap(" ".to_owned(), FontId::proportional(SIZE), Color32::WHITE);
    let glyph = galley.rows.first()?.glyphs.first()?;
    Some((glyph.font_impl_ascent - glyph.font_impl_height / 2.0) / SIZE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fonts_of_any_metrics_end_up_on_one_baseline() {
        let mut furthest_off: f32 = 0.0;
        for data in theme::built_in_fonts().font_data.into_values() {
            let own = baseline_of(&data).unwrap();
            furthest_off = furthest_off.max((own - BASELINE).abs());
            let moved = baseline_of(&on_common_baseline(FontData::clone(&data))).unwrap();
            assert!((moved - BASELINE).abs() < 0.002, "{own} became {moved}");
        }
        assert!(furthest_off > 0.03, "no font was put to the test");
    }
}
