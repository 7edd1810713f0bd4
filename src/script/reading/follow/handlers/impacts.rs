//! Whether a `begin-contact` handler works out damage from a velocity.
//!
//! Only names can tell what a number is for:
//!
//! ```ts
//! const speed = own.body.linearVelocity.length();
//! enemy.takeDamage(speed);  // given to something with a word for damage in its name
//! this.armour -= speed;     // or taken off something
//! ```

use oxc::syntax::operator::BinaryOperator;

use super::{Interpreter, Value};
use crate::script::reading::{Act, Site};

const WORDS_FOR_DAMAGE: [&str; 6] = ["damage", "dmg", "hurt", "impact", "health", "hp"];

impl Interpreter<'_> {
    /// A value is passed to a method of this name.
    pub fn note_passed_to(&mut self, value: &Value, method: &str) {
        if let Value::Velocity { read_at, .. } = *value
            && is_about_damage(method)
        {
            self.record_impact(read_at);
        }
    }

    /// A value is assigned to a field of this name, perhaps by an operator such as `-=`.
    pub fn note_assigned_to(
        &mut self,
        value: &Value,
        field: &str,
        operator: Option<BinaryOperator>,
    ) {
        let Value::Velocity { read_at, .. } = *value else {
            return;
        };
        // A name of one letter is a coordinate, as in `position.x -= velocity.x`.
        let is_taken_off = operator == Some(BinaryOperator::Subtraction) && field.len() > 1;
        if is_taken_off || is_about_damage(field) {
            self.record_impact(read_at);
        }
    }

    fn record_impact(&mut self, velocity_read_at: Site) {
        if self.is_in_begin_handler() {
            self.record(velocity_read_at, Act::ImpactFromVelocity);
        }
    }
}

fn is_about_damage(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    WORDS_FOR_DAMAGE.iter().any(|word| name.contains(word))
}
