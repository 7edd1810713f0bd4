//! The window, and `screenshot`.

use std::path::PathBuf;

use super::Outcome;
#[cfg(feature = "window")]
use crate::{
    app::{Launch, Screenshot, open_window},
    workspace::Source,
};
use crate::{attach, rules::RuleSet};

#[derive(clap::Args)]
pub struct Args {
    /// A Creator project folder, a .scene or .prefab in one, or a .ron scene, to open in the
    /// window
    path: Option<PathBuf>,
    /// Follow these rules instead of the scene's own
    #[arg(long, value_name = "NAME")]
    rules: Option<RuleSet>,
}

#[derive(clap::Args)]
pub struct ScreenshotArgs {
    /// A Creator project folder, a .scene or .prefab in one, or a .ron scene
    path: PathBuf,
    /// The picture to write
    #[arg(value_name = "OUT.png")]
    out: PathBuf,
    /// Run the scene to this frame first [default: 0, or the frame that a recording was saved at]
    #[arg(long, value_name = "N")]
    frame: Option<u32>,
    /// Follow these rules instead of the scene's own
    #[arg(long, value_name = "NAME")]
    rules: Option<RuleSet>,
    /// Run the project's scripts
    #[arg(long)]
    scripts: bool,
}

#[cfg(feature = "window")]
pub fn run(Args { path, rules }: Args) -> Outcome {
    open_window(Launch {
        source: path.map(Source::File),
        rules,
        shot: None,
    })?;
    Ok(std::process::ExitCode::SUCCESS)
}

#[cfg(feature = "window")]
pub fn screenshot(args: ScreenshotArgs) -> Outcome {
    let shot = Screenshot {
        file: args.out,
        frame: args.frame,
        scripts: args.scripts,
    };
    open_window(Launch {
        source: Some(Source::File(args.path)),
        rules: args.rules,
        shot: Some(shot),
    })?;
    Ok(std::process::ExitCode::SUCCESS)
}

#[cfg(feature = "window")]
pub fn attach(options: attach::Options) -> Outcome {
    open_window(Launch {
        source: Some(Source::Game(options)),
        rules: None,
        shot: None,
    })?;
    Ok(std::process::ExitCode::SUCCESS)
}

#[cfg(not(feature = "window"))]
pub fn attach(_options: attach::Options) -> Outcome {
    Err(msg!("window-not-built").into())
}

#[cfg(not(feature = "window"))]
pub fn run(_args: Args) -> Outcome {
    Err(msg!("window-not-built").into())
}

#[cfg(not(feature = "window"))]
pub fn screenshot(_args: ScreenshotArgs) -> Outcome {
    Err(msg!("window-not-built").into())
}
