//! The timeline, callbacks, breakpoints and what-ifs, as rows and figures.
