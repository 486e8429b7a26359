//! Games from rule files and plugins.

pub mod code;
