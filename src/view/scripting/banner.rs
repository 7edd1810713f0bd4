//! The banner over the scene, which says what a level lacks.

use std::collections::BTreeSet;

use super::remark::headline;
use crate::{
    diagnose::findings::{colliders_on_sockets, hangs_from_bone},
    frame::{Actor, ComponentId, Frame, Place, Remark},
    scene::{Component, file_name, file_stem},
    timeline::DatedRemark,
    view::attach::caveats,
    workspace::{
        Command, Item, Workspace,
        scripting::{self, RouteSearch},
    },
};

/// The `cc` module's word for a collider that hangs from a bone. The detail is its id.
const ON_BONE: &str = "bone-not-moved";

#[derive(Debug)]
pub struct Banner {
    /// The likeliest to matter first.
    pub gaps: Vec<Gap>,
    pub offer: Option<Offer>,
    /// Nothing is missing. It only says that fixes are being tried.
    pub is_of_trial: bool,
}

#[derive(Debug)]
pub struct Gap {
    pub text: String,
    /// What a click on it does.
    pub command: Option<Command>,
}

/// A cure that is one click away.
#[derive(Debug)]
pub struct Offer {
    pub text: String,
    pub button: String,
    pub tip: String,
    /// None while it is being worked out.
    pub command: Option<Command>,
}

impl Banner {
    /// None if, as far as we know, nothing has been missing up to the frame on show.
    pub fn of(workspace: &Workspace) -> Option<Self> {
        let mut gaps = scripts_that_are_off(workspace);
        for notice in caveats(workspace).iter().chain(&workspace.notices) {
            gaps.push(Gap {
                text: notice.to_string(),
                command: None,
            });
        }
        let frame = workspace.frame();
        let mut remarks: Vec<_> = workspace.run.history().remarks().gaps().iter().collect();
        remarks.retain(|gap| gap.frame <= frame.number());
        // What throws in the real engine leaves nothing out. The findings have it.
        if frame.real_engine().is_some() {
            remarks.clear();
        }
        remarks.sort_by_key(|gap| matches!(gap.remark, Remark::Finding { .. }));
        gaps.extend(remarks.into_iter().filter_map(Gap::of_remark));
        for collider in colliders_on_bones(workspace) {
            gaps.push(Gap {
                text: hangs_from_bone(frame.name_of(collider)).to_string(),
                command: Some(Command::Select(vec![Item::Collider(collider)])),
            });
        }

        let offer = route_offer(workspace);
        if gaps.is_empty() && offer.is_none() {
            return None;
        }
        let is_trial = |gap: &Gap| {
            matches!(
                gap.command,
                Some(Command::Scripting(scripting::Command::StopTrying))
            )
        };
        let is_of_trial = offer.is_none() && gaps.iter().all(is_trial);
        Some(Self {
            gaps,
            offer,
            is_of_trial,
        })
    }
}

impl Gap {
    fn of_remark(dated: &DatedRemark) -> Option<Self> {
        let place = match &dated.actor {
            Actor::Script(place) => place.as_ref(),
            _ => None,
        };
        let what = match &dated.remark {
            Remark::Exception(_) => {
                tr!("gap-exception", text = headline(&dated.remark).to_string())
            }
            Remark::Stopped(why) => why.to_string(),
            Remark::Finding { rule, detail } => match &**rule {
                "left-out" | "input-missed" => detail.clone(),
                ON_BONE => return None,
                _ => tr!("gap-not-simulated", what = detail),
            },
            _ => return None,
        };
        let Some(Place { file, line }) = place else {
            return Some(Self {
                text: what,
                command: None,
            });
        };
        Some(Self {
            text: tr!(
                "gap-at",
                what = what,
                place = Place::spell(file_name(file), *line)
            ),
            command: Some(scripting::Command::Show(file.to_string(), *line).into()),
        })
    }
}

/// The colliders that hang from bones, by sockets that were saved or that scripts have added.
pub fn colliders_on_bones(workspace: &Workspace) -> BTreeSet<ComponentId> {
    let frame = workspace.frame();
    let mut colliders = BTreeSet::from_iter(colliders_on_sockets(frame));
    for gap in workspace.run.history().remarks().gaps() {
        if let Remark::Finding { rule, detail } = &gap.remark
            && &**rule == ON_BONE
            && let Ok(id) = detail.parse().map(ComponentId)
            && frame.colliders().any(|collider| collider == id)
        {
            colliders.insert(id);
        }
    }
    colliders
}

fn scripts_that_are_off(workspace: &Workspace) -> Vec<Gap> {
    let mut gaps = Vec::new();
    if workspace.run.is_replay() || workspace.project().is_none() {
        return gaps;
    }
    if workspace.run.runs_scripts() {
        for file in workspace.scripting.options.tried.keys() {
            gaps.push(Gap {
                text: tr!("gap-trying", file = file_name(file)),
                command: Some(scripting::Command::StopTrying.into()),
            });
        }
        for file in &workspace.scripting.options.switched_off {
            gaps.push(Gap {
                text: tr!("gap-script-off", file = file_name(file)),
                command: Some(scripting::Command::Switch(file.clone(), true).into()),
            });
        }
    } else if !workspace.preferences.scripts && has_scripts(workspace.frame()) {
        let preferences = &workspace.preferences;
        gaps.push(Gap {
            text: tr!("gap-scripts-off"),
            command: Some(preferences.changed(|changed| changed.scripts = true)),
        });
    }
    gaps
}

fn has_scripts(frame: &Frame) -> bool {
    let mut components = frame.nodes().flat_map(|node| &frame.node(node).components);
    components.any(|&id| matches!(&*frame.component(id).data, Component::Script(_)))
}

fn route_offer(workspace: &Workspace) -> Option<Offer> {
    match &workspace.scripting.route {
        RouteSearch::Running(_) => Some(Offer {
            text: tr!("route-searching"),
            button: tr!("route-go"),
            tip: String::new(),
            command: None,
        }),
        RouteSearch::Ended(Some(route)) if route.helps && workspace.run.runs_scripts() => {
            Some(Offer {
                text: tr!("route-needed", scene = file_stem(&route.start)),
                button: tr!("route-go"),
                tip: route.describe().to_string(),
                command: Some(scripting::Command::ComeFromStart.into()),
            })
        }
        _ => None,
    }
}
