//! Every colour of the product, for the dark theme and the light one.

use crate::{
    diagnose::findings::Severity, diagnose::pairs::Wish, rules::Group, script::reading::Highlight,
};

/// sRGB with straight alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const WHITE: Self = Self::hex(0xffffff);

    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue, u8::MAX])
    }

    /// This colour with a share of its opacity.
    pub fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (f32::from(alpha) * opacity) as u8])
    }

    /// This colour, moved a share of the way to another.
    pub fn towards(self, other: Self, share: f32) -> Self {
        let mix = |from: u8, to: u8| {
            (f32::from(from) * (1.0 - share) + f32::from(to) * share).round() as u8
        };
        Self(std::array::from_fn(|channel| {
            mix(self.0[channel], other.0[channel])
        }))
    }
}

#[derive(Debug, PartialEq)]
pub struct Palette {
    pub is_dark: bool,
    /// Behind the scene, and inside text fields.
    pub canvas: Color,
    /// The bars, and the gaps between panels.
    pub chrome: Color,
    pub panel: Color,
    /// Buttons and cards.
    pub raised: Color,
    pub border: Color,
    pub text: Color,
    pub weak: Color,
    pub accent: Color,
    /// Outlines what is selected, whatever its group.
    pub selection: Color,
    /// A gate that passes, or an action that was applied.
    pub good: Color,
    /// Also an action that came too late or had no effect.
    pub warning: Color,
    /// Also a gate that fails, or an action that was refused.
    pub error: Color,
    /// Also an action that was deferred.
    pub note: Color,
    pub contact: Color,
    pub joint: Color,
    pub probe: Color,
    hues: [u32; 12],
    code: CodeColors,
}

#[derive(Debug, PartialEq)]
struct CodeColors {
    keyword: u32,
    string: u32,
    number: u32,
    function: u32,
    type_name: u32,
}

impl Palette {
    pub const DARK: Self = Self {
        is_dark: true,
        canvas: Color::hex(0x12151b),
        chrome: Color::hex(0x15181e),
        panel: Color::hex(0x1d2129),
        raised: Color::hex(0x2a2f3a),
        border: Color::hex(0x323845),
        text: Color::hex(0xdfe3ea),
        weak: Color::hex(0x929bab),
        accent: Color::hex(0x5c9dff),
        selection: Color::hex(0xffffff),
        good: Color::hex(0x52c98f),
        warning: Color::hex(0xf2b84b),
        error: Color::hex(0xf7727a),
        note: Color::hex(0x74b6f7),
        contact: Color::hex(0xff6b6b),
        joint: Color::hex(0xc9d1e0),
        probe: Color::hex(0xffdc5e),
        hues: [
            0x7fa9dd, 0x4fd6a5, 0xff9d5c, 0xc792ff, 0xf2d65c, 0xff7fb0, 0x55d4f0, 0xa9dc5a,
            0xf0766b, 0x8f92ff, 0xd2ae86, 0xe98bea,
        ],
        code: CodeColors {
            keyword: 0xc99cf5,
            string: 0x9ad18b,
            number: 0xf0a66e,
            function: 0x7db4ff,
            type_name: 0x5fd0d0,
        },
    };

    pub const LIGHT: Self = Self {
        is_dark: false,
        canvas: Color::hex(0xffffff),
        chrome: Color::hex(0xe9ecf1),
        panel: Color::hex(0xf7f8fa),
        raised: Color::hex(0xe3e7ee),
        border: Color::hex(0xd0d6df),
        text: Color::hex(0x1b2029),
        weak: Color::hex(0x5a6475),
        accent: Color::hex(0x2266d9),
        selection: Color::hex(0x10141c),
        good: Color::hex(0x14804d),
        warning: Color::hex(0xa36200),
        error: Color::hex(0xc92f3b),
        note: Color::hex(0x1f6fc0),
        contact: Color::hex(0xdd2c3a),
        joint: Color::hex(0x48536a),
        probe: Color::hex(0xb07400),
        hues: [
            0x3f6fae, 0x0b9468, 0xd9650f, 0x8848d6, 0xa08400, 0xd23a7b, 0x0b8cad, 0x5c8f0c,
            0xc73e32, 0x4d51d6, 0x8f6638, 0xad3cb0,
        ],
        code: CodeColors {
            keyword: 0x8332c4,
            string: 0x25722c,
            number: 0xad4e00,
            function: 0x1c5cc4,
            type_name: 0x06707a,
        },
    };

    /// The colour of a row of the matrix, or of a category bit. Twelve hues repeat, paler and then
    /// deeper.
    pub fn row(&self, row: usize) -> Color {
        let hue = Color::hex(self.hues[row % self.hues.len()]);
        match row / self.hues.len() {
            0 => hue,
            1 => hue.towards(self.text, 0.5),
            _ => hue.towards(self.canvas, 0.3),
        }
    }

    /// A value that is no single group is grey.
    pub fn group(&self, group: Group) -> Color {
        match group.row() {
            Some(row) => self.row(row),
            None => self.weak,
        }
    }

    /// A cocos2d-x category goes by its lowest bit.
    pub fn category(&self, bits: u32) -> Color {
        if bits == 0 {
            self.weak
        } else {
            self.row(bits.trailing_zeros() as usize)
        }
    }

    /// None is plain code.
    pub fn code(&self, highlight: Option<Highlight>) -> Color {
        match highlight {
            None => self.text,
            Some(Highlight::Comment) => self.weak,
            Some(Highlight::Keyword) => Color::hex(self.code.keyword),
            Some(Highlight::String) => Color::hex(self.code.string),
            Some(Highlight::Number) => Color::hex(self.code.number),
            Some(Highlight::Function) => Color::hex(self.code.function),
            Some(Highlight::Type) => Color::hex(self.code.type_name),
        }
    }

    /// Of what a pair does.
    pub fn outcome(&self, outcome: Wish) -> Color {
        match outcome {
            Wish::BOTH => self.good,
            Wish::PUSH => self.note,
            Wish::CALLBACK => self.warning,
            Wish::NEITHER => self.weak,
        }
    }

    pub fn severity(&self, severity: Severity) -> Color {
        match severity {
            Severity::Error => self.error,
            Severity::Warning => self.warning,
            Severity::Note => self.note,
        }
    }
}
