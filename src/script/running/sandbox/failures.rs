//! What a call into JavaScript threw: a script's own exception, or the sign of a limit.

use rquickjs::{Coerced, Error, Result, Value};

use super::{MEGABYTE, meter::Limit};
use crate::script::running::{bridge::Bridge, site::ScriptSite};

// QuickJS tells of its limits only in the texts of errors.
const OUT_OF_MEMORY: &str = "InternalError: out of memory";
const STRING_TOO_LONG: &str = "InternalError: string too long";
const STACK_OVERFLOW: &str = "RangeError: Maximum call stack size exceeded";

pub(super) struct Thrown {
    pub text: String,
    /// None if its stack shows no line of the game's.
    pub site: Option<ScriptSite>,
}

impl Thrown {
    fn without_site(text: String) -> Self {
        Self { text, site: None }
    }
}

impl<'js> Bridge<'_, 'js> {
    /// Gives the place of the failure, if it is one. That is `called_at` if no line is known.
    pub fn report_failure(&self, outcome: Result<()>, called_at: ScriptSite) -> Option<ScriptSite> {
        let thrown = match outcome {
            Ok(()) => return None,
            Err(Error::Exception) => self.describe(&self.ctx.catch()),
            Err(Error::Allocation) => Thrown::without_site(OUT_OF_MEMORY.to_owned()),
            Err(other) => Thrown::without_site(other.to_string()),
        };
        if let Some(limit) = self.limit_behind(&thrown.text) {
            self.shared.sandbox.borrow_mut().meter.exceed(limit);
        }
        let site = thrown.site.unwrap_or(called_at);
        // A limit is reported once, as a stop, when the call to blame has returned.
        if !self.is_unwinding() {
            self.report_exception(thrown.text, site);
        }
        Some(site)
    }

    fn limit_behind(&self, error_text: &str) -> Option<Limit> {
        match error_text {
            OUT_OF_MEMORY | STRING_TOO_LONG => Some(Limit::Memory),
            // With no room for an error, QuickJS throws null.
            "null" if self.is_heap_full() => Some(Limit::Memory),
            STACK_OVERFLOW => Some(Limit::Depth),
            _ => None,
        }
    }

    pub(super) fn describe(&self, thrown: &Value<'js>) -> Thrown {
        Thrown {
            site: self.site_of_error(thrown),
            text: self.text_of_error(thrown),
        }
    }

    fn site_of_error(&self, thrown: &Value<'js>) -> Option<ScriptSite> {
        let error = thrown.as_exception()?;
        let modules = self.shared.modules.try_borrow().ok()?;
        modules.site_in_stack(&error.stack()?)
    }

    fn text_of_error(&self, thrown: &Value<'js>) -> String {
        if let Ok(Coerced(text)) = thrown.get::<Coerced<String>>() {
            return text;
        }
        // Making the text has thrown too, and that exception must be cleared.
        self.ctx.catch();
        if self.is_heap_full() {
            OUT_OF_MEMORY.to_owned()
        } else {
            "an error with no text".to_owned()
        }
    }

    /// Found by asking for a megabyte.
    fn is_heap_full(&self) -> bool {
        let filler = " ".repeat(MEGABYTE);
        let is_full = rquickjs::String::from_str(self.ctx.clone(), &filler).is_err();
        // Clears the exception that a refusal leaves.
        self.ctx.catch();
        is_full
    }
}
