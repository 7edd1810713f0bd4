//! Probes, and their walks of the AABB tree, as rows and figures.
