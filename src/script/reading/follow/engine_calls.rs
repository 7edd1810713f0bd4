//! What calls to the engine, and to JavaScript's own library, give and do.

use oxc::syntax::operator::BinaryOperator;

use super::{
    Follower, Value, calls::Call, engine_properties::transform_change, operators::arithmetic,
};
use crate::{
    rules::RayMode,
    script::reading::{
        Act, BodyOperation, ColliderOperation, ColliderPick, GroupUse, NodeOperation, NodeRef,
        NodeStep, QueryKind, Root, ShapeFilter, SharedKind,
    },
};

impl Follower<'_> {
    /// A function or constructor that no script declares, by its dotted name.
    pub(super) fn outside_call(&mut self, name: &str, call: &Call) -> Value {
        let first = call.value(0);
        match name {
            "instantiate" => {
                let copy = first.node().unwrap_or(&NodeRef::UNKNOWN).copy(call.site);
                self.note(call.site, Act::Spawn(copy.clone()));
                return self.new_node(copy.root);
            }
            "Node" => return self.new_node(Root::Made(call.site)),
            "NodePool" => return Value::Pool,
            "Map" | "Set" | "Array" => return Value::many(Value::Unknown),
            "director.getScene" => return Value::Node(Root::Scene.into()),
            "find" => {
                return Value::Node(below(
                    call.value(1).node().unwrap_or(&Root::Scene.into()),
                    first,
                ));
            }
            "tween" | "Tween" => {
                return first.node().cloned().map(Value::Tween).unwrap_or_default();
            }
            "isValid" if first.node().is_some() => return Value::Presence,
            "Enum" | "Object.freeze" => return first.clone(),
            "Array.from" => return Value::many(first.item()),
            "Math.pow" => return arithmetic(BinaryOperator::Exponential, [first, call.value(1)]),
            "v2" | "v3" | "rect" | "Vec2" | "Vec3" | "Rect" => return vector_of(&call.values),
            "resources.load" => {
                let prefab = first
                    .text()
                    .map(|path| Value::Node(Root::Resource(path.to_owned()).into()));
                first
                    .text()
                    .into_iter()
                    .for_each(|path| self.note(call.site, Act::Load(path.to_owned())));
                self.put_off_functions(call, &[Value::Unknown, prefab.unwrap_or_default()]);
                return Value::Unknown;
            }
            _ => {}
        }
        let motion = call
            .values
            .iter()
            .find(|value| matches!(value, Value::Motion { .. }));
        match (name.split_once('.'), motion) {
            (
                Some(("Math", "hypot" | "sqrt") | ("Vec2", "len" | "distance")),
                Some(Value::Motion { read_at, .. }),
            ) => Value::Motion {
                read_at: *read_at,
                is_speed: true,
            },
            (Some(("Math" | "Vec2", _)), Some(motion)) => motion.clone(),
            (Some(("Vec2" | "Vec3" | "Rect", _)), _) => self.fill(call, 0, Value::Unknown),
            _ => self.engine_call(call),
        }
    }

    pub(super) fn engine_call(&mut self, call: &Call) -> Value {
        let result = self.event_call(call).or_else(|| match &call.holder {
            Value::System => self.query(call),
            Value::Shared(SharedKind::Contact, _) => Some(self.contact_call(call)),
            Value::Many(_) | Value::List(_) | Value::Shared(..) | Value::Kept(..) => {
                self.list_call(call)
            }
            Value::Local(_) | Value::World | Value::Motion { .. } => Some(self.vector_call(call)),
            Value::Outline(node, pick) => {
                let is_change = matches!(
                    call.name,
                    "set" | "push" | "pop" | "splice" | "add" | "multiplyScalar"
                );
                is_change.then(|| {
                    self.note(
                        call.site,
                        Act::Collider(node.clone(), *pick, ColliderOperation::Reshape),
                    )
                });
                is_change.then_some(Value::Unknown)
            }
            Value::Pool if call.name == "get" => Some(self.new_node(Root::Pooled(call.site))),
            Value::Pool => {
                self.reparent(call.value(0).node()?, &Value::Null, call.site);
                Some(Value::Unknown)
            }
            Value::Tween(node) => Some(self.tween_call(node, call)),
            holder => self.component_call(holder.node().unwrap_or(&NodeRef::UNKNOWN), call),
        });
        result.or_else(|| self.list_call(call)).unwrap_or_else(|| {
            self.put_off_functions(call, &[]);
            Value::Unknown
        })
    }

    fn component_call(&mut self, node: &NodeRef, call: &Call) -> Option<Value> {
        let found = |node: NodeRef, pick| self.classes.value_of(call.value(0), node, pick);
        let is_plain = matches!(call.holder, Value::Node(_)) || call.holder.is_vague();
        Some(match (call.name, &call.holder) {
            ("getComponent", _) => {
                let component = found(node.clone(), ColliderPick::First);
                if matches!(component, Value::Instance(..)) {
                    self.note_singled_out(node.side(), call.value(0).clone(), call.site);
                }
                component
            }
            ("getComponents", _) => Value::many(found(node.clone(), ColliderPick::Any)),
            ("getComponentInChildren", _) => found(node.then(NodeStep::Within), ColliderPick::Any),
            ("getComponentsInChildren", _) => {
                Value::many(found(node.then(NodeStep::Within), ColliderPick::Any))
            }
            ("addComponent", _) => {
                let added = found(node.clone(), ColliderPick::Any);
                match &added {
                    Value::Body(node) => {
                        self.note(call.site, Act::Body(node.clone(), BodyOperation::Add))
                    }
                    Value::Collider(node, pick) => {
                        self.note(
                            call.site,
                            Act::Collider(node.clone(), *pick, ColliderOperation::Add),
                        );
                    }
                    Value::Instance(class, _) => {
                        self.note(call.site, Act::AddScript(node.clone(), *class))
                    }
                    _ => {}
                }
                added
            }
            ("apply", Value::Collider(..) | Value::Unknown) if call.values.is_empty() => {
                let pick = if let Value::Collider(_, pick) = call.holder {
                    pick
                } else {
                    ColliderPick::Any(ShapeFilter::Any)
                };
                self.note(
                    call.site,
                    Act::Collider(node.clone(), pick, ColliderOperation::Apply),
                );
                Value::Unknown
            }
            ("getLinearVelocityFromWorldPoint", _) => self.fill(
                call,
                1,
                Value::Motion {
                    read_at: call.site,
                    is_speed: false,
                },
            ),
            ("convertToWorldSpaceAR" | "getWorldPoint", _) => self.fill(call, 1, Value::World),
            ("getBoundingBoxToWorld", _) => Value::World,
            ("getBoundingBox", _) => Value::Local(node.clone()),
            _ if is_plain => return self.node_call(node, call),
            _ => return None,
        })
    }

    fn node_call(&mut self, node: &NodeRef, call: &Call) -> Option<Value> {
        let change = match call.name {
            "getChildByName" | "getChildByPath" => {
                return Some(Value::Node(below(node, call.value(0))));
            }
            "getParent" => return Some(Value::Node(node.then(NodeStep::Parent))),
            "getPosition" if !call.holder.is_vague() => {
                return Some(self.fill(call, 0, Value::Local(node.clone())));
            }
            "getWorldPosition" => return Some(self.fill(call, 0, Value::World)),
            "setPosition" | "setWorldPosition" | "translate" => NodeOperation::Move,
            "setRotation"
            | "setRotationFromEuler"
            | "setWorldRotation"
            | "setWorldRotationFromEuler" => NodeOperation::Turn,
            "rotate" | "lookAt" => NodeOperation::Turn,
            "setScale" | "setWorldScale" => NodeOperation::Scale,
            "destroy" => NodeOperation::Destroy,
            "removeFromParent" => NodeOperation::Deactivate,
            "setParent" | "addChild" | "insertChild" | "removeChild" => {
                let unknown = NodeRef::UNKNOWN;
                let other = call.value(0).node().unwrap_or(&unknown);
                match call.name {
                    "setParent" => self.reparent(node, call.value(0), call.site),
                    "removeChild" => self.reparent(other, &Value::Null, call.site),
                    _ => self.reparent(other, &call.holder, call.site),
                }
                return Some(Value::Unknown);
            }
            _ => return None,
        };
        self.change_node(node, change, call.site);
        Some(Value::Unknown)
    }

    fn tween_call(&mut self, node: &NodeRef, call: &Call) -> Value {
        if let ("to" | "by", Value::Object(properties)) = (call.name, call.value(1)) {
            let outer = self.now.waited_at.replace(call.site);
            for change in properties
                .iter()
                .filter_map(|(name, _)| transform_change(name))
            {
                self.change_node(node, change, call.site);
            }
            self.now.waited_at = outer;
        }
        self.put_off_functions(call, &[]);
        call.holder.clone()
    }

    fn query(&mut self, call: &Call) -> Option<Value> {
        let (kind, places) = match (call.name, call.value(2)) {
            ("raycast", Value::Null) => (QueryKind::Ray(Some(RayMode::Closest)), 2),
            ("raycast", Value::Number(mode)) => {
                (QueryKind::Ray(RayMode::ALL.get(*mode as usize).copied()), 2)
            }
            ("raycast", _) => (QueryKind::Ray(None), 2),
            ("testPoint" | "testAABB", _) => (QueryKind::Area, 1),
            _ => return None,
        };
        let local_to = call
            .values
            .iter()
            .take(places)
            .find_map(|place| match place {
                Value::Local(node) => Some(node.clone()),
                _ => None,
            });
        let mask = call
            .arguments
            .get(3)
            .filter(|_| call.value(3).numbers() != [f64::from(u32::MAX)]);
        self.note(
            call.site,
            Act::Query {
                kind,
                masked: mask.is_some(),
                local_to,
            },
        );
        mask.into_iter()
            .for_each(|mask| self.note_group(GroupUse::RayMask, call.value(3), mask, call.site));
        if kind != QueryKind::Area {
            return Some(Value::many(Value::Unknown));
        }
        self.now.area_queries.push(call.site);
        Some(Value::Shared(
            SharedKind::AreaResults,
            self.now.area_queries.len(),
        ))
    }

    fn vector_call(&mut self, call: &Call) -> Value {
        let changed = match (call.name, &call.holder) {
            ("clone" | "toVec2" | "toVec3", _) => return call.holder.clone(),
            ("length" | "lengthSqr", Value::Motion { read_at, .. }) => {
                return Value::Motion {
                    read_at: *read_at,
                    is_speed: true,
                };
            }
            ("length" | "lengthSqr" | "equals" | "toString", _) => return Value::Unknown,
            ("add" | "add2f" | "add3f" | "subtract" | "subtract2f" | "subtract3f", _) => {
                arithmetic(BinaryOperator::Addition, [&call.holder, call.value(0)])
            }
            ("set", _) => vector_of(&call.values),
            _ => Value::Unknown,
        };
        self.store(call.object, changed.clone(), call.site);
        changed
    }

    /// The result of a call that also writes it into the argument at `index`, if that is given.
    fn fill(&mut self, call: &Call, index: usize, result: Value) -> Value {
        call.arguments
            .get(index)
            .into_iter()
            .for_each(|out| self.store(out, result.clone(), call.site));
        result
    }

    fn list_call(&mut self, call: &Call) -> Option<Value> {
        let list = &call.holder;
        let is_list = matches!(
            list,
            Value::Many(_) | Value::List(_) | Value::Shared(..) | Value::Kept(..)
        );
        match (call.name, call.value(0)) {
            (
                "forEach" | "map" | "filter" | "find" | "findIndex" | "some" | "every" | "sort",
                Value::Function(each),
            ) => {
                let items = self.items_to_follow(list);
                let visit = |item| {
                    self.call_closure(
                        each,
                        call.value(1),
                        &[item, Value::Unknown, Value::Unknown],
                        call.site,
                    )
                };
                let results = items
                    .into_iter()
                    .map(visit)
                    .reduce(Value::or)
                    .unwrap_or_default();
                Some(match call.name {
                    "map" => Value::many(results),
                    "filter" | "sort" => Value::many(list.item()),
                    "find" => list.item(),
                    _ => Value::Unknown,
                })
            }
            ("set", _) if !is_list && !matches!(vector_of(&call.values), Value::Unknown) => {
                self.store(call.object, vector_of(&call.values), call.site);
                Some(Value::Unknown)
            }
            _ if !is_list => None,
            ("push" | "unshift" | "add" | "set", _) if !matches!(list, Value::Shared(..)) => {
                self.add_item(call.object, list, call.values.last()?.clone(), call.site);
                Some(Value::Unknown)
            }
            ("pop" | "shift" | "get" | "at", _) => Some(list.item().loosened()),
            ("slice" | "concat" | "values" | "splice", _) => Some(Value::many(list.item())),
            _ => None,
        }
    }
}

fn below(node: &NodeRef, path: &Value) -> NodeRef {
    let Some(path) = path.text() else {
        return node.then(NodeStep::AnyChild);
    };
    path.split('/')
        .filter(|name| !name.is_empty())
        .fold(node.clone(), |node, name| {
            node.then(NodeStep::Child(name.into()))
        })
}

/// A vector or box is in the space of its first two coordinates.
fn vector_of(parts: &[Value]) -> Value {
    let position = || parts.iter().take(2);
    let world = position().find(|part| **part == Value::World);
    let other = || position().find(|part| matches!(part, Value::Local(_) | Value::Motion { .. }));
    world.or_else(other).cloned().unwrap_or_default()
}
