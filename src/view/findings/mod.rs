//! The findings of what is open, as rows and figures.
