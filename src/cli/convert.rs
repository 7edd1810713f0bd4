//! `convert`: a Creator scene saved as ours.

use std::{fs, path::PathBuf, process::ExitCode};

use super::{Outcome, input::SceneArgs};
use crate::scene::{self, Output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scene: SceneArgs,
    /// The .ron file to write
    out: PathBuf,
}

pub fn run(args: Args) -> Outcome {
    let file = args.out.display().to_string();
    // Where the name leads, if it exists: it may be a link.
    let target = fs::canonicalize(&args.out).ok();
    if target.is_some() && target == fs::canonicalize(&args.scene.path).ok() {
        return Err(msg!("convert-onto-source", file = file).into());
    }
    // This also keeps us from writing over any file of a project.
    if !Output::Scene.is_named_by(target.as_ref().unwrap_or(&args.out)) {
        return Err(msg!("convert-not-ron", file = file).into());
    }
    scene::save(&args.out, &args.scene.open()?.scene)?;
    Ok(ExitCode::SUCCESS)
}
