//! What differs in the motion of one engine and another.

/// The order of work in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheme {
    /// Collide, solve each island and move it, sleep, then find times of impact.
    CollideThenMove,
    /// Move, collide, then solve all at once. Nothing sleeps, and fast bodies tunnel.
    ///
    /// Every overlap gets a manifold and `pre_solve`, sensors and static pairs too, with a fresh
    /// material each time.
    MoveThenCollide,
}

/// How two materials make one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mixing {
    GeometricMean,
    Larger,
    Product,
}

impl Mixing {
    pub fn mix(self, a: f64, b: f64) -> f64 {
        match self {
            Self::GeometricMean => (a * b).sqrt(),
            Self::Larger => a.max(b),
            Self::Product => a * b,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Damping {
    /// Velocity is divided by `1 + dt × damping`.
    Divided,
    /// Velocity is multiplied by `1 - dt × damping`.
    Linear,
}

impl Damping {
    #[inline]
    pub(super) fn factor(self, damping: f64, dt: f64) -> f64 {
        match self {
            _ if damping == 0.0 => 1.0,
            Self::Divided => 1.0 / (1.0 + dt * damping),
            Self::Linear => (1.0 - dt * damping).clamp(0.0, 1.0),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Profile {
    pub scheme: Scheme,
    /// The overlap that is left alone, in metres.
    pub slop: f64,
    pub has_skin: bool,
    /// The share of the remaining overlap that one correction removes.
    pub correction_rate: f64,
    /// Slower approaches do not bounce, in m/s.
    pub bounce_threshold: f64,
    pub friction_mixing: Mixing,
    pub restitution_mixing: Mixing,
    pub damping: Damping,
    /// The farthest move in one step, in metres.
    pub max_translation: f64,
    /// The farthest turn in one step, in radians.
    pub max_rotation: f64,
    pub velocity_iterations: usize,
    pub position_iterations: usize,
}

impl Profile {
    /// The JavaScript Box2D of Cocos Creator 3.8.
    pub const BOX2D: Self = Self {
        scheme: Scheme::CollideThenMove,
        slop: 0.008,
        has_skin: true,
        correction_rate: 0.2,
        bounce_threshold: 1.0,
        friction_mixing: Mixing::GeometricMean,
        restitution_mixing: Mixing::Larger,
        damping: Damping::Divided,
        max_translation: 2.0,
        max_rotation: std::f64::consts::FRAC_PI_2,
        velocity_iterations: 10,
        position_iterations: 10,
    };

    /// The Chipmunk of cocos2d-x 3, at 32 points a metre.
    pub const CHIPMUNK: Self = Self {
        scheme: Scheme::MoveThenCollide,
        slop: 0.1 / 32.0,
        has_skin: false,
        correction_rate: 0.1,
        bounce_threshold: f64::NEG_INFINITY,
        friction_mixing: Mixing::Product,
        restitution_mixing: Mixing::Product,
        damping: Damping::Linear,
        max_translation: f64::INFINITY,
        max_rotation: f64::INFINITY,
        velocity_iterations: 10,
        position_iterations: 10,
    };

    /// The margin to give polygons.
    pub fn skin(&self) -> f64 {
        if self.has_skin { 2.0 * self.slop } else { 0.0 }
    }

    #[inline]
    pub(super) fn moves_first(&self) -> bool {
        self.scheme == Scheme::MoveThenCollide
    }
}
