//! Which expressions give one and the same vector. Its methods change it and give it back:
//!
//! ```ts
//! const to = from.add(step);  // `to` is `from`, so a ray between them has no length
//! ```

use super::{
    Interpreter,
    copies::{CHANGING_METHODS, without_casts},
};
use crate::script::reading::{
    Site,
    syntax::{Expr, ExprKind, Symbol},
};

#[derive(Clone)]
pub struct NamedVector {
    /// None is `this`.
    variable: Option<Symbol>,
    members: Vec<String>,
    /// The code that gives it to be changed, or to be named anew.
    pub shared_at: Option<Site>,
}

impl NamedVector {
    fn at(variable: Option<Symbol>) -> Self {
        Self {
            variable,
            members: Vec::new(),
            shared_at: None,
        }
    }

    pub fn is(&self, other: &Self) -> bool {
        self.variable == other.variable && self.members == other.members
    }
}

impl Interpreter<'_> {
    /// A variable gets its first value, which may be a vector that has a name already.
    pub fn note_vector_named(&mut self, symbol: Symbol, initial: &Expr) {
        // A field may be given another vector meanwhile, so only variables are followed.
        if let Some(mut vector) = self.vector_behind(initial)
            && let Some(original) = vector.variable
            && vector.members.is_empty()
            && !self.program.reassigned.contains(&symbol)
            && !self.program.reassigned.contains(&original)
        {
            vector.shared_at = vector.shared_at.or(Some(initial.site));
            self.run.queries.aliases.insert(symbol, vector);
        }
    }

    /// Which object the code gives, if it names one.
    pub fn vector_behind(&self, code: &Expr) -> Option<NamedVector> {
        match &without_casts(code).kind {
            ExprKind::Variable(symbol) => match self.run.queries.aliases.get(symbol) {
                Some(vector) => Some(vector.clone()),
                None if self.run.locals.contains_key(symbol) => {
                    Some(NamedVector::at(Some(*symbol)))
                }
                // It may be a class, as in `Vec2.add(out, a, b)`.
                None => None,
            },
            ExprKind::This => Some(NamedVector::at(None)),
            ExprKind::Member(access) => {
                let mut vector = self.vector_behind(&access.object)?;
                vector.members.push(access.key.text()?.to_owned());
                vector.shared_at = None;
                Some(vector)
            }
            ExprKind::Call(callee, _) => {
                let ExprKind::Member(access) = &callee.kind else {
                    return None;
                };
                if !CHANGING_METHODS.contains(&access.key.text()?) {
                    return None;
                }
                let mut vector = self.vector_behind(&access.object)?;
                let is_declared_here = matches!(access.object.kind, ExprKind::Variable(_));
                if is_declared_here || vector.shared_at.is_none() {
                    vector.shared_at = Some(access.object.site);
                }
                Some(vector)
            }
            _ => None,
        }
    }
}
