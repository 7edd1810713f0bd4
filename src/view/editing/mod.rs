//! Editing, saving and reloading the document, as rows and figures.
