//! Words for why two things do or do not collide.
