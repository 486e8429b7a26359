//! `new` and `save`: the requests whose work is a file. Neither replaces one of the user's.

use std::path::Path;

use hunsu_rulesets::load::{Kind, Loaded, Location};

use crate::catalogue::{mistake, notice};
use crate::context::{Context, folder_of};
use crate::failure::Result;
use crate::report::{Notice, Report, Role};
use crate::request::text::quote;
use crate::request::{PlayerKind, Seating};
use crate::store::saved;

fn write(path: &Path, text: &str, opening: Option<&str>, context: &Context) -> Result<String> {
    if context.is_taken(path, opening) {
        return Err(mistake::FileExists { path }.into());
    }
    context.write(path, &mut |out| out.write_all(text.as_bytes()))?;
    Ok(quote(&path.display().to_string()))
}

pub fn new(file: &Path, from: Option<&str>, context: &Context) -> Result<Report> {
    let path = context.path_or(file, "yaml");
    let from = from.unwrap_or(Kind::Heaps.word());
    let text = match Kind::ALL.into_iter().find(|kind| kind.word().eq_ignore_ascii_case(from)) {
        Some(kind) => kind.template().into(),
        None => match context.load(from, &[])? {
            // The copy goes by its file's name.
            Loaded {
                location: Location::Bundled { text, .. }, kind: Some(Kind::Custom), ..
            } => text.split_inclusive('\n').filter(|line| !line.starts_with("name:")).collect(),
            loaded => loaded.as_template(folder_of(&path))?,
        },
    };
    let path = write(&path, &text, None, context)?;
    Ok(Notice::report(Role::Result, notice::Created { path }))
}

/// Saves the rules if the file is YAML, and otherwise the round that these lines bring back.
pub fn save(
    loaded: &Loaded,
    mut seating: Option<Seating>,
    round: saved::Lines,
    file: &Path,
    context: &Context,
) -> Result<Report> {
    let path = context.path_or(file, "hunsu");
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if extension == "yaml" || extension == "yml" {
        let path = write(&path, &loaded.as_rule_file(folder_of(&path))?, None, context)?;
        return Ok(Notice::in_round(notice::SavedRules { path }));
    }
    // The file's paths start from its own folder.
    for player in seating.iter_mut().flat_map(|seating| &mut seating.players) {
        if let PlayerKind::Tree(tree) = &player.kind {
            let real = |path: &Path| context.library.files.real_path(path);
            let tree = real(&context.path(tree));
            let tree = tree.strip_prefix(real(folder_of(&path))).unwrap_or(&tree);
            *player = format!("tree:{}", tree.display()).parse()?;
        }
    }
    let text = saved::write(loaded, seating.as_ref(), round, &path, context);
    let path = write(&path, &text, Some(saved::OPENING), context)?;
    let trust = matches!(loaded.location, Location::Plugin { installed: false, .. });
    Ok(Notice::in_round(notice::SavedRound { path, trust }))
}
