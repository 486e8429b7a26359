//! `table`: the sizes of one pile, or a map over one, two or three piles or parameters.

use hunsu_engine::Value;
use hunsu_rulesets::document::same_name;
use hunsu_rulesets::heaps::Pile;
use hunsu_rulesets::load::{Axis, Loaded, Settings};
use hunsu_rulesets::{Outline, Rules};
use itertools::Itertools;

use crate::catalogue::{List, mistake};
use crate::context::Context;
use crate::failure::Result;
use crate::report::open::{Cell, Map, PileTable};
use crate::report::{Detail, Report, RulesReport};
use crate::request::Table;
use crate::request::text::override_key;

/// Something that can vary: its name, its value as given, and itself as an axis.
type Variable = (String, String, Axis);

pub fn table(loaded: &Loaded, request: &Table, context: &Context) -> Result<Report> {
    let mut wanted = request.axes.clone();
    let variables: Vec<Variable> = match (loaded.outline(), &loaded.rules) {
        (Outline::Heaps(outline), Rules::Heaps(game)) => {
            if wanted.is_empty() && outline.piles.len() != 2 {
                let table = game.table(request.to, &context.watcher())?;
                let in_words = RulesReport::new(loaded, Detail::Brief).in_words();
                return Ok(PileTable { table, outline: *outline, in_words }.into());
            } else if wanted.iter().all(|axis| same_name(axis, "piles")) {
                wanted = vec!["A".into(), "B".into()];
            }
            let sizes = outline.piles.into_iter().pad_using(wanted.len().min(3), |_| 0).enumerate();
            sizes
                .map(|(pile, size)| (Pile(pile).to_string(), size.to_string(), Axis::Pile(pile)))
                .collect()
        }
        (Outline::Authored { parameters }, Rules::Custom(_) | Rules::Plugin(_)) => {
            let given = request.target.overrides.iter().filter_map(|word| override_key(word));
            let is_free = |name: &String| !given.clone().any(|key| same_name(key, name));
            let free =
                parameters.iter().map(|(name, _)| name.clone()).filter(is_free).collect_vec();
            // Three are seldom all sizes, and could take days unasked.
            if wanted.is_empty() && free.len() < 3 {
                wanted = free;
            }
            parameters
                .into_iter()
                .map(|(name, value)| (name.clone(), value, Axis::Parameter(name)))
                .collect()
        }
        _ => return Err(mistake::OpenOnly { what: "table" }.into()),
    };
    let find = |name: &String| {
        let exact = variables.iter().find(|(own, ..)| own == name);
        exact.or(variables.iter().find(|(own, ..)| same_name(own, name)))
    };
    match wanted.iter().map(find).collect::<Option<Vec<_>>>() {
        Some(axes)
            if (1..=3).contains(&axes.len()) && axes.iter().map(|axis| &axis.0).all_unique() =>
        {
            Ok(map(loaded, &variables, &axes, request.to, context)?.into())
        }
        _ => {
            let keys = List::plain(variables.iter().map(|(name, ..)| name));
            Err(mistake::NoTable { count: variables.len(), keys }.into())
        }
    }
}

fn map(
    loaded: &Loaded,
    variables: &[Variable],
    varied: &[&Variable],
    to: u64,
    context: &Context,
) -> Result<Map> {
    let axes = varied.iter().map(|(.., axis)| axis.clone()).collect_vec();
    let settings = Settings { axes: &axes, to };
    let table = context.library.table(loaded, settings, &context.watcher())?;
    if table.values.iter().all(Option::is_none) {
        context.library.set(loaded, settings, settings.count() - 1)?;
    }
    let cell = |number: usize| match settings.get(number as u64)[..] {
        [x, y, z] => Cell::Three([x, y, z]),
        [x, y] => Cell::Two([x, y]),
        ref one => Cell::One(one[0]),
    };
    let cells = |value| table.values.iter().positions(|own| *own == value).map(cell).collect();
    let held = variables.iter().filter(|variable| !varied.contains(variable));
    Ok(Map {
        axes: varied.iter().map(|(name, ..)| name.clone()).collect(),
        held: held.map(|(name, value, _)| (name.clone(), value.clone())).collect(),
        to,
        losing: cells(Some(Value::Loss)),
        drawn: cells(Some(Value::Draw)),
        unplayable: cells(None),
        grundy: table.grundy,
    })
}
