//! The window's panels, tools and overlays, and what the workspace can ask of the window.

use serde::{Deserialize, Serialize};

use crate::{geometry::Aabb, message::Message};

/// Declares an enum, and `ALL` with its variants in order.
macro_rules! listed {
    ($(#[$about:meta])* $name:ident { $($variant:ident,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum $name {
            $($variant,)*
        }

        impl $name {
            pub const ALL: [Self; [$(Self::$variant),*].len()] = [$(Self::$variant),*];
        }
    };
}

listed! {
    Panel {
        Viewport, Project, Nodes, Overlays, Inspector, Changes, Kinds, Matrix, Bits, Why, Rules,
        Queries, Tree, Timeline, Callbacks, Breakpoints, WhatIf, StepTimes, Findings, Source,
        Console, Scripts,
    }
}

listed! {
    /// One of the three questions, each of which has its own layout of the window. Users know
    /// them as workspaces.
    Topic {
        Groups,
        Queries,
        Callbacks,
    }
}

listed! {
    /// What the left button does in the viewport.
    Tool { Select, Grab, Ray, Box, Point, Spawn, Play, Move, DrawBox, DrawCircle, DrawPolygon, }
}

listed! {
    /// Something in the viewport that has a switch.
    Overlay {
        Shapes, Pieces, Sensors, Inactive, Joints, Names, Sprites,
        Contacts, Impulses, CallbackNumbers, FilteredPairs,
        Velocities, Centers, Sleep, Ghosts,
        Probes, ScriptQueries, TightBoxes, FatBoxes, Tree,
        Grid, Screen,
    }
}

/// Something that only the window can do.
#[derive(Clone, Debug)]
pub enum Request {
    /// In this workspace, or in the one that the panel belongs to.
    Panel(Panel),
    Topic(Topic),
    /// Folds the lists at the left away, or brings them back.
    ToggleLists,
    /// Opens or closes the Inspector's card over the scene.
    ToggleInspector,
    /// Has it fill the window, or go back to its place.
    Enlarge(Panel),
    Copy(String),
    Camera(Aim),
    StartPage(bool),
    Search,
    Dialog(Dialog),
    /// The window answers with [`super::history::Command::Viewing`].
    DescribeView,
    ResetLayout,
    Close,
}

#[derive(Clone, Copy, Debug)]
pub enum Aim {
    /// What suits a scene that has just opened.
    FirstView,
    Scene,
    Selection,

    /// Exactly this part of the world, or as little more as the panel's shape allows.
    Area(Aabb),
    Zoom(f64),
}

#[derive(Clone, Debug)]
pub enum Dialog {
    OpenProject,
    OpenFile,
    SaveInput,
    ReplayInput,
    /// With why the last try failed, if it did.
    Attach(Option<Message>),
    About,
    Shortcuts,
    /// What there is to say about a panic.
    Fault(Vec<Message>),
    Notices,
    Failure(Message),
}
