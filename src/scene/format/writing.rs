//! A scene into text, with its defaults left out.

use std::{borrow::Cow, fs, path::Path};

use super::{
    VERSION,
    form::{Form, Many, Style},
    names::{Names, Row, rows_of},
};
use crate::{
    message::Message,
    rules::Masks,
    scene::{
        Body, Collider, Conditions, DistanceJoint, FixedJoint, Foreign, Handler, HingeJoint, Joint,
        MaskKind, MouseJoint, Node, Origin, RelativeJoint, Scene, Script, Settings, SliderJoint,
        SpringJoint, UiTransform, WheelJoint, Widget, limits, write_atomically,
    },
};

/// Saved inside its project or beside it, a scene names the project by a relative path, so the two
/// can move together.
pub fn save(path: &Path, scene: &Scene) -> Result<(), Message> {
    let mut scene = Cow::Borrowed(scene);
    if let Some(project) = scene
        .origin
        .as_ref()
        .and_then(|origin| nearby(&origin.project, path))
    {
        scene.to_mut().origin.get_or_insert_default().project = project.into();
    }
    let text = write(&scene);
    if text.len() > limits::RON_BYTES {
        return Err(msg!(
            "file-too-large",
            file = path.display().to_string(),
            limit = limits::RON_BYTES >> 20
        ));
    }
    write_atomically(path, text)
}

/// With `/` on every system.
fn nearby(project: &Path, file: &Path) -> Option<String> {
    let file = fs::canonicalize(file)
        .or_else(|_| std::path::absolute(file))
        .ok()?;
    let (project, folder) = (
        fs::canonicalize(project).ok()?,
        fs::canonicalize(file.parent()?).ok()?,
    );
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
        let mut form = Form::of(scene, &style);
        if let Form::Many(Many { parts, .. }) = &mut form {
            parts.insert(0, ("version".into(), Form::of(&VERSION, &style)));
            parts
                .iter_mut()
                .filter(|(key, _)| key == "matrix")
                .for_each(|(_, matrix)| {
                    *matrix = Form::of(&rows_of(&scene.matrix), &style);
                });
        }
        let mut text = String::new();
        form.write(&mut text, 0);
        text + "\n"
    })
}

fn style_of(scene: &Scene) -> Style {
    let unpinned = vec![("pinned_to".into(), Form::Atom("None".into()))];
    let probe = Many {
        type_name: "Probe",
        variant: "",
        brackets: ['(', ')'],
        parts: unpinned,
    };
    let mut style = Style {
        names: Names::of(scene),
        defaults: vec![probe],
    };
    macro_rules! learn {
        ($($type:ty)*) => {$(
            if let Form::Many(many) = Form::of(&<$type>::default(), &style) {
                style.defaults.push(many);
            }
        )*};
    }
    // Parts come before what holds them, whose default then has theirs left out too.
    learn!(Masks Conditions Settings Row MaskKind Origin Node Body Collider Handler UiTransform Widget Script Foreign
        DistanceJoint SpringJoint HingeJoint SliderJoint WheelJoint FixedJoint RelativeJoint MouseJoint Joint Scene);
    style
}
