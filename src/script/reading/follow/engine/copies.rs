//! The vectors that the engine hands out, but does not read back.
//!
//! ```ts
//! body.linearVelocity.y = 5;        // lost
//! const velocity = body.linearVelocity;
//! velocity.y = 5;                   // lost too, unless the variable is used again, as in:
//! body.linearVelocity = velocity;
//! ```

use std::{collections::HashMap, mem};

use super::{Interpreter, Value};
use crate::script::reading::{
    Act, CopiedVector, NodeStage, Site,
    syntax::{Expr, ExprKind, Symbol},
};

/// The methods of a vector that change it. `Vec2` has static ones too, which change their first
/// argument.
pub const CHANGING_METHODS: [&str; 19] = [
    "set",
    "add",
    "add2f",
    "subtract",
    "subtract2f",
    "multiply",
    "multiply2f",
    "multiplyScalar",
    "divide",
    "divide2f",
    "negative",
    "negate",
    "normalize",
    "lerp",
    "clampf",
    "rotate",
    "copy",
    "zero",
    "scaleAndAdd",
];

#[derive(Default)]
pub struct Copies {
    /// The expressions that have given one.
    read_at: HashMap<Site, CopiedVector>,
    in_variables: HashMap<Symbol, CopiedVector>,
    /// Changes that are lost, unless the rest of the run uses them.
    unused: Vec<UnusedChange>,
}

struct UnusedChange {
    site: Site,
    vector: CopiedVector,
    variable: Option<Symbol>,
}

impl Interpreter<'_> {
    pub fn note_copy_read(&mut self, vector: CopiedVector, site: Site) {
        self.run.copies.read_at.insert(site, vector);
    }

    /// A variable gets its first value.
    pub fn note_copy_kept(&mut self, symbol: Symbol, initial: &Expr) {
        if let Some(vector) = self.copy_given_by(initial)
            && !self.program.reassigned.contains(&symbol)
        {
            self.run.copies.in_variables.insert(symbol, vector);
        }
    }

    /// A variable is read, or a function takes it along.
    pub fn note_variable_used(&mut self, symbol: Symbol) {
        let unused = &mut self.run.copies.unused;
        unused.retain(|change| change.variable != Some(symbol));
    }

    /// The system keeps a change to its gravity, and passes it on at the next assignment.
    pub fn note_gravity_assigned(&mut self) {
        let unused = &mut self.run.copies.unused;
        unused.retain(|change| change.vector != CopiedVector::Gravity);
    }

    /// A change within the assignment is used by it, as in `body.linearVelocity = v2(v.x *= 2, 0)`.
    pub fn note_velocity_assigned(&mut self, assignment: Site) {
        let unused = &mut self.run.copies.unused;
        unused.retain(|change| !assignment.contains(change.site));
    }

    /// A statement has been evaluated. A call that is one is made for its effect alone.
    pub fn note_call_on_copy(&mut self, statement: &Expr) {
        let mut call = statement;
        // In a chain such as `velocity.normalize().multiplyScalar(5)`, each gives the same vector.
        while let ExprKind::Call(callee, arguments) = &call.kind
            && let ExprKind::Member(access) = &callee.kind
            && let Some(method) = access.key.text()
            && CHANGING_METHODS.contains(&method)
        {
            let changed = if self.is_vector_class(&access.object) {
                arguments.first()
            } else {
                Some(&access.object)
            };
            if let Some(changed) = changed {
                self.note_copy_changed(changed, statement.site);
            }
            call = &access.object;
        }
    }

    fn is_vector_class(&mut self, code: &Expr) -> bool {
        if self.run.copies.read_at.is_empty() {
            return false;
        }
        let class = self.evaluate_outside_run(code, Value::Unknown);
        matches!(class, Value::External(name) if &*name == "Vec2")
    }

    /// What `object`, which has been evaluated, gives is changed in place.
    pub fn note_copy_changed(&mut self, object: &Expr, site: Site) {
        let Some(vector) = self.copy_given_by(object) else {
            return;
        };
        // Until a body is made, the vector is what it will start with.
        if let CopiedVector::Velocity(node) = &vector
            && self.run.stage_of(node) == NodeStage::Detached
        {
            return;
        }
        let variable = match without_casts(object).kind {
            ExprKind::Variable(symbol) => Some(symbol),
            _ => None,
        };
        let change = UnusedChange {
            site,
            vector,
            variable,
        };
        self.run.copies.unused.push(change);
    }

    /// Ends a run.
    pub fn conclude_copies(&mut self) {
        for change in mem::take(&mut self.run.copies.unused) {
            self.record(change.site, Act::WriteToCopy(change.vector));
        }
    }

    fn copy_given_by(&self, code: &Expr) -> Option<CopiedVector> {
        let code = without_casts(code);
        let copies = &self.run.copies;
        match &code.kind {
            ExprKind::Variable(symbol) => copies.in_variables.get(symbol).cloned(),
            ExprKind::Member(_) => copies.read_at.get(&code.site).cloned(),
            _ => None,
        }
    }
}

pub fn without_casts(mut code: &Expr) -> &Expr {
    while let ExprKind::Cast(inner, _) = &code.kind {
        code = inner;
    }
    code
}
