//! The `PATH` that most subcommands take.
