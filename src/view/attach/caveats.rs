//! What a frame from the real engine does not show, or shows otherwise than the engine has it.

use crate::{
    attach::Connection,
    frame::{Interruption, RealBackEnd},
    message::Message,
    rules::calls_back_after_step,
    scene::file_name,
    workspace::Workspace,
};

/// For the banner. None for a frame of our own making.
pub fn caveats(workspace: &Workspace) -> Vec<Message> {
    let frame = workspace.frame();
    let mut caveats = Vec::new();
    let Some(engine) = frame.real_engine() else {
        return caveats;
    };
    if let Some(attached) = workspace.run.attached() {
        let status = attached.attachment.status();
        if let Connection::Failed(why) = &status.connection {
            caveats.push(why.clone());
        }
        if !workspace.document.present().changes().is_empty() {
            caveats.push(msg!("attach-only-matrix"));
        }
        for file in &status.changed_scripts {
            caveats.push(msg!("attach-script-changed", file = file_name(file)));
        }
    }
    let history = workspace.run.history();
    if let Some(project) = workspace.project()
        && let Some((_, scene)) = history.remarks().scene_load_at(frame.number())
        && !project.scenes().iter().any(|file| file == scene.file())
    {
        caveats.push(msg!("attach-scene-not-in-project", scene = &scene.name));
    }
    let is_gap = |(number, why): &&(u32, Interruption)| {
        *number <= frame.number() && *why != Interruption::NewPage
    };
    let mut gaps = history.remarks().interruptions().iter().filter(is_gap);
    if let Some((first, _)) = gaps.next() {
        caveats.push(msg!(
            "attach-has-gaps",
            count = 1 + gaps.count(),
            frame = *first
        ));
    }

    match engine.back_end {
        RealBackEnd::Wasm => caveats.push(msg!("attach-wasm")),
        RealBackEnd::None => caveats.push(msg!("attach-no-physics")),
        RealBackEnd::Box2d | RealBackEnd::Builtin => {}
    }
    if frame
        .rules()
        .release
        .version
        .is_some_and(calls_back_after_step)
    {
        caveats.push(msg!("attach-after-step", version = &engine.version));
    }
    if engine.has_bare_fixtures {
        caveats.push(msg!("attach-bare-fixtures"));
    }
    caveats
}
