//! The gates of an explanation, as words and as JSON.

use std::io;

use serde_json::{Value, json};

use super::output::print_line;
use crate::diagnose::pairs::Check;

pub fn print_gates(checks: &[Check]) -> io::Result<()> {
    for check in checks {
        let mark = if check.stops.is_none() { "ok" } else { "NO" };
        let title = check.gate.names().1.to_string();
        print_line(format!("  {mark} {title:<17}{}", check.detail))?;
    }
    Ok(())
}

pub fn gate_json(check: &Check) -> Value {
    json!({
        "gate": check.gate.names().0,
        "passes": check.stops.is_none(),
        "detail": check.detail.to_string(),
    })
}
