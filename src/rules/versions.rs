//! Where one release of Creator behaves otherwise than another, on the Box2D back end.

/// Major, minor and patch.
pub type CreatorVersion = [u32; 3];

/// These have another model of callbacks, with no PRE_SOLVE or POST_SOLVE. It is not followed.
pub fn calls_back_after_step(version: CreatorVersion) -> bool {
    ([3, 7, 2]..=[3, 7, 4]).contains(&version)
}

/// None unless the text names a 3.x, such as "3.8" or "3.8.5-beta".
pub fn parse_creator_version(text: &str) -> Option<CreatorVersion> {
    parse_any_creator_version(text).filter(|version| version[0] == 3)
}

/// A project must be of 3.x, but a running game may be older.
pub(super) fn is_before_3(version: CreatorVersion) -> bool {
    version[0] < 3
}

pub fn parse_any_creator_version(text: &str) -> Option<CreatorVersion> {
    let parts = text.split(|character: char| !character.is_ascii_digit());
    let mut numbers = parts.map(|part| part.parse().ok());
    let major = numbers.next()??;
    let minor = numbers.next()??;
    let patch = numbers.next().flatten().unwrap_or(0);
    Some([major, minor, patch])
}

/// The behaviours that depend on the release. The 3.8.5 branch that the traces are of has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Release {
    /// What they were chosen by.
    pub version: Option<CreatorVersion>,
    /// A joint with no connected body is not built. Otherwise it is tied to the world.
    pub joint_needs_connected_body: bool,
    /// A hinge is built with its limits' degrees taken for radians.
    pub hinge_limits_in_radians: bool,
    /// A body is on from its creation, even if its component is not enabled.
    pub disabled_body_starts_on: bool,
    /// A collider whose node has no body gets no fixtures.
    pub collider_needs_body: bool,
    /// The angular velocity that a body is created with, and that scripts read back, is in degrees.
    pub spin_in_degrees: bool,
    /// A callback throws when it comes to a collider that has no body.
    pub bodiless_contact_throws: bool,
    /// A fixture that fails a ray's mask ends the search.
    pub masked_fixture_ends_ray: bool,
    /// Switching a body on or off while the world is locked throws. Otherwise it is ignored.
    pub locked_body_switch_throws: bool,
    /// A body whose type is set to Animated follows its node, and stops when it gets another type.
    pub steering_follows_type: bool,
    /// A convex piece of more corners than Box2D allows is split into a fan.
    pub splits_large_polygons: bool,
    /// Only the components on the two bodies' nodes are told of a contact.
    pub has_no_system_listeners: bool,
    pub rays_have_no_mask: bool,
    /// `testPoint` and `testAABB` pass over every body that is not dynamic.
    pub areas_need_dynamic: bool,
    /// `testPoint` stops at the first collider that it finds.
    pub point_gives_one: bool,
}

impl Release {
    pub(super) const TRACED: Self = Self {
        version: None,
        joint_needs_connected_body: false,
        hinge_limits_in_radians: false,
        disabled_body_starts_on: false,
        collider_needs_body: false,
        spin_in_degrees: false,
        bodiless_contact_throws: false,
        masked_fixture_ends_ray: false,
        locked_body_switch_throws: false,
        steering_follows_type: false,
        splits_large_polygons: false,
        has_no_system_listeners: false,
        rays_have_no_mask: false,
        areas_need_dynamic: false,
        point_gives_one: false,
    };

    pub(super) fn of(version: CreatorVersion) -> Self {
        let calls_back_in_step = !calls_back_after_step(version);
        let is_2x = is_before_3(version);
        Self {
            version: Some(version),
            joint_needs_connected_body: version < [3, 7, 0],
            hinge_limits_in_radians: version < [3, 7, 0] && !is_2x,
            disabled_body_starts_on: version < [3, 7, 0] && !is_2x,
            collider_needs_body: version <= [3, 7, 1],
            spin_in_degrees: version <= [3, 8, 2],
            bodiless_contact_throws: ([3, 8, 0]..=[3, 8, 3]).contains(&version),
            masked_fixture_ends_ray: version <= [3, 8, 4],
            locked_body_switch_throws: version <= [3, 8, 4] && calls_back_in_step && !is_2x,
            steering_follows_type: version >= [3, 8, 5],
            splits_large_polygons: version >= [3, 8, 8],
            has_no_system_listeners: is_2x,
            rays_have_no_mask: is_2x,
            areas_need_dynamic: is_2x,
            point_gives_one: is_2x,
        }
    }
}
