//! What a call on a contact does in each callback.

use serde::{Deserialize, Serialize};

use super::{Callback, ContactApi, RuleSet, Solver, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ContactCall {
    SetFriction(f64),
    SetRestitution(f64),
    /// Metres a second in Creator, points a second in cocos2d-x.
    SetTangentSpeed(f64),
    ResetFriction,
    ResetRestitution,
    SetDisabled(bool),
    SetDisabledOnce(bool),
    /// Box2D's own switch, which the next update turns on again.
    SetEnabled(bool),
    ReadImpulse,
    ReturnFalse,
    Ignore,
}

impl ContactCall {
    /// The number that the call hands to the solver.
    pub fn asked(self) -> Option<f64> {
        match self {
            Self::SetFriction(value)
            | Self::SetRestitution(value)
            | Self::SetTangentSpeed(value) => Some(value),
            _ => None,
        }
    }

    /// As code spells it.
    pub fn code(self) -> String {
        match self {
            Self::SetFriction(value) => format!("setFriction({value})"),
            Self::SetRestitution(value) => format!("setRestitution({value})"),
            Self::SetTangentSpeed(value) => format!("setTangentSpeed({value})"),
            Self::ResetFriction => "resetFriction()".to_owned(),
            Self::ResetRestitution => "resetRestitution()".to_owned(),
            Self::SetDisabled(on) => format!("disabled = {on}"),
            Self::SetDisabledOnce(on) => format!("disabledOnce = {on}"),
            Self::SetEnabled(on) => format!("setEnabled({on})"),
            Self::ReadImpulse => "getImpulse()".to_owned(),
            Self::ReturnFalse => "return false".to_owned(),
            Self::Ignore => "ignore()".to_owned(),
        }
    }

    /// The verdict as far as it is known when the call is made. `solved` is false for a sensor, and
    /// for any other contact that never reaches the solver.
    pub fn verdict(self, rules: RuleSet, callback: Callback, solved: bool) -> Verdict {
        use Callback::{Begin, End, PostSolve, PreSolve};
        let is_answer = matches!(self, Self::ReturnFalse | Self::Ignore);
        let is_switch = matches!(
            self,
            Self::SetDisabled(_) | Self::SetDisabledOnce(_) | Self::SetEnabled(_)
        );
        match rules.contact_api {
            ContactApi::None => return Verdict::NoContactObject,
            ContactApi::Flags if is_answer => return Verdict::OtherEngine,
            ContactApi::Answers if is_switch => return Verdict::OtherEngine,
            ContactApi::Flags | ContactApi::Answers => {}
        }
        match (self, callback) {
            (Self::ReadImpulse, PostSolve) => Verdict::Applied,
            (Self::ReadImpulse, _) => Verdict::NoImpulse,
            (Self::ReturnFalse, PostSolve | End) => Verdict::AnswerUnused,
            (_, End) => Verdict::ContactOver,
            (_, Begin | PostSolve) if self.needs_pre_solve(rules) => Verdict::OnlyInPreSolve,
            // These two also stop preSolve, so they count even where nothing is pushed.
            (Self::ReturnFalse, Begin) | (Self::Ignore, _) => Verdict::LastsUntilEnd,
            (_, Begin | PreSolve | PostSolve) if !solved => Verdict::NeverSolved,
            (_, PostSolve) => Verdict::AfterSolve,
            (Self::SetDisabledOnce(_) | Self::SetEnabled(_), Begin | PreSolve) => {
                Verdict::OneSolveOnly
            }
            // Chipmunk mixes the material afresh before each solve.
            (_, Begin | PreSolve) if rules.solver == Solver::Chipmunk => Verdict::OneSolveOnly,
            (_, Begin | PreSolve) => Verdict::LastsUntilEnd,
        }
    }

    fn needs_pre_solve(self, rules: RuleSet) -> bool {
        match self {
            Self::ReturnFalse => false,
            // An engine whose listeners answer hands them the contact's settings in preSolve alone.
            Self::SetDisabled(_) | Self::SetEnabled(_) | Self::SetTangentSpeed(_) => {
                rules.listeners_answer()
            }
            _ => rules.sets_material_in_pre_solve_only,
        }
    }
}
