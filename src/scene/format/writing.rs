//! A scene into text, with its defaults left out.

use std::{borrow::Cow, fs, path::Path};

use super::{
    VERSION,
    form::{Form, Many},
    names::{Names, Row, rows_of},
};
use crate::{
    message::Message,
    rules::Masks,
    scene::{
        Body, Collider, Conditions, DistanceJoint, FixedJoint, Foreign, Handler, HingeJoint, Joint, Kind, MouseJoint,
        Node, Origin, RelativeJoint, Scene, Script, Settings, SliderJoint, SpringJoint, UiTransform, WheelJoint,
        Widget, limits, write_atomically,
    },
};

/// Saved inside its project or beside it, a scene names the project by a relative path, so the two can move together.
pub fn save(path: &Path, scene: &Scene) -> Result<(), Message> {
    let mut scene = Cow::Borrowed(scene);
    if let Some(project) = scene.origin.as_ref().and_then(|origin| nearby(&origin.project, path)) {
        scene.to_mut().origin.get_or_insert_default().project = project.into();
    }
    let text = write(&scene);
    if text.len() > limits::RON_BYTES {
        return Err(msg!("file-too-large", file = path.display().to_string(), limit = limits::RON_BYTES >> 20));
    }
    write_atomically(path, text)
}

/// With `/` on every system.
fn nearby(project: &Path, file: &Path) -> Option<String> {
    let file = fs::canonicalize(file).or_else(|_| std::path::absolute(file)).ok()?;
    let (project, folder) = (fs::canonicalize(project).ok()?, fs::canonicalize(file.parent()?).ok()?);
    match folder.strip_prefix(&project) {
        Ok(inside) if inside.as_os_str().is_empty() => Some(".".into()),
        Ok(inside) => Some(vec![".."; inside.iter().count()].join("/")),
        Err(_) if project.parent() == Some(&folder) => Some(project.file_name()?.to_str()?.to_owned()),
        Err(_) => None,
    }
}

/// `read` gives the very same scene back.
pub fn write(scene: &Scene) -> String {
    limits::with_deep_stack(|| {
        let names = Names::of(scene);
        let mut form = Form::of(scene, &names);
        if let Form::Many(Many { parts, .. }) = &mut form {
            parts.insert(0, ("version".into(), Form::of(&VERSION, &names)));
            parts.iter_mut().filter(|(key, _)| key == "matrix").for_each(|(_, matrix)| {
                *matrix = Form::of(&rows_of(&scene.matrix), &names);
            });
        }
        Defaults::new(&names).leave_out(&mut form);
        let mut text = String::new();
        form.write(&mut text, 0);
        text + "\n"
    })
}

/// The default of each struct whose fields may be left out.
struct Defaults(Vec<Many>);

impl Defaults {
    fn new(names: &Names) -> Self {
        macro_rules! forms {
            ($($type:ty)*) => { [$(Form::of(&<$type>::default(), names)),*] };
        }
        let forms = forms!(Scene Settings Row Kind Origin Node Body Collider Masks Handler Conditions UiTransform
            Widget Script Foreign Joint DistanceJoint SpringJoint HingeJoint SliderJoint WheelJoint FixedJoint
            RelativeJoint MouseJoint);
        Self(forms.into_iter().filter_map(|form| if let Form::Many(many) = form { Some(many) } else { None }).collect())
    }

    fn leave_out(&self, form: &mut Form) {
        let Form::Many(many) = form else { return };
        let defaults = self.0.iter().find(|known| known.type_name == many.type_name);
        many.parts.retain(|part| match (many.type_name, part.0.as_str(), &part.1) {
            // These say what the thing is, so they are worth their room.
            ("Collider", "shape", _) | ("Joint", "kind", _) | ("Handler", "on", _) => true,
            ("Scene", "matrix", Form::Many(rows)) => !rows.parts.is_empty(),
            ("Probe", _, Form::Atom(atom)) => atom != "None",
            _ => !defaults.is_some_and(|defaults| defaults.parts.contains(part)),
        });
        many.parts.iter_mut().for_each(|(_, part)| self.leave_out(part));
    }
}
