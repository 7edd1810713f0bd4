//! The program that is double-clicked on Windows. Unlike `contact-lens`, it is given no console.

#![windows_subsystem = "windows"]

include!("../main.rs");
