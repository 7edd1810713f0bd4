//! What the world asks of its owner, and tells it.

use super::{ContactId, FixtureId, World};

/// The owner of a [`World`]. While [`World::is_stepping`], it must not create, destroy or teleport
/// anything.
pub trait Hooks {
    fn world(&mut self) -> &mut World;

    /// Whether two fixtures whose fat boxes overlap may have a contact. Asked again after
    /// [`World::refilter`].
    fn should_pair(&mut self, a: FixtureId, b: FixtureId) -> bool;

    fn begin(&mut self, contact: ContactId);

    fn end(&mut self, contact: ContactId, cause: EndCause);

    fn pre_solve(&mut self, contact: ContactId);

    fn post_solve(&mut self, contact: ContactId, impulses: &Impulses);
}

/// What the solver applied at each point of a contact, in N·s.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Impulses {
    pub normal: [f64; 2],
    pub tangent: [f64; 2],
    pub count: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EndCause {
    /// The shapes moved apart.
    Parted,
    /// A filter or a joint now rules the pair out.
    Filtered,
    /// A fixture or body was destroyed, switched off or given another kind.
    Removed,
}
