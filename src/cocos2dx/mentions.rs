//! What a function's code names, found without following it.

use std::collections::BTreeSet;

use super::{
    Field, Span,
    constant::{Constant, Name},
    syntax::{Call, Callee, Expr, ExprKind, Function, Path},
    visit::visit,
};

pub const LOADS_SHAPES: &str = "addShapesWithFile";
pub const MAKES_FROM_SHAPES: [&str; 2] = ["setBodyOnSprite", "createBodyWithName"];
const MAKES_WORLD: [&str; 3] = ["createWithPhysics", "initWithPhysics", "newPhysicsScene"];

/// How a call names what it calls.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Called {
    /// A function or a method, of whatever class.
    Any(Name),
    /// `Class::name`.
    Of(Name, Name),
    /// `new Class`, or `Class::create`.
    Maker(Name),
}

#[derive(Default)]
pub struct Mentions {
    pub calls: BTreeSet<Called>,
    /// Variables and fields, by their last names.
    pub assigned: BTreeSet<Name>,
    /// Every name but those that are only called or assigned, and the last word of every string.
    pub names: BTreeSet<Name>,
    /// The calls that set a mask.
    pub setters: Vec<Span>,
    pub makes_shapes: bool,
    /// It makes a contact listener, or gives one a handler.
    pub listens: bool,
    pub sets_tags: bool,
    pub makes_world: bool,
    /// It makes a scene, whether or not that has a physics world.
    pub makes_scene: bool,
    /// The last names of what it gives to the event dispatcher.
    pub added_listeners: BTreeSet<Name>,
    /// It has the last callback's name as it was spelled up to 3.6.
    pub misspells_separate: bool,
}

impl Called {
    pub fn name(&self) -> &str {
        match self {
            Self::Any(name) | Self::Of(_, name) | Self::Maker(name) => name,
        }
    }
}

pub fn is_shape_maker(path: &Path) -> bool {
    let is_of_shapes = |class: &Name| {
        &**class == "PhysicsBody"
            || (class.starts_with("PhysicsShape") && !class.ends_with("Cache"))
    };
    path.name.starts_with("create") && path.scope.last().is_some_and(is_of_shapes)
}

pub fn is_listener_maker(path: &Path) -> bool {
    let class = path.scope.last();
    class.is_some_and(|class| class.starts_with("EventListenerPhysicsContact"))
        && &*path.name == "create"
}

impl Mentions {
    pub fn of(function: &Function) -> Self {
        let mut mentions = Self::default();
        for (name, _) in &function.initializers {
            mentions.assigned.insert(name.clone());
            mentions.calls.insert(Called::Maker(name.clone()));
        }
        let mut not_read = BTreeSet::new();
        visit(&function.body, &mut |expr| match &expr.kind {
            ExprKind::Call(call) => {
                if let Callee::Value(callee) = &call.callee {
                    not_read.insert(callee.span);
                }
                mentions.add_call(call, expr.span);
            }
            ExprKind::Assign(target, ..) => {
                not_read.insert(target.span);
                mentions.add_assignment(target);
            }
            ExprKind::New(class, _) => {
                mentions.calls.insert(Called::Maker(class.clone()));
                mentions.names.insert(class.clone());
            }
            ExprKind::Table(entries) => {
                // `display.newScene(name, {physics = true})`.
                for key in entries.iter().filter_map(|(key, _)| key.as_ref()) {
                    if let ExprKind::Literal(Constant::Text(text)) = &key.kind {
                        mentions.makes_world |= &**text == "physics";
                    }
                }
            }
            ExprKind::Literal(Constant::Text(text)) => {
                let last_word = text.rsplit(['.', '/']).next().unwrap_or_default();
                mentions.names.insert(last_word.into());
            }
            _ => {
                if let Some(name) = expr.last_name()
                    && !not_read.contains(&expr.span)
                {
                    mentions.listens |= name.starts_with("EVENT_PHYSICS_CONTACT");
                    mentions.misspells_separate |= name.ends_with("CONTACT_SEPERATE");
                    mentions.names.insert(name.clone());
                }
            }
        });
        mentions
    }

    fn add_assignment(&mut self, target: &Expr) {
        let name = match &target.kind {
            ExprKind::Index(table, _) => table.last_name(),
            _ => target.last_name(),
        };
        if let Some(name) = name {
            self.misspells_separate |= &**name == "onContactSeperate";
            self.listens |= name.starts_with("onContact");
            self.assigned.insert(name.clone());
        }
    }

    fn add_call(&mut self, call: &Call, span: Span) {
        let Some(name) = call.name() else {
            return;
        };
        let class = match &call.callee {
            Callee::Named(path) => {
                self.makes_shapes |= is_shape_maker(path);
                self.listens |= is_listener_maker(path);
                path.scope.last()
            }
            _ => None,
        };
        if let Some(class) = class {
            self.calls.insert(Called::Of(class.clone(), name.clone()));
            self.names.insert(class.clone());
            self.makes_scene |= &**class == "Scene" || &**name == "newScene";
            if name.starts_with("create") {
                self.calls.insert(Called::Maker(class.clone()));
            }
        } else {
            self.calls.insert(Called::Any(name.clone()));
        }
        let is_of_masks = Field::mask_of_method(name, "set").is_some();
        if is_of_masks && matches!(call.callee, Callee::Method(..)) && call.arguments.len() == 1 {
            self.setters.push(span);
        }
        self.makes_shapes |= MAKES_FROM_SHAPES.contains(&&**name);
        self.makes_world |= MAKES_WORLD.contains(&&**name);
        self.sets_tags |= matches!(&**name, "setTag" | "setName")
            || (&**name == "addChild" && call.arguments.len() == 3);
        if name.starts_with("addEventListener") {
            let listener = call.arguments.first().and_then(Expr::last_name);
            self.added_listeners.extend(listener.cloned());
        }
    }

    pub fn is_about_shapes(&self) -> bool {
        self.makes_shapes || !self.setters.is_empty()
    }
}
