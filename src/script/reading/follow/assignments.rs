//! Following assignments. What one does depends on its target:
//!
//! ```ts
//! speed = 5;                // a variable of this run
//! this.target = enemy;      // a field of the project's class, which later runs see too
//! this.bullets[i] = node;   // an item, which tells what the list holds
//! collider.sensor = true;   // a property of the engine, which records a fact
//! ```

use oxc::syntax::operator::BinaryOperator;

use super::{Interpreter, Value, operators::arithmetic};
use crate::script::reading::{
    Act, Site,
    syntax::{Expr, ExprKind, MemberAccess, Symbol},
};

/// The right side of an assignment, and the place of the whole.
pub struct AssignedValue<'a> {
    pub value: &'a Value,
    /// Where the value is unknown, the code may still name it, as `Groups.ENEMY` does.
    pub code: &'a Expr,
    pub site: Site,
}

impl Interpreter<'_> {
    /// `target = source`, or with an operator `target += source` and the like.
    pub fn assign(
        &mut self,
        target: &Expr,
        operator: Option<BinaryOperator>,
        source: &Expr,
        site: Site,
    ) -> Value {
        let right = self.evaluate(source);
        self.note_assigned_to(&right, target.member_name().unwrap_or_default(), operator);
        let value = match (operator, &target.kind) {
            (None, _) => right,
            (Some(operator), ExprKind::Variable(symbol)) => {
                arithmetic(operator, &self.variable(*symbol), &right)
            }
            (Some(_), _) => {
                // `--this.contacts` reads the field too.
                self.run.work.state_reads += 1;
                Value::Unknown
            }
        };
        match &target.kind {
            ExprKind::Variable(symbol) => self.assign_variable(*symbol, value.clone()),
            ExprKind::Member(access) => {
                let assigned = AssignedValue {
                    value: &value,
                    code: source,
                    site,
                };
                self.assign_member(access, &assigned);
            }
            _ => {}
        }
        value
    }

    fn assign_variable(&mut self, symbol: Symbol, mut value: Value) {
        // After a branch, the variable may still hold what it did before.
        let is_in_branch = !self.run.arms.is_empty();
        let earlier = self.run.locals.remove(&symbol).unwrap_or_default();
        if is_in_branch && !earlier.is_vague() {
            value = self.either(earlier, value);
        }
        self.run.locals.insert(symbol, value);
    }

    fn assign_member(&mut self, access: &MemberAccess, assigned: &AssignedValue) {
        let site = assigned.site;
        let object = self.evaluate(&access.object);
        let key = self.evaluate(&access.key);
        // A write to a contact that is still live does no harm, however late it comes.
        if !self.is_contact_taken_along(&access.object, &object) {
            self.note_read_inside(&object, site);
        } else if let Some(name) = key.text() {
            self.set_contact_property(name, assigned.value, site);
            return;
        }
        self.note_copy_changed(&access.object, site);
        self.note_vector_changed(&access.object, &object, site);
        self.note_hits_lost(assigned.value);
        if let Some(name) = key.text() {
            self.note_member_assigned(&object, name, assigned);
        }
        if object == Value::CollisionMatrix {
            self.record(site, Act::EditMatrix);
        } else if let Some(name) = key.text() {
            // As in `for (const name of ['Hero', 'Enemy']) Groups[name] = …`.
            if access.key.text().is_none() {
                self.filled_tables.add(&object);
            }
            let is_declared = self.write_class_member(&object, name, assigned.value, site);
            if !is_declared {
                self.set_engine_property(&object, name, assigned);
            }
        } else if object.is_list() {
            self.add_item(&access.object, &object, assigned.value.clone(), site);
        } else {
            self.filled_tables.add(&object);
            // Even without a name, `collider.points[0] = …` changes the collider's geometry.
            self.set_engine_property(&object, "", assigned);
        }
    }

    /// Puts a value in a variable or a field, as a call that fills or changes its argument does.
    pub fn store(&mut self, target: &Expr, value: Value, site: Site) {
        match &target.kind {
            ExprKind::Variable(symbol) => self.assign_variable(*symbol, value),
            ExprKind::Member(access) => {
                // The call has evaluated the object once already. Only these can be evaluated
                // again without doing anything twice.
                if matches!(access.object.kind, ExprKind::This | ExprKind::Variable(_)) {
                    let object = self.evaluate(&access.object);
                    let name = access.key.text().unwrap_or_default();
                    self.write_class_member(&object, name, &value, site);
                }
            }
            _ => {}
        }
    }

    /// Learns that the list, which `list_code` names, may hold this item too.
    pub fn add_item(&mut self, list_code: &Expr, list: &Value, item: Value, site: Site) {
        let longer = list.clone().join(Value::collection_of(item.widened()));
        self.store(list_code, longer.bounded(), site);
    }
}
