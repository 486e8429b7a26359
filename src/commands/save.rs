//! Saving a session or its rules, and opening a saved session or a logged game.

use std::path::Path;

use hunsu_rulesets::document::read_text;
use hunsu_rulesets::load::{Loaded, Location, Reference};

use crate::app::{App, Current};
use crate::desk::Desk;
use crate::failure::{Mistake, Outcome};
use crate::files::Disk;
use crate::files::{folder_of, write_whole};
use crate::prompt::quote;
use crate::report::{Notice, RulesReport};
use crate::request::{Act, Play, Replay, Request, Resume};
use crate::view::Say;
use crate::{matches, script};

/// The first line of a saved session, before the number of its format.
const HEADING: &str = "# hunsu saved session, format ";
const FINGERPRINT: &str = "# rules ";
const FORMAT: u32 = 1;

pub fn load_line(reference: &Reference) -> String {
    let words: Vec<String> =
        [&reference.game].into_iter().chain(&reference.overrides).map(|word| quote(word)).collect();
    format!("load {}", words.join(" "))
}

/// A comment by which a change to the rules shows.
fn fingerprint_line(loaded: &Loaded) -> String {
    format!("{FINGERPRINT}{:08x}", crc32fast::hash(loaded.identity.as_bytes()))
}

fn play_line(play: &Play) -> String {
    let names: Vec<&str> = play.players.0.iter().map(|named| named.name.as_str()).collect();
    match (play.assist, play.duel) {
        (true, _) => "play --assist".into(),
        (_, duel) => format!(
            "play --players {}{}",
            quote(&names.join(",")),
            if duel { " --duel" } else { "" }
        ),
    }
}

/// Saves the rules if the file is YAML, and otherwise the session. Only a saved session is ever replaced.
pub fn save(current: &Current, path: &Path, desk: &mut Desk) -> Outcome {
    let path = if path.extension().is_none() { path.with_extension("hunsu") } else { path.into() };
    let is_rules = ["yaml", "yml"]
        .iter()
        .any(|extension| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension)));
    if path.is_file()
        && (is_rules || !read_text(&Disk, &path).is_ok_and(|text| text.starts_with(HEADING)))
    {
        return Err(Mistake::FileExists(path).into());
    }
    let text = if is_rules {
        current.loaded.as_rule_file(folder_of(&path))?
    } else {
        let mut lines = vec![
            format!("{HEADING}{FORMAT}"),
            fingerprint_line(&current.loaded),
            load_line(&current.loaded.rebased(folder_of(&path))),
            "pause".into(),
        ];
        lines.extend(current.session.seating().as_ref().map(play_line));
        lines.extend(current.session.script(&mut desk.chance));
        lines.join("\n") + "\ncontinue\n"
    };
    write_whole(&path, |out| out.write_all(text.as_bytes()))?;
    desk.console.tell(&if is_rules {
        Notice::SavedRules(path)
    } else {
        Notice::SavedSession(
            path,
            matches!(current.loaded.location, Location::Plugin { installed: false, .. }),
        )
    })
}

pub fn resume(app: &mut App, request: &Resume) -> Outcome {
    let mut path = app.desk.path(&request.file);
    if !path.exists() && path.extension().is_none() {
        path.set_extension("hunsu");
    }
    let text = read_text(&Disk, &path)?;
    let format =
        text.lines().next().and_then(|line| line.strip_prefix(HEADING)?.trim().parse::<u32>().ok());
    if format.is_some_and(|format| format > FORMAT) {
        return Err(Mistake::NewerFormat(path).into());
    }
    restore(app, &path, &text, request.trust)
}

pub fn replay(app: &mut App, request: &Replay) -> Outcome {
    let path = app.desk.path(&request.log);
    restore(app, &path, &matches::replay_script(&path, request.game)?, request.trust)
}

/// Runs a script in place of the current game, which stays if the script fails.
fn restore(app: &mut App, path: &Path, text: &str, trust: bool) -> Outcome {
    let earlier = (app.current.take(), app.desk.paused);
    let restored = script::run_within(app, path, text, trust)
        .and_then(|()| Ok(app.current.as_ref().ok_or(Mistake::NoGame)?));
    let rules = match restored {
        Ok(Current { loaded, .. }) => {
            let saved = text
                .lines()
                .find(|line| line.starts_with(FINGERPRINT))
                .filter(|_| text.starts_with(HEADING));
            if saved.is_some_and(|saved| saved.trim_end() != fingerprint_line(loaded)) {
                app.desk.console.warn(&Notice::RulesChanged.say());
            }
            RulesReport::brief(loaded)
        }
        Err(failure) => {
            (app.current, app.desk.paused) = earlier;
            return Err(failure);
        }
    };
    app.desk.console.aside(&rules.say())?;
    app.carry_out(Request::Act(Act::History))?;
    app.carry_out(Request::Act(Act::Wake))
}
