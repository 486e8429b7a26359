use hunsu_rulesets::load::{Kind, Listed};

use crate::desk::Desk;
use crate::failure::Outcome;
use crate::report::{GameList, GameRow};

pub fn list(desk: &mut Desk) -> Outcome {
    let mut listed = desk.library.list();
    listed.sort_by(|one, other| one.name.cmp(&other.name));
    listed.dedup_by(|later, first| later.name == first.name);
    let row = |Listed { name, location }: Listed| {
        let loaded = desk.load(&name, Vec::new());
        GameRow {
            kind: loaded.as_ref().ok().map(|loaded| loaded.kind.map_or("plugin", Kind::word)),
            about: loaded.as_ref().ok().and_then(|loaded| loaded.about.clone()),
            error: loaded.err().map(|failure| failure.reason()),
            path: location.path().map(|path| path.display().to_string()),
            name,
        }
    };
    let mut games: Vec<GameRow> = listed.into_iter().map(row).collect();
    games.sort_by_key(|row| {
        (
            row.path.is_some(),
            ["code", "heaps", "custom"].iter().position(|&kind| Some(kind) == row.kind),
        )
    });
    desk.console.show(&GameList { games })
}
