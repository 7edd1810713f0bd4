//! A scene into text, with its defaults left out.

use std::{borrow::Cow, fs, path::Path};

use super::{
    VERSION,
    form::{Compound, RonValue, Style},
    names::{GroupEntry, Names, rows_of},
};
use crate::{
    message::Message,
    rules::Masks,
    scene::{
        Body, Collider, Conditions, DistanceJoint, FixedJoint, Foreign, Handler, HingeJoint, Joint,
        MaskKind, MouseJoint, Node, Origin, Output, RelativeJoint, Scene, Script, Settings,
        SliderJoint, SpringJoint, UiTransform, WheelJoint, Widget, limits,
    },
};

/// Saved inside its project or beside it, a scene names the project by a relative path, so the two
/// can move together.
pub fn save(path: &Path, scene: &Scene) -> Result<(), Message> {
    let mut scene = Cow::Borrowed(scene);
    if let Some(origin) = &scene.origin
        && let Some(project) = relative_path(&origin.project, path)
    {
        scene.to_mut().origin.get_or_insert_default().project = project.into();
    }
    let text = write(&scene);
    if text.len() > limits::RON_BYTES {
        let file = path.display().to_string();
        return Err(limits::file_too_large(&file, limits::RON_BYTES));
    }
    Output::Scene.write(path, text)
}

/// From the file's folder to the project, with `/` on every system. None unless the file is inside
/// the project or beside it.
fn relative_path(project: &Path, file: &Path) -> Option<String> {
    let file = fs::canonicalize(file)
        .or_else(|_| std::path::absolute(file))
        .ok()?;
    let project = fs::canonicalize(project).ok()?;
    let folder = fs::canonicalize(file.parent()?).ok()?;
    match folder.strip_prefix(&project) {
        Ok(inside) if inside.as_os_str().is_empty() => Some(".".into()),
        Ok(inside) => Some(vec![".."; inside.iter().count()].join("/")),
        Err(_) if project.parent() == Some(&folder) => {
            Some(project.file_name()?.to_str()?.to_owned())
        }
        Err(_) => None,
    }
}

/// `read` gives the very same scene back.
pub fn write(scene: &Scene) -> String {
    limits::with_deep_stack(|| {
        let style = style_of(scene);
        let mut form = RonValue::of(scene, &style);
        if let RonValue::Compound(Compound { parts, .. }) = &mut form {
            parts.insert(0, ("version".into(), RonValue::of(&VERSION, &style)));
            for (key, part) in parts {
                if key == "matrix" {
                    *part = RonValue::of(&rows_of(&scene.matrix), &style);
                }
            }
        }
        let mut text = String::new();
        form.write(&mut text, 0);
        text + "\n"
    })
}

fn style_of(scene: &Scene) -> Style {
    // A probe has no `Default`, so its one field that may be left out is listed by hand.
    let unpinned = vec![("pinned_to".into(), RonValue::Atom("None".into()))];
    let probe = Compound {
        type_name: "Probe",
        variant: "",
        brackets: ['(', ')'],
        parts: unpinned,
    };
    let mut style = Style {
        names: Names::of(scene),
        defaults: vec![probe],
    };
    macro_rules! add_defaults {
        ($($type:ty)*) => {$(
            if let RonValue::Compound(compound) = RonValue::of(&<$type>::default(), &style) {
                style.defaults.push(compound);
            }
        )*};
    }
    // Parts come before what holds them, whose default then has theirs left out too.
    add_defaults!(
        Masks Conditions Settings GroupEntry MaskKind Origin Node Body Collider Handler UiTransform
        Widget Script Foreign DistanceJoint SpringJoint HingeJoint SliderJoint WheelJoint FixedJoint
        RelativeJoint MouseJoint Joint Scene
    );
    style
}
