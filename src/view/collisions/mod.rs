//! Groups, masks, why two things do or don't collide, and spawning, as rows and figures.
