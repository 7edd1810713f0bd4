//! What was played, as a file that people can also write by hand. See docs/playing.md.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{
    Button, DatedInput, Input,
    key_names::{key_named, name_of_key},
};
use crate::{
    creator::{JsonFault, Project},
    geometry::Vec2,
    message::Message,
    scene::{file_stem, limits, read_text},
};

const VERSION: u32 = 1;
/// Parts of serde's messages, and what a designer would call them.
const PLAIN_WORDS: [(&str, &str); 5] = [
    ("u32", "a whole number"),
    ("a sequence of 2 f64 values", "a point, as [x, y]"),
    ("type: map", "type: an object in { }"),
    ("type: sequence", "type: a list in [ ]"),
    ("f64", "a number"),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct InputFile {
    /// The project's scene in which it begins. Without one it fits any.
    pub scene: Option<String>,
    /// In the order of their frames.
    pub inputs: Vec<DatedInput>,
    /// The frame that a replay runs to, if that is after the last input.
    pub until: Option<u32>,
}

#[derive(Deserialize)]
struct Header {
    version: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(rename = "version")]
    _version: Option<u32>,
    scene: Option<String>,
    until: Option<u32>,
    inputs: Vec<CheckedLine>,
}

#[derive(Deserialize)]
#[serde(try_from = "Line")]
struct CheckedLine(DatedInput);

/// It has `frame`, one field that says what is done, and perhaps `button` or `by`.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Line {
    frame: u32,
    key_down: Option<Key>,
    key_up: Option<Key>,
    pointer_down: Option<Vec2>,
    pointer_move: Option<Vec2>,
    pointer_up: Option<Vec2>,
    button: Option<OtherButton>,
    wheel: Option<Vec2>,
    by: Option<Vec2>,
    text: Option<String>,
    press: Option<String>,
    load_scene: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(
    untagged,
    expecting = "expected one key's name, such as \"SPACE\", or its code"
)]
enum Key {
    Code(u16),
    Name(String),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum OtherButton {
    Middle,
    Right,
}

impl Key {
    fn of(code: u16) -> Self {
        name_of_key(code).map_or(Self::Code(code), Self::Name)
    }

    fn code(self) -> Result<u16, String> {
        match self {
            Self::Code(code) => Ok(code),
            Self::Name(name) => key_named(&name).ok_or(format!(
                "no key is called `{name}`. Use a name in KeyCode, such as KEY_A, SPACE or ARROW_LEFT"
            )),
        }
    }
}

impl TryFrom<Line> for CheckedLine {
    type Error = String;

    fn try_from(line: Line) -> Result<Self, String> {
        if line.frame == 0 {
            return Err("the first frame that takes input is 1".to_owned());
        }
        let points = [
            line.pointer_down,
            line.pointer_move,
            line.pointer_up,
            line.wheel,
            line.by,
        ];
        for point in points.into_iter().flatten() {
            if point.abs().max_element() > limits::MAGNITUDE {
                return Err(format!("a coordinate is beyond {:e}", limits::MAGNITUDE));
            }
        }
        if line.wheel.is_some() != line.by.is_some() {
            return Err("`wheel` and `by` go together".to_owned());
        }
        let button = match line.button {
            None => Button::Left,
            Some(OtherButton::Middle) => Button::Middle,
            Some(OtherButton::Right) => Button::Right,
        };
        let given = [
            line.key_down
                .map(Key::code)
                .transpose()?
                .map(Input::KeyDown),
            line.key_up.map(Key::code).transpose()?.map(Input::KeyUp),
            line.pointer_down.map(|at| Input::PointerDown(at, button)),
            line.pointer_move.map(Input::PointerMove),
            line.pointer_up.map(|at| Input::PointerUp(at, button)),
            line.wheel.zip(line.by).map(|(at, by)| Input::Wheel(at, by)),
            line.text.map(Input::Text),
            line.press.map(Input::Press),
            line.load_scene.map(Input::LoadScene),
        ];
        let mut given = given.into_iter().flatten();
        match (given.next(), given.next()) {
            (Some(input), None) => Ok(Self(DatedInput {
                frame: line.frame,
                input,
            })),
            _ => Err(
                "an input needs exactly one of `keyDown`, `keyUp`, `pointerDown`, \
                `pointerMove`, `pointerUp`, `wheel`, `text`, `press` and `loadScene`"
                    .to_owned(),
            ),
        }
    }
}

impl Line {
    fn of(dated: &DatedInput) -> Self {
        let mut line = Self {
            frame: dated.frame,
            ..Self::default()
        };
        if let Input::PointerDown(_, button) | Input::PointerUp(_, button) = dated.input {
            line.button = match button {
                Button::Left => None,
                Button::Middle => Some(OtherButton::Middle),
                Button::Right => Some(OtherButton::Right),
            };
        }
        match dated.input.clone() {
            Input::KeyDown(code) => line.key_down = Some(Key::of(code)),
            Input::KeyUp(code) => line.key_up = Some(Key::of(code)),
            Input::PointerDown(at, _) => line.pointer_down = Some(at),
            Input::PointerMove(at) => line.pointer_move = Some(at),
            Input::PointerUp(at, _) => line.pointer_up = Some(at),
            Input::Wheel(at, by) => {
                line.wheel = Some(at);
                line.by = Some(by);
            }
            Input::Text(text) => line.text = Some(text),
            Input::Press(node) => line.press = Some(node),
            Input::LoadScene(scene) => line.load_scene = Some(scene),
        }
        line
    }

    /// With only the fields that it has.
    fn to_json(&self) -> String {
        let mut json = json!(self);
        if let Some(fields) = json.as_object_mut() {
            fields.retain(|_, value| !value.is_null());
        }
        json.to_string()
    }
}

fn explain(error: &serde_json::Error, text: &str, file: &str) -> Message {
    if !error.is_data() {
        return msg!("input-not-json", file = file, cause = error.to_string());
    }
    let fault = JsonFault::of(error, text);
    let mut cause = fault.cause.clone();
    for (term, plain) in PLAIN_WORDS {
        cause = cause.replace(term, plain);
    }
    fault.placed(file, msg!("window-verbatim", text = cause))
}

impl InputFile {
    pub const EXTENSION: &str = "json";

    pub fn read(path: &Path, project: Option<&Project>) -> Result<Self, Message> {
        let file = path.display().to_string();
        let text = read_text(path, &file)?;
        // A newer file may have anything in it, so its version is looked at first.
        if let Ok(Header {
            version: Some(version),
        }) = serde_json::from_str(&text)
            && version > VERSION
        {
            return Err(msg!("input-too-new", file = file, version = version));
        }
        if text.trim_start().starts_with('[') {
            return Err(msg!("input-bare-list", file = file));
        }
        let written: Written =
            serde_json::from_str(&text).map_err(|error| explain(&error, &text, &file))?;
        let mut inputs: Vec<_> = written.inputs.into_iter().map(|line| line.0).collect();
        inputs.sort_by_key(|dated| dated.frame);
        let mut scene = written.scene;
        // People may give just the scene's name.
        if let Some(project) = project
            && let Some(name) = &mut scene
            && !project.prefabs().contains(name)
        {
            let Some(scene_file) = project.scene_file(name) else {
                let known: Vec<_> = project
                    .scenes()
                    .iter()
                    .map(|file| file_stem(file))
                    .collect();
                let why = msg!("input-no-scene", name = &*name, known = known.join(", "));
                return Err(msg!("file-at", place = file, cause = why));
            };
            name.clone_from(scene_file);
        }
        Ok(Self {
            scene,
            inputs,
            until: written.until,
        })
    }

    /// One input on each line.
    pub fn to_text(&self) -> String {
        let mut lines = Vec::new();
        for dated in &self.inputs {
            lines.push(format!("    {}", Line::of(dated).to_json()));
        }
        let scene = json!(self.scene);
        let until = match self.until {
            Some(frame) => format!("  \"until\": {frame},\n"),
            None => String::new(),
        };
        let inputs = lines.join(",\n");
        format!(
            "{{\n  \"version\": {VERSION},\n  \"scene\": {scene},\n{until}  \"inputs\": [\n{inputs}\n  ]\n}}\n"
        )
    }

    /// The frame that a replay runs to.
    pub fn end(&self) -> u32 {
        self.last_frame().max(self.until.unwrap_or(0))
    }

    pub fn last_frame(&self) -> u32 {
        self.inputs.last().map_or(0, |dated| dated.frame)
    }
}
