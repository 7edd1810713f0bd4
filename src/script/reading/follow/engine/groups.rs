//! Values that are used as a group or a mask, and how they are written.
//!
//! ```ts
//! 1 << 2, PhysicsGroup.ENEMY  // Bits
//! 2, ENEMY, Groups.ENEMY      // Plain, and so perhaps the number of a row
//! Layers.Enum.UI_2D           // Layer
//! ```

use oxc::syntax::operator::{BinaryOperator, UnaryOperator};

use super::{Interpreter, Value};
use crate::script::reading::{
    Act, GroupSpelling, GroupUse, GroupValue, Site,
    follow::tables::PLACEHOLDER,
    syntax::{Expr, ExprKind, MemberKind},
};

/// The `ENEMY` of `PhysicsGroup2D.ENEMY`, under any of that table's names.
pub fn name_in_group_table(path: &str) -> Option<&str> {
    let (table, name) = path.rsplit_once('.')?;
    let is_group_table = table.trim_end_matches("2D").ends_with("PhysicsGroup");
    is_group_table.then_some(name)
}

pub fn spelling_of(value: &Value, code: &Expr) -> GroupSpelling {
    match value {
        Value::Layer => GroupSpelling::Layer,
        Value::Text(name) => GroupSpelling::Text(name.to_string()),
        Value::External(path) if name_in_group_table(path).is_some() => GroupSpelling::Bits,
        _ if shifts_bits(code) => GroupSpelling::Bits,
        _ => GroupSpelling::Plain,
    }
}

fn shifts_bits(code: &Expr) -> bool {
    match &code.kind {
        ExprKind::Binary(BinaryOperator::ShiftLeft, _)
        | ExprKind::Unary(UnaryOperator::BitwiseNot, _) => true,
        ExprKind::Binary(_, operands) => operands.iter().any(shifts_bits),
        _ => false,
    }
}

impl<'a> Interpreter<'a> {
    /// For `this.mask`, what follows the `=` where the class declares it.
    fn initial_of_own_field(&self, code: &Expr) -> Option<&'a Expr> {
        let (ExprKind::Member(access), Value::Instance(class, _)) = (&code.kind, &self.run.this)
        else {
            return None;
        };
        let (_, member) = self.classes.member(*class, code.member_name()?, |_| true)?;
        match (&access.object.kind, &member.kind) {
            (ExprKind::This, MemberKind::Field { initial, .. }) => initial.as_ref(),
            _ => None,
        }
    }

    /// There is a fact for each number that the value may be, and one with no number if it may be
    /// something else too.
    pub fn record_group_use(&mut self, usage: GroupUse, value: &Value, code: &Expr, site: Site) {
        let is_certain = matches!(value, Value::Number(_));
        // A constant is spelt where it is declared, and may take its name from a table there.
        let declared = match code.kind {
            ExprKind::Variable(symbol) => self.program.globals.get(&symbol),
            _ => self.initial_of_own_field(code).filter(|_| is_certain),
        };
        let named = declared
            .filter(|declared| is_certain && declared.member_name().is_some())
            .unwrap_or(code);
        let fact_for = |number| {
            let value = GroupValue {
                number,
                name: named.member_name().map(str::to_owned),
                spelling: spelling_of(value, declared.unwrap_or(code)),
                code: named.site,
            };
            Act::Group(usage.clone(), value)
        };
        for &number in value.numbers() {
            // A variable that starts as -1 and is assigned elsewhere is not meant to be used so.
            if is_certain || number != PLACEHOLDER {
                self.record(site, fact_for(Some(number as i64)));
            }
        }
        if !is_certain {
            self.record(site, fact_for(None));
        }
    }
}
