//! miniquad's keys as egui's.

use egui::Key;
use macroquad::input::KeyCode;

pub fn egui_key(code: KeyCode) -> Option<Key> {
    Some(match code {
        KeyCode::KpEnter => Key::Enter,
        KeyCode::KpAdd => Key::Plus,
        KeyCode::KpSubtract => Key::Minus,
        KeyCode::KpDivide => Key::Slash,
        KeyCode::KpDecimal => Key::Period,
        KeyCode::Equal | KeyCode::KpEqual => Key::Equals,
        KeyCode::Apostrophe => Key::Quote,
        KeyCode::GraveAccent => Key::Backtick,
        KeyCode::LeftBracket => Key::OpenBracket,
        KeyCode::RightBracket => Key::CloseBracket,
        // The two libraries name the rest alike, but for the prefix of a digit.
        _ => {
            let name = format!("{code:?}");
            Key::from_name(name.trim_start_matches("Key").trim_start_matches("Kp"))?
        }
    })
}

#[test]
fn keys_of_every_kind_are_known() {
    let codes = [
        KeyCode::A,
        KeyCode::Key7,
        KeyCode::Kp7,
        KeyCode::F5,
        KeyCode::Slash,
        KeyCode::Left,
        KeyCode::Space,
    ];
    let keys = [
        Key::A,
        Key::Num7,
        Key::Num7,
        Key::F5,
        Key::Slash,
        Key::ArrowLeft,
        Key::Space,
    ];
    assert_eq!(codes.map(egui_key), keys.map(Some));
    assert_eq!(egui_key(KeyCode::LeftShift), None);
}
