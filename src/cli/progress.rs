//! A bar on stderr that says how far a long subcommand has got. Only a terminal is shown one.

use std::sync::{Mutex, PoisonError};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::message::Message;

const LAYOUT: &str = "{msg} {wide_bar} {pos}/{len}";

/// The bar that a warning has to make way for.
static ON_SHOW: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Its line is cleared when it is dropped.
pub struct Progress(ProgressBar);

impl Progress {
    /// `what` says what is counted.
    pub fn begin(what: Message, total: u64) -> Self {
        let style = ProgressStyle::with_template(LAYOUT).expect("the layout is a valid one");
        let bar = ProgressBar::new(total)
            .with_style(style)
            .with_message(what.to_string())
            .with_finish(ProgressFinish::AndClear);
        bar.tick();
        put_on_show(Some(bar.clone()));
        Self(bar)
    }

    /// Any thread may call it.
    pub fn add(&self, done: u64) {
        self.0.inc(done);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        put_on_show(None);
    }
}

fn put_on_show(bar: Option<ProgressBar>) {
    *ON_SHOW.lock().unwrap_or_else(PoisonError::into_inner) = bar;
}

/// Takes the bar off the screen while something is printed.
pub fn make_way_for(print: impl FnOnce()) {
    let on_show = ON_SHOW
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .clone();
    match on_show {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}
