//! From a game's name or path, and `KEY=VALUE` overrides, to a game.

mod kinds;
mod layers;
mod library;
mod loaded;
mod overrides;
mod schema;
mod table;
mod writing;

pub use kinds::Kind;
pub use library::{Library, Listed, Location, OpenPlugin};
pub use loaded::Loaded;
pub use overrides::{Reference, Setting};
pub use schema::schema;
pub use table::{Axis, Settings, StartValues, TABLE_LIMIT};
