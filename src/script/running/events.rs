//! Telling the `cc` module what the simulation does.

use std::collections::HashMap;

use rquickjs::Result;
use serde_json::{Value as Json, json};

use super::{bridge::Bridge, native::class_of, sandbox::Site};
use crate::{
    frame::{Action, ComponentId, NodeId},
    rules::Listener,
    scene::{Component, Node, Properties, Value, walk},
    simulation::{HostEvent, LifeCycle, Moment, Simulation},
};

impl Bridge<'_, '_> {
    pub fn pass_on(&self, event: HostEvent<'_>) {
        if !self.shared.has_loaded_game.replace(true) {
            self.report_failure(self.engine("loadGame", ()), Site::NOWHERE);
        }
        let outcome = match event {
            HostEvent::Created { first, nodes } => self.created(first, nodes),
            HostEvent::Moment(moment) => self.moment(moment),
            HostEvent::LifeCycle(id, stage) => self.life_cycle(id, stage),
            HostEvent::NodeDestroyed(id) => {
                self.shared.angles.borrow_mut().remove(&id);
                self.engine("nodeFreed", (id.0,))
            }
            HostEvent::Contact {
                callback,
                listener,
                serial,
                colliders: [a, b],
            } => {
                let key = (self.simulation().frame().rules().has_solver()).then_some(serial as f64);
                self.engine(
                    "contact",
                    (callback.event(), listener_name(listener), a.0, b.0, key),
                )
            }
            HostEvent::ContactOver(serial) => self.engine("retireContact", (serial as f64,)),
        };
        self.report_failure(outcome, Site::NOWHERE);
    }

    fn moment(&self, moment: Moment) -> Result<()> {
        let dt = self.simulation().frame().system().dt;
        let phase = |name: &str| self.engine::<()>("phase", (name, dt));
        match moment {
            // After `director.loadScene`, the module announces the launch itself.
            Moment::Launched if self.simulation().frame().number() > 0 => Ok(()),
            Moment::Launched => phase("loaded").map(|()| self.settle_promises()),
            Moment::Update => {
                self.shared.guards.borrow_mut().begin_frame();
                phase("clock")?;
                while self.engine("runNextTask", ())? {
                    self.settle_promises();
                }
                for input in self.shared.input.take() {
                    self.engine::<()>("play", (self.value_of(&json!(input))?,))?;
                    self.settle_promises();
                }
                phase("begin")?;
                if self.simulation().frame().system().paused {
                    Ok(())
                } else {
                    phase("update")
                }
            }
            Moment::BeforePhysics => phase("beforePhysics"),
            Moment::AfterPhysics => phase("afterPhysics"),
            Moment::FrameEnd => phase("end").map(|()| self.settle_promises()),
        }
    }

    fn life_cycle(&self, id: ComponentId, stage: LifeCycle) -> Result<()> {
        let call = |method: &str| self.engine::<()>("lifeCycle", (id.0, method));
        match stage {
            LifeCycle::Activating => self.activating(id),
            LifeCycle::Load => call("onLoad"),
            LifeCycle::Enable => call("onEnable"),
            LifeCycle::Disable => call("onDisable"),
            LifeCycle::Destroy => {
                call("onDestroy").and_then(|()| self.engine("componentFreed", (id.0,)))
            }
        }
    }

    fn activating(&self, id: ComponentId) -> Result<()> {
        let node = self.simulation().frame().component(id).node;
        let parent = self.simulation().frame().node(node).parent;
        // The user, and not a script, may have put it into the scene.
        self.engine::<()>("reparented", (node.0, parent.map(|parent| parent.0)))?;
        let is_new = !self.simulation().frame().component(id).is_loaded;
        if is_new {
            self.engine::<()>("lifeCycle", (id.0, "__preload"))?;
        }
        match self.engine("executionOrder", (id.0,))? {
            0 => Ok(()),
            order => self.act(Action::SetExecutionOrder(id, order)).map(drop),
        }
    }

    fn created(&self, first: NodeId, nodes: &[Node]) -> Result<()> {
        let all = walk(nodes);
        let records: Json = {
            let simulation = self.simulation();
            let ids = (first.0..).map(NodeId);
            for (id, (_, saved)) in ids
                .clone()
                .zip(&all)
                .filter(|(_, (_, saved))| saved.angle != 0.0)
            {
                let angles = (
                    simulation.frame().pose(id).rotation,
                    saved.tilt.extend(saved.angle),
                );
                self.shared.angles.borrow_mut().insert(id, angles);
            }
            let by_path = all
                .iter()
                .map(|(path, _)| path.as_str())
                .zip(ids.clone())
                .collect();
            let records = Records {
                simulation: &simulation,
                by_path,
            };
            ids.take(all.len()).map(|id| records.node(id)).collect()
        };
        self.engine("created", (self.value_of(&records)?,))
    }
}

fn listener_name(listener: Listener) -> &'static str {
    match listener {
        Listener::A => "a",
        Listener::B => "b",
        Listener::System => "system",
    }
}

/// Nodes that were made together, in the form of `NodeRecord` in `assets/cc/src/native.ts`.
struct Records<'a> {
    simulation: &'a Simulation,
    by_path: HashMap<&'a str, NodeId>,
}

impl Records<'_> {
    fn node(&self, id: NodeId) -> Json {
        let node = self.simulation.frame().node(id);
        let components: Json = node
            .components
            .iter()
            .map(|&id| self.component(id))
            .collect();
        json!({ "id": id, "parent": node.parent, "name": node.name, "components": components })
    }

    fn component(&self, id: ComponentId) -> Json {
        match &*self.simulation.frame().component(id).data {
            Component::Script(it) => {
                json!({ "id": id, "file": it.file, "fields": self.fields(&it.properties) })
            }
            Component::Foreign(it) => {
                json!({ "id": id, "type": it.class, "fields": self.fields(&it.properties) })
            }
            simulated => json!({ "id": id, "type": class_of(simulated), "fields": {} }),
        }
    }

    fn fields(&self, properties: &Properties) -> Json {
        Json::Object(
            properties
                .iter()
                .map(|(name, value)| (name.clone(), self.value(value)))
                .collect(),
        )
    }

    fn value(&self, value: &Value) -> Json {
        let node = |path: &str| {
            self.by_path
                .get(path)
                .copied()
                .or_else(|| self.simulation.frame().node_at(path))
        };
        match value {
            Value::Null => Json::Null,
            Value::Bool(flag) => json!(flag),
            Value::Number(number) => json!(number),
            Value::Text(text) => json!(text),
            Value::List(items) => items.iter().map(|item| self.value(item)).collect(),
            Value::Object(class, fields) => json!({ "type": class, "fields": self.fields(fields) }),
            Value::Node(path) => json!({ "node": node(path) }),
            Value::Component(path, place) => {
                json!({ "component": node(path).and_then(|node| self.simulation.frame().node(node).components.get(*place)) })
            }
            Value::Asset(uuid) => json!({ "asset": uuid }),
        }
    }
}
