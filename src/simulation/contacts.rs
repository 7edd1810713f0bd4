//! Answering the physics core's hooks: filtering pairs, and firing callbacks in the engine's order.

use super::{
    CallbackEntry, ComponentId, ContactMaterial, Detail, EndReason, Entry, HostEvent, Simulation, running::Running,
};
use crate::{
    geometry::WorldManifold,
    physics::{BodyKind, Contact, ContactId, EndCause, FixtureId, Hooks, Impulses, World},
    rules::{self, Callback, GroupVerdict, Listener, MaskVerdict, MaskedShape, PIXELS_PER_METRE, Silence, Solver},
};

/// What we keep in [`Contact::notes`] from a touch's beginning to its end.
pub(super) mod note {
    pub const REPORTS: u16 = 1;
    pub const DISABLED: u16 = 2;
    pub const DISABLED_ONCE: u16 = 4;
    /// cocos2d-x: the masks, begin's answer or `ignore()` have stopped preSolve.
    pub const IGNORED: u16 = 8;
}

/// A callback under way.
#[derive(Clone, Debug)]
pub(super) struct Emitting {
    pub entry: CallbackEntry,
    /// The builtin back end has none.
    pub contact: Option<ContactId>,
    pub listener: Listener,
    pub logged_at: Option<usize>,
    /// cocos2d-x: whether the last listener is the one being asked, and whether it has said no.
    pub has_last_word: bool,
    pub is_refused: bool,
    /// cocos2d-x 3.4: `ignore()` was called, with its entry in the log.
    pub pending_ignore: Option<Option<usize>>,
}

/// Two colliders that touch now. Arrays have A's entry, then B's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    pub serial: u64,
    pub colliders: [ComponentId; 2],
    /// The builtin back end has none.
    pub contact: Option<ContactId>,
}

fn fixtures(contact: &Contact) -> [FixtureId; 2] {
    [contact.fixture_a(), contact.fixture_b()]
}

impl Simulation {
    /// One for each touching pair of fixtures, newest first.
    pub fn touches(&self) -> impl Iterator<Item = Touch> + '_ {
        self.world.contacts().filter_map(|id| self.touch_of(id)).chain(self.overlaps.touches())
    }

    pub fn touches_of(&self, collider: ComponentId) -> impl Iterator<Item = Touch> + '_ {
        let body = self.fixtures_of(collider).first().map(|&fixture| self.world.fixture(fixture).body);
        let contacts = body.into_iter().flat_map(|body| self.world.contacts_of(body));
        let touches = contacts.filter_map(|id| self.touch_of(id)).chain(self.overlaps.touches());
        touches.filter(move |touch| touch.colliders.contains(&collider))
    }

    fn touch_of(&self, id: ContactId) -> Option<Touch> {
        let contact = self.world.contact(id);
        let colliders = fixtures(contact).map(|fixture| self.marks(fixture).collider);
        contact.is_touching().then_some(Touch { serial: contact.serial(), colliders, contact: Some(id) })
    }

    /// The innermost callback under way, with the contact's material as it is now.
    pub fn callback(&self) -> Option<CallbackEntry> {
        let emitting = self.emitting.last()?;
        let material = emitting.contact.map_or(emitting.entry.material, |id| self.material(id));
        Some(CallbackEntry { material, ..emitting.entry })
    }

    /// The collider whose listeners are being told of the callback under way. None for the system's.
    pub fn collider_being_told(&self) -> Option<ComponentId> {
        let Emitting { entry, listener, .. } = self.emitting.last()?;
        [Listener::A, Listener::B].iter().position(|side| side == listener).map(|side| entry.colliders[side])
    }

    /// A contact that is touching, or whose callback is under way.
    pub fn contact_with_serial(&self, serial: u64) -> Option<ContactId> {
        match self.emitting.iter().rfind(|emitting| emitting.entry.serial == serial) {
            Some(emitting) => emitting.contact,
            None => self.touches().find(|touch| touch.serial == serial)?.contact,
        }
    }

    /// In pixels. A sensor's has no points.
    pub fn manifold(&self, id: ContactId) -> WorldManifold {
        if self.world.contact(id).is_sensor() && self.rules.solver != Solver::Chipmunk {
            return WorldManifold::default();
        }
        let manifold = self.world.world_manifold(id);
        let points = manifold.points.map(|point| point * PIXELS_PER_METRE);
        WorldManifold { points, separations: manifold.separations.map(|gap| gap * PIXELS_PER_METRE), ..manifold }
    }

    pub fn material(&self, id: ContactId) -> ContactMaterial {
        let contact = self.world.contact(id);
        ContactMaterial {
            friction: contact.friction,
            restitution: contact.restitution,
            tangent_speed: self.tangent_speed_of(id),
            enabled: contact.enabled && contact.solid,
            disabled: contact.notes & note::DISABLED != 0,
            disabled_once: contact.notes & note::DISABLED_ONCE != 0,
        }
    }

    /// Who hears of a contact that is touching.
    #[inline]
    pub fn audience(&self, id: ContactId) -> Result<[bool; 2], Silence> {
        let contact = self.world.contact(id);
        let reports = contact.notes & note::REPORTS != 0;
        if self.rules.filters_by_masks() {
            return if reports { Ok([true; 2]) } else { Err(Silence::NoContactTest) };
        }
        rules::audience(reports, [self.marks(contact.fixture_a()).hearing, self.marks(contact.fixture_b()).hearing])
    }

    /// cocos2d-x's verdict on two fixtures, as their masks are now.
    pub fn mask_verdict(&self, pair: [FixtureId; 2]) -> MaskVerdict {
        MaskVerdict::of(self.rules, self.masked_shape(pair[0]), self.masked_shape(pair[1]))
    }

    pub fn masked_shape(&self, id: FixtureId) -> MaskedShape {
        let fixture = self.world.fixture(id);
        let dynamic = self.world.body(fixture.body).kind() == BodyKind::Dynamic;
        MaskedShape { masks: self.marks(id).masks, dynamic, sensor: fixture.sensor }
    }

    /// Whether groups or masks let two fixtures have a contact at all.
    #[inline]
    pub fn filter_accepts(&self, pair: [FixtureId; 2]) -> bool {
        let [a, b] = pair.map(|fixture| self.marks(fixture));
        if self.rules.filters_by_masks() {
            (a.shunned_group == 0 || a.shunned_group != b.shunned_group) && self.mask_verdict(pair).paired
        } else {
            GroupVerdict::of(a.filter, b.filter).meets()
        }
    }

    /// Kept out of line, so that a step which logs nothing stays small.
    #[inline(never)]
    fn log_callback(&mut self, id: ContactId, callback: Callback, firing: Firing<'_>) {
        let entry = self.entry_for(id, callback, firing);
        self.log.push(Entry::Callback(entry));
    }

    #[inline(always)]
    fn entry_for(&self, id: ContactId, callback: Callback, occasion: Firing<'_>) -> CallbackEntry {
        let contact = self.world.contact(id);
        let (a, b) = (self.marks(contact.fixture_a()), self.marks(contact.fixture_b()));
        let in_pixels = |it: &Impulses| Impulses { normal: it.normal.map(|normal| normal * PIXELS_PER_METRE), ..*it };
        CallbackEntry {
            number: self.callbacks_fired,
            callback,
            phase: self.phase(),
            sub_step: self.sub_step,
            serial: contact.serial(),
            colliders: [a.collider, b.collider],
            pieces: [a.piece, b.piece],
            audience: self.audience(id),
            sensor: contact.is_sensor(),
            manifold: self.manifold(id),
            material: self.material(id),
            impulses: occasion.impulses.map(in_pixels),
            end: occasion.end,
        }
    }

    #[inline]
    fn is_logged(&self, callback: Callback, is_heard: bool) -> bool {
        match self.watch.detail {
            Detail::Off => false,

            Detail::Heard => is_heard || matches!(callback, Callback::Begin | Callback::End),
            Detail::All => true,
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Firing<'a> {
    impulses: Option<&'a Impulses>,
    end: Option<EndReason>,
}

impl Running<'_> {
    /// Returns whether cocos2d-x's listeners said no. When nobody is interested, this only counts.
    #[inline]
    fn fire(&mut self, id: ContactId, callback: Callback, firing: Firing<'_>) -> bool {
        self.sim.callbacks_fired += 1;
        let is_heard = self.sim.audience(id).is_ok();
        let has_listeners =
            is_heard && (self.hears_contacts || self.sim.has_handlers(fixtures(self.sim.world.contact(id))));
        if has_listeners || self.sim.watch.snapshot_at.is_some() {
            return self.emit(self.sim.entry_for(id, callback, firing), Some(id));
        }
        if self.sim.is_logged(callback, is_heard) {
            self.sim.log_callback(id, callback, firing);
        }
        self.sim.cues.given += 3 * u32::from(is_heard);
        false
    }

    /// Tells each listener in turn: first its handlers without code, then the host.
    #[inline(never)]
    pub fn emit(&mut self, entry: CallbackEntry, contact: Option<ContactId>) -> bool {
        let CallbackEntry { callback, serial, colliders, audience, .. } = entry;
        let logged_at = self.sim.is_logged(callback, audience.is_ok()).then(|| {
            self.sim.log.push(Entry::Callback(entry));
            self.sim.log.len() - 1
        });
        let listener = Listener::System;
        let depth = self.sim.emitting.len();
        let (has_last_word, is_refused, pending_ignore) = (true, false, None);
        self.sim.emitting.push(Emitting {
            entry,
            contact,
            listener,
            logged_at,
            has_last_word,
            is_refused,
            pending_ignore,
        });

        let mut silent_cues = 3 * u32::from(audience.is_ok());
        if self.sim.rules.listeners_answer() && audience.is_ok() {
            self.run_listeners(&entry);
        }
        for listener in entry.told(self.sim.rules) {
            self.sim.emitting[depth].listener = listener;
            if !self.sim.rules.listeners_answer() {
                self.run_handlers(&entry, listener, None);
            }
            self.tell(HostEvent::Contact { callback, listener, serial, colliders });
            silent_cues -= 1;
        }
        self.sim.cues.given += silent_cues;

        self.sim.settle_ignore();
        let is_refused = self.sim.emitting.pop().is_some_and(|emitting| emitting.is_refused);
        if self.sim.watch.snapshot_at == Some(entry.number) {
            self.sim.snapshot = Some(Box::new(self.sim.clone()));
        }
        is_refused
    }

    /// Creator looks at its two flags after each callback of a contact that reports.
    #[inline]
    fn follow_disabled(&mut self, id: ContactId) {
        let contact = self.sim.world.contact_mut(id);
        if contact.notes & (note::DISABLED | note::DISABLED_ONCE) != 0 {
            contact.enabled = false;
            contact.notes &= !note::DISABLED_ONCE;
        }
    }

    /// cocos2d-x decides once, when the overlap begins.
    fn begin_masked(&mut self, id: ContactId) {
        let verdict = self.sim.mask_verdict(fixtures(self.sim.world.contact(id)));
        let contact = self.sim.world.contact_mut(id);
        contact.notes =
            if verdict.notifies { note::REPORTS } else { 0 } | if verdict.solid { 0 } else { note::IGNORED };
        (contact.solid, contact.pushes) = (verdict.collides(), verdict.pushed);
        if self.fire(id, Callback::Begin, Firing::default()) {
            self.sim.ignore(id);
        }
    }
}

impl Hooks for Running<'_> {
    #[inline]
    fn world(&mut self) -> &mut World {
        &mut self.sim.world
    }

    #[inline]
    fn should_pair(&mut self, a: FixtureId, b: FixtureId) -> bool {
        self.sim.filter_accepts([a, b])
    }

    fn begin(&mut self, id: ContactId) {
        if self.sim.rules.filters_by_masks() {
            return self.begin_masked(id);
        }
        let reports = rules::reports(fixtures(self.sim.world.contact(id)).map(|it| self.sim.marks(it).hearing));
        self.sim.world.contact_mut(id).notes = if reports { note::REPORTS } else { 0 };
        self.fire(id, Callback::Begin, Firing::default());
        self.follow_disabled(id);
    }

    fn end(&mut self, id: ContactId, cause: EndCause) {
        let end = match cause {
            EndCause::Parted => EndReason::Parted,
            EndCause::Filtered => EndReason::Filtered,
            EndCause::Removed => self.sim.removal.unwrap_or(EndReason::Destroyed),
        };
        let (serial, reports) =
            (self.sim.world.contact(id).serial(), self.sim.world.contact(id).notes & note::REPORTS != 0);
        self.fire(id, Callback::End, Firing { end: Some(end), impulses: None });
        self.sim.world.contact_mut(id).notes = 0;
        if reports {
            self.sim.world.reset_contact_material(id);
            self.tell(HostEvent::ContactOver(serial));
        }
    }

    #[inline]
    fn pre_solve(&mut self, id: ContactId) {
        if self.sim.world.contact(id).notes & note::IGNORED == 0 {
            if self.fire(id, Callback::PreSolve, Firing::default()) {
                self.sim.world.contact_mut(id).enabled = false;
            }
            self.follow_disabled(id);
        }
    }

    #[inline]
    fn post_solve(&mut self, id: ContactId, impulses: &Impulses) {
        if !self.sim.awaiting_solve.is_empty() {
            self.sim.note_solve(id);
        }
        self.fire(id, Callback::PostSolve, Firing { impulses: Some(impulses), end: None });
        self.follow_disabled(id);
    }
}
