//! The names of Creator's `KeyCode`.

/// Keys whose codes follow one another, after the code of the first.
const RUNS: [(u16, &str); 11] = [
    (8, "BACKSPACE TAB"),
    (13, "ENTER"),
    (16, "SHIFT_LEFT CTRL_LEFT ALT_LEFT PAUSE CAPS_LOCK"),
    (27, "ESCAPE"),
    (32, "SPACE PAGE_UP PAGE_DOWN END HOME"),
    (37, "ARROW_LEFT ARROW_UP ARROW_RIGHT ARROW_DOWN"),
    (45, "INSERT DELETE"),
    (107, "NUM_PLUS"),
    (112, "F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12"),
    (186, "SEMICOLON EQUAL COMMA DASH PERIOD SLASH BACK_QUOTE"),
    (219, "BRACKET_LEFT BACKSLASH BRACKET_RIGHT QUOTE"),
];

pub fn name_of_key(code: u16) -> Option<String> {
    // A capital letter or a digit has its ASCII code.
    let character = char::from_u32(code.into())?;
    if character.is_ascii_uppercase() {
        return Some(format!("KEY_{character}"));
    }
    if character.is_ascii_digit() {
        return Some(format!("DIGIT_{character}"));
    }
    let (first, names) = RUNS.iter().rfind(|(first, _)| *first <= code)?;
    let name = names.split(' ').nth(usize::from(code - first))?;
    Some(name.to_owned())
}

/// As in `KeyCode`, or as a browser or a person would write it: `ArrowLeft`, `left`, `a`, `Shift`.
pub fn key_named(name: &str) -> Option<u16> {
    let name = name
        .trim_start_matches("KeyCode.")
        .replace('_', "")
        .to_ascii_uppercase();
    let spellings = [
        format!("KEY{name}"),
        format!("DIGIT{name}"),
        format!("ARROW{name}"),
        format!("{name}LEFT"),
        name,
    ];
    (0..=u16::from(u8::MAX)).find(|&code| {
        name_of_key(code).is_some_and(|known| spellings.contains(&known.replace('_', "")))
    })
}
