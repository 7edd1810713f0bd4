//! Giving a collider that no script has touched what scripts are sure to give it.

use crate::{
    diagnose::{
        kinds::Kinds,
        pairs::{FixStep, Tweak},
    },
    frame::{ComponentId, Frame},
    message::Message,
    scene::Setting,
    simulation::Prediction,
};

/// What the user has chosen in `tweak` is left as it is. Returns a note on each change.
pub fn start_as_code_would(
    prediction: &mut Prediction,
    collider: ComponentId,
    tweak: Tweak,
    kinds: &Kinds,
) -> Vec<Message> {
    let mut notes = Vec::new();
    let Some(member) = kinds.member_of_collider(prediction.frame(), collider) else {
        return notes;
    };
    let node = prediction.frame().component(collider).node;
    let body = prediction.frame().body_of(node);

    for (setting, line) in member.code.certain_settings() {
        // Only these three have a say in whether a pair meets.
        let target = match setting {
            Setting::Type(_) if tweak.kind.is_none() => body,
            Setting::Listens(_) if tweak.listens.is_none() => body,
            Setting::Sensor(_) if tweak.sensor.is_none() => Some(collider),
            _ => None,
        };
        if let Some(target) = target
            && !has_setting(prediction.frame(), target, setting)
        {
            FixStep::Set(target, setting).take(prediction);
            notes.push(msg!(
                "why-code-sets",
                line = line.to_string(),
                name = &member.name,
                property = setting.property().name(),
                value = setting.value_text(prediction.frame().matrix())
            ));
        }
    }

    if let Some(line) = &member.code.switched_on_at
        && !prediction.frame().is_in_world(collider)
    {
        FixStep::Activate(node).take(prediction);
        if let Some(body) = body {
            FixStep::Enable(body).take(prediction);
        }
        FixStep::Enable(collider).take(prediction);
        let line = line.to_string();
        notes.push(msg!("why-code-enables", line = line, name = &member.name));
    }
    notes
}

fn has_setting(frame: &Frame, id: ComponentId, setting: Setting) -> bool {
    let component = &frame.component(id).data;
    setting.property().read(component, frame.rules()) == Some(setting)
}
