//! Numbers and directions, in words.

use std::f64::consts::FRAC_PI_4;

use crate::{geometry::Vec2, message::Message};

/// The nearest of eight directions on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Right,
    UpRight,
    Up,
    UpLeft,
    Left,
    DownLeft,
    Down,
    DownRight,
}

impl Heading {
    const ANTICLOCKWISE: [Self; 8] = [
        Self::Right,
        Self::UpRight,
        Self::Up,
        Self::UpLeft,
        Self::Left,
        Self::DownLeft,
        Self::Down,
        Self::DownRight,
    ];

    pub fn of(direction: Vec2) -> Self {
        let eighths = (direction.to_angle() / FRAC_PI_4).round() as i32;
        Self::ANTICLOCKWISE[eighths.rem_euclid(8) as usize]
    }

    pub fn words(self) -> Message {
        match self {
            Self::Right => msg!("heading-right"),
            Self::UpRight => msg!("heading-up-right"),
            Self::Up => msg!("heading-up"),
            Self::UpLeft => msg!("heading-up-left"),
            Self::Left => msg!("heading-left"),
            Self::DownLeft => msg!("heading-down-left"),
            Self::Down => msg!("heading-down"),
            Self::DownRight => msg!("heading-down-right"),
        }
    }
}

pub fn two_decimals(value: f64) -> String {
    // Adding zero turns -0 into 0.
    format!("{:.2}", (value * 100.0).round() / 100.0 + 0.0)
}

pub fn one_decimal(value: f64) -> String {
    format!("{:.1}", (value * 10.0).round() / 10.0 + 0.0)
}

/// A separation as a depth or, if it is above zero, as a gap.
pub fn depth(separation: f64) -> Message {
    if separation > 0.0 {
        msg!("contact-apart", gap = two_decimals(separation))
    } else {
        msg!("contact-deep", depth = two_decimals(-separation))
    }
}

pub fn verbatim(text: String) -> Message {
    msg!("window-verbatim", text = text)
}
