//! Putting a collision matrix and its groups' names into the text of a project's settings.

use serde_json::{Value, json};

use super::{
    json_text::{JsonText, Splice},
    settings::matrix_in,
};
use crate::{rules::Matrix, scene::limits};

const GROUPS: [&str; 2] = ["physics", "collisionGroups"];

/// `stored` is the text as JSON, and `old` the matrix in it. None if the result would not read back
/// as `new`.
pub fn with_matrix(text: &str, stored: &Value, old: &Matrix, new: &Matrix) -> Option<String> {
    let mut text = text.to_owned();
    write_names(&mut text, stored, old, new)?;
    write_rows(&mut text, stored, old, new)?;
    let read_back = matrix_in(&serde_json::from_str(&text).ok()?).ok()?;
    (read_back == *new).then_some(text)
}

/// One change may make the object that the next goes into, so each is made by itself.
fn change(text: &mut String, splice: impl FnOnce(&JsonText<'_>) -> Splice) -> Option<()> {
    let json = JsonText::parse(text)?;
    *text = json.spliced(vec![splice(&json)]);
    Some(())
}

fn write_names(text: &mut String, stored: &Value, old: &Matrix, new: &Matrix) -> Option<()> {
    let groups = stored["physics"]["collisionGroups"]
        .as_array()
        .into_iter()
        .flatten();
    // The row of each group in the file's list, kept in step with the text.
    let mut listed: Vec<_> = groups
        .map(|group| group["index"].as_f64().unwrap_or_default() as usize)
        .collect();
    for row in 0..limits::GROUPS {
        if old.names[row] == new.names[row] {
            continue;
        }
        let listed_at = listed.iter().rposition(|&other| other == row);
        match (&new.names[row], listed_at) {
            (Some(name), Some(at)) => {
                let path = ["physics", "collisionGroups", &at.to_string(), "name"];
                change(text, |json| json.set(&path, &json!(name)))?;
            }
            (Some(name), None) => {
                let at = listed
                    .iter()
                    .position(|&other| other > row)
                    .unwrap_or(listed.len());
                change(text, |json| {
                    json.insert(&GROUPS, at, &json!({ "index": row, "name": name }))
                })?;
                listed.insert(at, row);
            }
            (None, _) => {
                while let Some(at) = listed.iter().position(|&other| other == row) {
                    change(text, |json| json.remove(&GROUPS, at))?;
                    listed.remove(at);
                }
            }
        }
    }
    Some(())
}

fn write_rows(text: &mut String, stored: &Value, old: &Matrix, new: &Matrix) -> Option<()> {
    let rows = &stored["physics"]["collisionMatrix"];
    for row in 0..limits::GROUPS {
        let key = row.to_string();
        let mask = new.rows[row];
        // Creator stores a row for each group that it adds, and DEFAULT's with the first of them.
        let is_new = if row == 0 {
            rows.is_null() && old != new
        } else {
            old.names[row].is_none()
        };
        let needs_row = is_new && new.names[row].is_some() && rows[&key].is_null();
        if mask != old.rows[row] || needs_row {
            let was_unsigned = rows[&key]
                .as_f64()
                .is_some_and(|stored| stored > f64::from(i32::MAX));
            let value = if was_unsigned {
                json!(mask)
            } else {
                json!(mask.cast_signed())
            };
            change(text, |json| {
                json.set(&["physics", "collisionMatrix", &key], &value)
            })?;
        }
    }
    Some(())
}
