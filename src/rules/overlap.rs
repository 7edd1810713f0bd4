//! Who meets on Creator's builtin back end, which has overlaps but no bodies or contacts.

use super::GroupVerdict;

/// Whether the overlaps of two colliders are reported. Those of one node never are.
#[inline]
pub fn reports_overlap(share_node: bool, groups: GroupVerdict) -> bool {
    !share_node && groups.meets()
}
