//! The project's scripts: their source, their console and their input, as rows and figures.
