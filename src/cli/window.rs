//! `window`

use super::Outcome;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> Outcome {
    todo!()
}

#[derive(clap::Args)]
pub struct ScreenshotArgs {}

pub fn screenshot(_args: ScreenshotArgs) -> Outcome {
    todo!()
}
