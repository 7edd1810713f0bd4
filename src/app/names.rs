//! What panels, tools and overlays are called, and what they are for.

use egui::Key;

use super::icons;
use crate::{
    message::Message,
    workspace::{Overlay, Panel, Tool, Topic},
};

/// A title, and the question that it answers.
pub fn of_topic(topic: Topic) -> (Message, Message) {
    match topic {
        Topic::Groups => (msg!("topic-groups"), msg!("section-collisions")),
        Topic::Queries => (msg!("topic-queries"), msg!("section-queries")),
        Topic::Callbacks => (msg!("topic-callbacks"), msg!("section-callbacks")),
    }
}

/// A title and a tooltip.
pub fn of_panel(panel: Panel) -> (Message, Message) {
    match panel {
        Panel::Viewport => (msg!("panel-viewport"), msg!("panel-viewport-tip")),
        Panel::Nodes => (msg!("panel-nodes"), msg!("panel-nodes-tip")),
        Panel::Project => (msg!("panel-project"), msg!("panel-project-tip")),
        Panel::Overlays => (msg!("panel-overlays"), msg!("panel-overlays-tip")),
        Panel::StepTimes => (msg!("panel-step-times"), msg!("panel-step-times-tip")),
        Panel::Bits => (msg!("panel-bits"), msg!("panel-bits-tip")),
        Panel::Kinds => (msg!("panel-kinds"), msg!("panel-kinds-tip")),
        Panel::Matrix => (msg!("panel-matrix"), msg!("panel-matrix-tip")),
        Panel::Why => (msg!("panel-why"), msg!("panel-why-tip")),
        Panel::Rules => (msg!("panel-rules"), msg!("panel-rules-tip")),
        Panel::Queries => (msg!("panel-queries"), msg!("panel-queries-tip")),
        Panel::Tree => (msg!("panel-tree"), msg!("panel-tree-tip")),
        Panel::Timeline => (msg!("panel-timeline"), msg!("panel-timeline-tip")),
        Panel::Callbacks => (msg!("panel-callbacks"), msg!("panel-callbacks-tip")),
        Panel::Breakpoints => (msg!("panel-breakpoints"), msg!("panel-breakpoints-tip")),
        Panel::WhatIf => (msg!("panel-what-if"), msg!("panel-what-if-tip")),
        Panel::Inspector => (msg!("panel-inspector"), msg!("panel-inspector-tip")),
        Panel::Changes => (msg!("panel-changes"), msg!("panel-changes-tip")),
        Panel::Findings => (msg!("panel-findings"), msg!("panel-findings-tip")),
        Panel::Source => (msg!("panel-source"), msg!("panel-source-tip")),
        Panel::Console => (msg!("panel-console"), msg!("panel-console-tip")),
        Panel::Scripts => (msg!("panel-scripts"), msg!("panel-scripts-tip")),
    }
}

pub struct ToolName {
    pub icon: &'static str,
    pub key: Key,
    pub title: Message,
    /// How to use it.
    pub hint: Message,
}

pub fn of_tool(tool: Tool) -> ToolName {
    match tool {
        Tool::Select => ToolName {
            icon: icons::CURSOR,
            key: Key::V,
            title: msg!("tool-select"),
            hint: msg!("tool-select-hint"),
        },
        Tool::Grab => ToolName {
            icon: icons::HAND_GRABBING,
            key: Key::G,
            title: msg!("tool-grab"),
            hint: msg!("tool-grab-hint"),
        },
        Tool::Ray => ToolName {
            icon: icons::LINE_SEGMENT,
            key: Key::R,
            title: msg!("tool-ray"),
            hint: msg!("tool-ray-hint"),
        },
        Tool::Box => ToolName {
            icon: icons::SELECTION,
            key: Key::B,
            title: msg!("tool-box"),
            hint: msg!("tool-box-hint"),
        },
        Tool::Point => ToolName {
            icon: icons::CROSSHAIR_SIMPLE,
            key: Key::P,
            title: msg!("tool-point"),
            hint: msg!("tool-point-hint"),
        },
        Tool::Move => ToolName {
            icon: icons::ARROWS_OUT_CARDINAL,
            key: Key::W,
            title: msg!("tool-move"),
            hint: msg!("tool-move-hint"),
        },
        Tool::DrawBox => ToolName {
            icon: icons::SQUARE,
            key: Key::Num1,
            title: msg!("tool-draw-box"),
            hint: msg!("tool-draw-box-hint"),
        },
        Tool::DrawCircle => ToolName {
            icon: icons::CIRCLE,
            key: Key::Num2,
            title: msg!("tool-draw-circle"),
            hint: msg!("tool-draw-circle-hint"),
        },
        Tool::DrawPolygon => ToolName {
            icon: icons::PENTAGON,
            key: Key::Num3,
            title: msg!("tool-draw-polygon"),
            hint: msg!("tool-draw-polygon-hint"),
        },
        Tool::Spawn => ToolName {
            icon: icons::SHAPES,
            key: Key::S,
            title: msg!("tool-spawn"),
            hint: msg!("tool-spawn-hint"),
        },
        Tool::Play => ToolName {
            icon: icons::GAME_CONTROLLER,
            key: Key::J,
            title: msg!("tool-play"),
            hint: msg!("tool-play-hint"),
        },
    }
}

/// A title, and how to read it.
pub fn of_overlay(overlay: Overlay) -> (Message, Message) {
    match overlay {
        Overlay::Shapes => (msg!("overlay-shapes"), msg!("overlay-shapes-tip")),
        Overlay::Pieces => (msg!("overlay-pieces"), msg!("overlay-pieces-tip")),
        Overlay::Sensors => (msg!("overlay-sensors"), msg!("overlay-sensors-tip")),
        Overlay::Inactive => (msg!("overlay-inactive"), msg!("overlay-inactive-tip")),
        Overlay::Joints => (msg!("overlay-joints"), msg!("overlay-joints-tip")),
        Overlay::Names => (msg!("overlay-names"), msg!("overlay-names-tip")),
        Overlay::Sprites => (msg!("overlay-sprites"), msg!("overlay-sprites-tip")),
        Overlay::Contacts => (msg!("overlay-contacts"), msg!("overlay-contacts-tip")),
        Overlay::Impulses => (msg!("overlay-impulses"), msg!("overlay-impulses-tip")),
        Overlay::CallbackNumbers => (
            msg!("overlay-callback-numbers"),
            msg!("overlay-callback-numbers-tip"),
        ),
        Overlay::FilteredPairs => (
            msg!("overlay-filtered-pairs"),
            msg!("overlay-filtered-pairs-tip"),
        ),
        Overlay::Velocities => (msg!("overlay-velocities"), msg!("overlay-velocities-tip")),
        Overlay::Centers => (msg!("overlay-centers"), msg!("overlay-centers-tip")),
        Overlay::Sleep => (msg!("overlay-sleep"), msg!("overlay-sleep-tip")),
        Overlay::Ghosts => (msg!("overlay-ghosts"), msg!("overlay-ghosts-tip")),
        Overlay::Probes => (msg!("overlay-probes"), msg!("overlay-probes-tip")),
        Overlay::ScriptQueries => (
            msg!("overlay-script-queries"),
            msg!("overlay-script-queries-tip"),
        ),
        Overlay::TightBoxes => (msg!("overlay-tight-boxes"), msg!("overlay-tight-boxes-tip")),
        Overlay::FatBoxes => (msg!("overlay-fat-boxes"), msg!("overlay-fat-boxes-tip")),
        Overlay::Tree => (msg!("overlay-tree"), msg!("overlay-tree-tip")),
        Overlay::Grid => (msg!("overlay-grid"), msg!("overlay-grid-tip")),
        Overlay::Screen => (msg!("overlay-screen"), msg!("overlay-screen-tip")),
    }
}
