//! The smallest change that gets a pair past its first lasting failure, and what else it would change.

use std::{collections::BTreeSet, sync::Arc};

use super::{Gate, Meeting, Stops, Trial, meeting};
use crate::{
    message::Message,
    rules::Masks,
    scene::{self, Body, BodyType, Collider, Component, Edit, Scene},
    simulation::{Action, Actor, ComponentId, NodeId, Simulation, SystemChange},
};

/// Side effects are looked for among so many colliders that differ in name or filter.
const MOST_KINDS: usize = 80;

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Pair([usize; 2], bool),
    Activate(NodeId),
    AddBody(NodeId),
    Components(Vec<(ComponentId, Component)>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub title: Message,
    pub change: Change,
    /// The other pairs that would change, by name, each with what it would do then.
    pub also: Vec<([String; 2], Meeting)>,
}

impl Change {
    /// For a running scene.
    pub fn actions(&self, simulation: &Simulation) -> Vec<Action> {
        match self {
            Self::Pair([first, second], meet) => {
                let mut matrix = simulation.matrix().clone();
                matrix.set_pair(*first, *second, *meet);
                vec![Action::System(SystemChange::Matrix(matrix.into()))]
            }
            Self::Activate(node) => vec![Action::SetActive(*node, true)],
            Self::AddBody(node) => {
                let rebuild = |id| Action::Replace(id, simulation.component(id).data.clone());
                let add = Action::AddComponent(*node, Arc::new(Component::Body(Body::default())));
                [add].into_iter().chain(simulation.colliders_of(*node).map(rebuild)).collect()
            }
            Self::Components(all) => all.iter().map(|(id, data)| Action::Replace(*id, data.clone().into())).collect(),
        }
    }

    /// None if it is about something that the document does not hold, such as a spawned node.
    pub fn edit(&self, simulation: &Simulation, scene: &Scene) -> Option<Edit> {
        let path = |node: NodeId| {
            let live = simulation.find_node(node).filter(|live| !live.is_spawned)?;
            scene::find(&scene.nodes, &live.path).map(|saved| (live.path.to_string(), saved))
        };
        Some(match self {
            Self::Pair([first, second], meet) => Edit::SetPair { first: *first, second: *second, meet: *meet },
            Self::Activate(node) => Edit::SetActive { node: path(*node)?.0, active: true },
            Self::AddBody(node) => {
                Edit::AddComponent { node: path(*node)?.0, component: Component::Body(Body::default()) }
            }
            Self::Components(all) => {
                let edit = |(id, data): &(ComponentId, Component)| {
                    let live = simulation.find_component(*id)?;
                    let (node, saved) = path(live.node)?;
                    let index = simulation.node(live.node).components.iter().position(|each| each == id)?;
                    // What game code has changed must not find its way into the document.
                    (saved.components.get(index)? == &*live.data).then(|| Edit::ReplaceComponent {
                        node,
                        index,
                        component: data.clone(),
                    })
                };
                Edit::Several(all.iter().map(edit).collect::<Option<_>>()?)
            }
        })
    }
}

impl Trial {
    /// For a pair that does push, this is the change that parts it.
    pub fn fixes(&self) -> Vec<Fix> {
        let (explanation, ids) = (&self.explanation, self.explanation.colliders);
        let mending = explanation.checks.iter().filter(|it| it.stops.is_some_and(|stops| stops != Stops::ForNow));
        let mending = mending.filter_map(|check| self.mend(check.gate)).next();
        let parting = explanation.meeting.pushes().then(|| self.refilter(false)).flatten();
        let fix = |(title, change): (Message, Change)| Fix {
            also: side_effects(&self.simulation, &change, ids),
            title,
            change,
        };
        mending.into_iter().chain(parting).map(fix).collect()
    }

    fn with_body(&self, collider: ComponentId, change: impl Fn(&mut Body)) -> Option<Change> {
        let id = self.simulation.body_of_collider(collider)?;
        let mut body = self.simulation.body(id)?.clone();
        change(&mut body);
        Some(Change::Components(vec![(id, Component::Body(body))]))
    }

    /// Leaves out a collider that does not change. `change` also gets the other's masks.
    fn with_colliders(&self, change: impl Fn(&mut Collider, Masks)) -> Option<Change> {
        let [a, b] = self.explanation.colliders;
        let changed = [[a, b], [b, a]].into_iter().filter_map(|[own, other]| {
            let mut collider = self.simulation.collider(own)?.clone();
            change(&mut collider, self.simulation.collider(other)?.masks);
            (Some(&collider) != self.simulation.collider(own)).then_some((own, Component::Collider(collider)))
        });
        Some(changed.collect::<Vec<_>>()).filter(|all| !all.is_empty()).map(Change::Components)
    }

    fn mend(&self, gate: Gate) -> Option<(Message, Change)> {
        let (simulation, ids) = (&self.simulation, self.explanation.colliders);
        let (name, node) = (|id| simulation.name_of(id), |id| simulation.component(id).node);
        let has_body = |id: &ComponentId| simulation.body_of_collider(*id).is_some();
        let listen = |id| Some((msg!("fix-listen", name = name(id)), self.with_body(id, |body| body.listens = true)?));
        match gate {
            Gate::Active => {
                let id = ids.into_iter().find(|&id| !simulation.is_in_world(id))?;
                match simulation.ancestry(node(id)).find(|&it| !simulation.node(it).active) {
                    Some(off) => {
                        Some((msg!("fix-activate", name = &*simulation.node(off).name), Change::Activate(off)))
                    }
                    None => {
                        let change = self.with_colliders(|it, _| it.enabled = true);
                        Some((
                            msg!("fix-enable", name = name(id)),
                            change.or_else(|| self.with_body(id, |it| it.enabled = true))?,
                        ))
                    }
                }
            }
            Gate::Body if node(ids[0]) != node(ids[1]) && simulation.ground().is_some() => {
                Some((msg!("fix-add-body", name = name(ids[0])), Change::AddBody(node(ids[0]))))
            }
            Gate::Types => {
                let id = ids.into_iter().find(has_body)?;
                Some((msg!("fix-dynamic", name = name(id)), self.with_body(id, |body| body.kind = BodyType::Dynamic)?))
            }
            Gate::Joint => {
                let joins = |id: &ComponentId| {
                    let ends = [Some(node(*id)), simulation.component(*id).link];
                    ids.iter().all(|&side| ends.contains(&Some(node(side))))
                };
                let id = simulation.joints().map(|(id, ..)| id).find(joins)?;
                let joint = scene::Joint { collide_connected: true, ..simulation.joint(id)?.clone() };
                Some((msg!("fix-collide-connected"), Change::Components(vec![(id, Component::Joint(joint))])))
            }
            Gate::Filter => self.refilter(true),
            Gate::Sensor if !self.explanation.meeting.notifies => {
                ids.into_iter().find(has_body).and_then(listen).filter(|_| !simulation.rules().is_cocos2dx())
            }
            Gate::Sensor => Some((msg!("fix-solid"), self.with_colliders(|it, _| it.sensor = false)?)),
            Gate::Listener if simulation.rules().is_cocos2dx() => {
                let change = self.with_colliders(|it, other| accept(&mut it.masks.contact_test, other.category))?;
                Some((msg!("fix-contact-test"), change))
            }
            Gate::Listener | Gate::Handler => {
                let is_deaf = |id: &ComponentId| {
                    simulation.body_of_collider(*id).and_then(|it| simulation.body(it)).is_some_and(|it| !it.listens)
                };
                let deaf = ids
                    .into_iter()
                    .filter(is_deaf)
                    .max_by_key(|&id| (!simulation.handlers_of(Some(id)).is_empty(), id == ids[0]))?;
                let is_wanted = gate == Gate::Listener || !simulation.handlers_of(Some(deaf)).is_empty();
                listen(deaf).filter(|_| is_wanted && !simulation.rules().is_cocos2dx())
            }
            _ => None,
        }
    }

    fn refilter(&self, meet: bool) -> Option<(Message, Change)> {
        let (simulation, ids) = (&self.simulation, self.explanation.colliders);
        if simulation.rules().is_cocos2dx() {
            let change = self.with_colliders(|own, other| {
                if own.masks.group == other.group && (own.masks.group < 0) == meet {
                    own.masks.group = 0;
                }
                if meet {
                    accept(&mut own.masks.collision, other.category)
                } else {
                    own.masks.collision &= !other.category
                }
            });
            return Some((if meet { msg!("fix-collision-add") } else { msg!("fix-collision-remove") }, change?));
        }
        let groups = ids.map(|id| simulation.filtering_group(id));
        let [a, b] = groups.map(|group| simulation.matrix().label(group));
        let title = if meet { msg!("fix-tick", a = a, b = b) } else { msg!("fix-untick", a = a, b = b) };
        Some((title, Change::Pair([groups[0].row()?, groups[1].row()?], meet)))
    }
}

/// Adds the category's lowest bit, unless the mask accepts it already.
fn accept(mask: &mut u32, category: u32) {
    if *mask & category == 0 {
        *mask |= category & category.wrapping_neg();
    }
}

fn side_effects(before: &Simulation, change: &Change, own: [ComponentId; 2]) -> Vec<([String; 2], Meeting)> {
    let mut after = before.clone();
    change.actions(before).into_iter().for_each(|action| _ = after.act(&mut (), action, Actor::User));
    let mut seen = BTreeSet::new();
    let kind =
        |id| (before.name_of(id), before.filter_of(id).category, before.collider(id).map(|it| it.masks.category));
    let kinds: Vec<_> =
        own.into_iter().chain(before.colliders()).filter(|&id| seen.insert(kind(id))).take(MOST_KINDS).collect();
    let pairs = kinds.iter().enumerate().flat_map(|(index, &a)| kinds[index + 1..].iter().map(move |&b| [a, b]));
    let changed = pairs.filter(|&pair| pair != own && meeting(before, pair) != meeting(&after, pair));
    changed.map(|pair| (pair.map(|id| before.name_of(id).to_owned()), meeting(&after, pair))).collect()
}
