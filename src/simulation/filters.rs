//! Bringing new groups, masks, matrices and listener flags to fixtures that are built already.

use std::{array, sync::Arc};

use super::{Simulation, running::Running};
use crate::{
    frame::{ComponentId, EndReason},
    rules::{MaskChange, Masks, Matrix, Verdict},
};

impl Simulation {
    pub(super) fn follow_listener_flag(&mut self, body: ComponentId) {
        let node = self.frame.components[body].node;
        let colliders: Vec<_> = self.frame.colliders_of(node).collect();
        for collider in colliders {
            let own_body = self.frame.body_of_collider(collider);
            let listening = self.frame.is_listening(own_body);
            self.change_marks(collider, |marks| marks.hearing.listening = listening);
        }
    }

    /// `masks` are the collider's with the change made. Under cocos2d-x's rules only a negative
    /// group reaches a contact that is under way.
    pub(super) fn follow_masks(
        &mut self,
        id: ComponentId,
        masks: Masks,
        change: MaskChange,
    ) -> Verdict {
        self.change_marks(id, |marks| marks.masks = masks);
        if let MaskChange::Group(group) = change {
            if group < 0 {
                self.shun_group(id, group);
                return Verdict::Applied;
            }
            let state = self.frame.collider_state(id);
            if state.is_some_and(|state| state.shunned_group < 0) {
                return Verdict::GroupSticks;
            }
        }
        if self.frame.touches_of(id).next().is_some() {
            Verdict::NextOverlap
        } else {
            Verdict::Applied
        }
    }

    fn shun_group(&mut self, id: ComponentId, group: i32) {
        if let Some(state) = self.collider_state_mut(id) {
            state.shunned_group = group;
        }
        self.change_marks(id, |marks| marks.shunned_group = group);
        self.refilter(id);
    }

    /// Puts some cells of a matrix into force, and leaves all else that fixtures filter by as it
    /// is.
    pub(super) fn edit_matrix(&mut self, cells: &[u32; 32], to: &Matrix) {
        let edited = |mask: u32, row: usize| (mask & !cells[row]) | (to.rows[row] & cells[row]);
        self.frame.matrix = Arc::new(Matrix {
            names: to.names.clone(),
            rows: array::from_fn(|row| edited(self.frame.matrix.rows[row], row)),
        });
        self.frame.refilter_overlaps();

        let colliders: Vec<_> = self.frame.colliders().collect();
        for id in colliders {
            let Some(row) = self.frame.filtering_group(id).row() else {
                continue;
            };
            let old_mask = self.frame.filter_of(id).mask;
            let new_mask = edited(old_mask, row);
            if new_mask != old_mask {
                self.change_marks(id, |marks| marks.filter.mask = new_mask);
                self.refilter(id);
                self.wake_collider(id);
            }
        }
    }

    /// Has the world ask again which fixtures the collider's may pair with.
    fn refilter(&mut self, id: ComponentId) {
        for fixture in self.frame.fixtures_of(id).to_vec() {
            self.frame.world.refilter(fixture);
        }
    }

    /// Sleepers that a new matrix concerns must wake, or they would hang where they are.
    fn wake_collider(&mut self, id: ComponentId) {
        if let Some(component) = self.frame.body_of_collider(id)
            && let Some(body) = self.frame.body_id(component)
        {
            self.wake_with_neighbours(body);
        }
    }
}

impl Running<'_> {
    /// Has the collider filter by its group, and by that group's row, as they are now.
    pub fn regroup(&mut self, id: ComponentId) {
        if self.sim.frame.rules.has_solver() {
            let filter = self.sim.frame.fresh_filter(id);
            self.sim.change_marks(id, |marks| marks.filter = filter);
            self.sim.refilter(id);
        } else {
            self.remove_from_overlaps(id, EndReason::Filtered);
            if self.sim.frame.components[id].is_on {
                self.add_to_overlaps(id);
            }
        }
    }

    /// Puts a whole new matrix into force.
    pub fn follow_matrix(&mut self) {
        self.sim.frame.refilter_overlaps();
        let colliders: Vec<_> = self.sim.frame.colliders().collect();
        for id in colliders {
            let frame = &self.sim.frame;
            if frame.filter_of(id) != frame.fresh_filter(id) {
                self.regroup(id);
                self.sim.wake_collider(id);
            }
        }
    }
}
