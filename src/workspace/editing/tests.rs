//! Saving, recovering and reloading, as a user meets them.
