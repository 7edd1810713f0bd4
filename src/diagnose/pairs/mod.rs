//! Why two things do or do not collide.
