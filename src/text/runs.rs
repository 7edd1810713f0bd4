//! Words for callbacks, actions and verdicts.
