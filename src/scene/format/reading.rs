//! Text into a scene, with every error placed by line and column.

use std::{collections::BTreeMap, marker::PhantomData};

use ron::{
    error::{Position, SpannedError},
    extensions::Extensions,
};
use serde::{Deserialize, de::DeserializeOwned};

use super::{
    VERSION,
    dialect::{Context, ReadPass},
    names::{GroupEntry, Names, matrix_of},
    syntax::explain,
};
use crate::{
    message::Message,
    rules::RuleSet,
    scene::{
        Scene,
        check::Step,
        disk::{merge_conflict, placed},
        limits,
    },
};

/// Read alone, so that a newer file is refused for being newer and not for what is new in it.
#[derive(Deserialize)]
#[serde(rename = "Scene")]
struct VersionOnly {
    version: Option<u32>,
}

/// What gives the rest of the file its names. It may stand anywhere in the file.
#[derive(Default, Deserialize)]
#[serde(default, rename = "Scene")]
struct Header {
    version: Option<u32>,
    rules: RuleSet,
    matrix: Vec<GroupEntry>,
    bit_names: BTreeMap<u8, String>,
}

/// `file` is what messages call the text.
pub fn read(text: &str, file: &str) -> Result<Scene, Message> {
    if text.len() > limits::RON_BYTES {
        return Err(limits::file_too_large(file, limits::RON_BYTES));
    }
    let source = SceneText {
        text: text.strip_prefix('\u{feff}').unwrap_or(text),
        file,
    };
    limits::with_deep_stack(|| source.scene())
}

struct SceneText<'a> {
    text: &'a str,
    file: &'a str,
}

impl SceneText<'_> {
    fn scene(&self) -> Result<Scene, Message> {
        let header = self.parse::<Header>(ReadPass::default());
        let is_our_version = matches!(&header, Ok(header) if header.version == Some(VERSION));
        if !is_our_version {
            self.check_version()?;
        }
        let mut header = header?;
        // The matrix names its own groups, so it is read twice: for the names, and then with them.
        if !header.matrix.is_empty() {
            header = self.parse(ReadPass {
                names: Some(&self.names(header)?),
                ..ReadPass::default()
            })?;
        }
        let names = self.names(header)?;
        let pass = || ReadPass {
            names: Some(&names),
            skipped: &["version", "matrix"],
            ..ReadPass::default()
        };
        let scene = Scene {
            matrix: names.matrix.clone(),
            ..self.parse(pass())?
        };
        scene
            .first_fault()
            .map_err(|fault| self.locate_fault::<Scene>(pass, &fault.trail, fault.message))?;
        Ok(scene)
    }

    fn check_version(&self) -> Result<(), Message> {
        let why = match self.parse::<VersionOnly>(ReadPass::default())?.version {
            Some(VERSION) => return Ok(()),
            Some(version @ VERSION..) => {
                msg!("scene-newer-version", version = version, known = VERSION)
            }
            _ => msg!("scene-no-version", known = VERSION),
        };
        Err(self.locate_fault::<VersionOnly>(ReadPass::default, &[Step::Field("version")], why))
    }

    fn names(&self, header: Header) -> Result<Names, Message> {
        let matrix = matrix_of(&header.matrix).map_err(|(index, why)| {
            self.locate_fault::<Header>(
                ReadPass::default,
                &[Step::Field("matrix"), Step::Item(index)],
                why,
            )
        })?;
        Ok(Names {
            matrix,
            bits: header.bit_names,
            bits_first: header.rules.filters_by_masks(),
        })
    }

    /// One pass over the text. With a `stop`, it fails on reaching that value, and the error says
    /// where that is.
    fn run<T: DeserializeOwned>(
        &self,
        pass: &ReadPass,
        stop: Option<&[Step]>,
    ) -> Result<T, Box<SpannedError>> {
        ron::Options::default()
            .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
            // RON counts up to six levels of its own for each of ours.
            .with_recursion_limit(6 * (limits::NESTING + limits::VALUE_NESTING))
            .from_str_seed(self.text, Context::top(pass, stop).around(PhantomData))
            .map_err(Box::new)
    }

    fn parse<T: DeserializeOwned>(&self, pass: ReadPass) -> Result<T, Message> {
        self.run(&pass, None).map_err(|error| {
            let (Position { line, col }, why) = explain(&error, pass.refusal.get(), self.text);
            merge_conflict(self.text, self.file)
                .unwrap_or_else(|| placed(self.file, line, col, why))
        })
    }

    /// Puts a fault at the last value on its trail that the file spells out.
    fn locate_fault<'a, T: DeserializeOwned>(
        &self,
        pass: impl Fn() -> ReadPass<'a>,
        trail: &[Step],
        why: Message,
    ) -> Message {
        for length in (0..=trail.len()).rev() {
            if let Err(stop) = self.run::<T>(&pass(), Some(&trail[..length])) {
                let Position { line, col } = stop.span.end;
                return placed(self.file, line, col, why);
            }
        }
        placed(self.file, 1, 1, why)
    }
}
