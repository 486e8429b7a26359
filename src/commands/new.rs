use hunsu_rulesets::document::{FromNode, Node, Text};
use hunsu_rulesets::load::{Kind, Location};

use crate::desk::Desk;
use crate::failure::{Mistake, Outcome};
use crate::files::{folder_of, write_whole};
use crate::report::Notice;
use crate::request::New;

pub fn new(request: &New, desk: &mut Desk) -> Outcome {
    let mut path = desk.path(&request.file);
    if path.extension().is_none() {
        path.set_extension("yaml");
    }
    if path.symlink_metadata().is_ok() {
        return Err(Mistake::FileExists(path).into());
    }
    let from = request.from.as_deref().unwrap_or(Kind::Heaps.word());
    let text = match Kind::from_node(&Node::from(Text::detached("--from", from))) {
        Ok(kind) => kind.template().into(),
        Err(_) => {
            let loaded = desk.load(from, Vec::new())?;
            match &loaded.location {
                // The copy goes by its file's name.
                Location::Bundled { text, .. } if loaded.kind == Some(Kind::Custom) => {
                    text.split_inclusive('\n').filter(|line| !line.starts_with("name:")).collect()
                }
                _ => loaded.as_template(folder_of(&path))?,
            }
        }
    };
    write_whole(&path, |out| out.write_all(text.as_bytes()))?;
    desk.console.tell(&Notice::Created(path))
}
