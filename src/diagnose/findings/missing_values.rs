//! Where the null that a script tripped over was meant to come from.
//!
//! A level that is run on its own lacks what the game's earlier scenes set up: singletons, nodes
//! that persist, saved data. It has its own nodes and properties all the same, so a null from
//! those is the game's own fault:
//!
//! ```ts
//! Sound.instance.play();            // may come from an earlier scene
//! this.getComponent(Sprite).color;  // does not
//! ```

use super::Finding;
use crate::script::reading::{Reading, SourceFile};

/// How many assignments back a value is followed.
const MOST_STEPS: usize = 4;
/// The `cc` module's words.
const COPY_OF_NOTHING: &str = "instantiate: cannot make a copy of";
const LOOKUPS_IN_SCENE: [&str; 3] = ["getComponent", "getChildBy", ".children"];

/// The code that gave null or undefined, if that is what the error is about.
pub fn missing_value<'a>(error: &Finding, reading: &'a Reading) -> Option<&'a str> {
    let place = error.place.as_ref()?;
    let file = reading.file(&place.file)?;
    if error.message.to_string().contains(COPY_OF_NOTHING) {
        let (_, rest) = file.line(place.line)?.split_once("instantiate(")?;
        return rest.split(')').next().filter(|code| !code.contains('('));
    }
    let name = property_of_nothing(error)?;
    let member = file.outline().members.iter().find(|member| {
        file.text[member.name.clone()] == name
            && file.line_number(member.name.start as u32) == place.line
    })?;
    Some(&file.text[member.object.clone()])
}

/// The `play` of "cannot read property 'play' of null", which is in English in every language.
fn property_of_nothing(error: &Finding) -> Option<String> {
    let text = error.message.to_string();
    let (_, rest) = text.split_once(" property '")?;
    let (name, holder) = rest.split_once("' of ")?;
    let is_nothing = holder.starts_with("null") || holder.starts_with("undefined");
    is_nothing.then_some(name.to_owned())
}

pub fn may_come_from_earlier_scene(error: &Finding, reading: &Reading) -> bool {
    let file = error.file().and_then(|file| reading.file(file));
    let (Some(file), Some(holder)) = (file, missing_value(error, reading)) else {
        return property_of_nothing(error).is_some();
    };
    let is_argument_of_handler = error.callback.is_some() && !holder.contains('.');
    !is_argument_of_handler && !comes_from_own_scene(holder, file, reading, 0)
}

fn comes_from_own_scene(code: &str, file: &SourceFile, reading: &Reading, steps: usize) -> bool {
    let is_shared = code.starts_with(char::is_uppercase) || code.contains("find(");
    if is_shared || steps > MOST_STEPS {
        return false;
    }
    if LOOKUPS_IN_SCENE.iter().any(|lookup| code.contains(lookup)) {
        return true;
    }
    let code = code.trim_end_matches('!');
    let mut assignments = file.outline().assignments.iter();
    if let Some(assignment) = assignments.find(|found| file.text[found.target.clone()] == *code) {
        return comes_from_own_scene(
            &file.text[assignment.value.clone()],
            file,
            reading,
            steps + 1,
        );
    }
    is_never_assigned(code, reading)
}

/// Whether the code that gave nothing is a field that is meant to be filled in the editor.
pub fn is_empty_property(error: &Finding, code: &str, reading: &Reading) -> bool {
    let code = code.trim_end_matches('!');
    let file = error.file().and_then(|file| reading.file(file));
    let (Some(file), Some(field)) = (file, code.strip_prefix("this.")) else {
        return false;
    };
    let mut decorated = file.outline().decorated_fields.iter();
    is_never_assigned(code, reading) && decorated.any(|name| file.text[name.clone()] == *field)
}

/// The search for a node or a component that gave nothing, if the code is one or is assigned one.
pub fn failed_lookup<'a>(error: &Finding, code: &'a str, reading: &'a Reading) -> Option<&'a str> {
    let file = reading.file(error.file()?)?;
    let failed_at = file.bytes_of(error.place.as_ref()?)?.start;
    let line = |byte: usize| file.line_number(byte as u32);
    // One in another function may not have run yet.
    let assignment = file.outline().assignments.iter().rfind(|found| {
        file.text[found.target.clone()] == *code
            && found.whole.start < failed_at
            && file.are_in_one_function(line(found.whole.start), line(failed_at))
    });
    let source = assignment.map_or(code, |found| &file.text[found.value.clone()]);
    let (called, _) = source
        .trim_end_matches('!')
        .strip_suffix(')')?
        .rsplit_once('(')?;
    let name = called.rsplit('.').next()?;
    let is_lookup = name == "find" && !called.contains('.')
        || name.starts_with("getComponent")
        || name.starts_with("getChildBy");
    is_lookup.then_some(source)
}

/// Only the editor can fill in a field that no code assigns.
pub fn is_never_assigned(code: &str, reading: &Reading) -> bool {
    let assigning = format!("{code} =");
    code.strip_prefix("this.")
        .is_some_and(|field| !field.contains(['.', '[', '(']))
        && !reading
            .files
            .iter()
            .any(|other| other.text.contains(&assigning))
}
