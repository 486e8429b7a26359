//! `table`: the sizes of one pile, or a map over one, two or three piles or parameters.

use std::sync::Arc;

use hunsu_engine::open::Method;
use hunsu_engine::{Progress, Unit, Value, Watcher};
use hunsu_rulesets::document::same_name;
use hunsu_rulesets::heaps::Pile;
use hunsu_rulesets::load::{Loaded, Setting};
use hunsu_rulesets::{DeductionRules, OpenRules, Outline, Rules, Visitor};
use itertools::Itertools;

use crate::catalogue::{List, mistake};
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::report::open::{Cell, Map, PileTable};
use crate::report::{Detail, Report, RulesReport};
use crate::request::Table;
use crate::request::text::override_key;

/// The largest coordinate of a map.
const MAP_LIMIT: u64 = 200;

pub fn table(loaded: &Loaded, request: &Table, context: &Context) -> Result<Report> {
    let is_piles = matches!(&request.axes[..], [piles] if same_name(piles, "piles"));
    let (settings, axes) = match (loaded.outline(), &loaded.rules) {
        (Outline::Heaps(outline), Rules::Heaps(game)) => {
            if request.axes.is_empty() && outline.piles.len() != 2 {
                let table = game.table(request.to, &context.watcher())?;
                let in_words = RulesReport::new(loaded, Detail::Brief).in_words();
                return Ok(PileTable { table, outline: *outline, in_words }.into());
            }
            let sizes = outline.piles.iter().map(u64::to_string).pad_using(2, |_| "0".into());
            let piles = (0..).map(|pile| Pile(pile).to_string()).zip(sizes).collect();
            let first_two = vec!["A".into(), "B".into()];
            (
                piles,
                if is_piles || request.axes.is_empty() { first_two } else { request.axes.clone() },
            )
        }
        (_, Rules::Deduction(_)) | (Outline::Code(_), _) => {
            return Err(mistake::OpenOnly { what: "table" }.into());
        }
        (Outline::Authored { parameters }, _) if request.axes.is_empty() => {
            let given =
                request.target.overrides.iter().filter_map(|word| override_key(word)).collect_vec();
            let is_free = |name: &String| !given.iter().any(|key| same_name(key, name));
            let free =
                parameters.iter().map(|(name, _)| name.clone()).filter(is_free).collect_vec();
            (parameters, if free.len() <= 2 { free } else { Vec::new() })
        }
        (Outline::Authored { parameters }, _) => (parameters, request.axes.clone()),
        (Outline::Heaps(_), _) => (Vec::new(), Vec::new()),
    };
    let is_axis = |name: &str| axes.iter().any(|axis| same_name(axis, name));
    let held = settings.iter().filter(|(name, _)| !is_axis(name)).cloned().collect_vec();
    if !(1..=3).contains(&axes.len()) || held.len() + axes.len() != settings.len() {
        let keys = List::plain(settings.iter().map(|(name, _)| name));
        return Err(mistake::NoTable { count: settings.len(), keys }.into());
    } else if request.to > MAP_LIMIT {
        return Err(Failure::Limit(mistake::MapTooLarge { limit: MAP_LIMIT }.into()));
    }

    let watcher = context.watcher();
    let mut map = Map {
        axes,
        held,
        to: request.to,
        losing: Vec::new(),
        drawn: Vec::new(),
        unplayable: Vec::new(),
    };
    let total = (request.to + 1).pow(map.axes.len() as u32);
    let cells = map.axes.iter().map(|_| 0..=request.to).multi_cartesian_product().collect_vec();
    for (done, sizes) in (0..).zip(cells) {
        watcher.check()?;
        watcher.report(Progress::Count { unit: Unit::Games, done, total: Some(total) });
        let size_of = |name: &str| {
            map.axes.iter().position(|axis| same_name(axis, name)).map(|at| sizes[at] as i64)
        };
        let varied: Vec<(String, Setting)> = match loaded.rules {
            Rules::Heaps(_) => {
                let piles = settings
                    .iter()
                    .map(|(name, size)| size_of(name).or(size.parse().ok()).unwrap_or(0));
                vec![("piles".into(), Setting::List(piles.collect()))]
            }
            _ => map
                .axes
                .iter()
                .zip(&sizes)
                .map(|(axis, &size)| (axis.clone(), Setting::Number(size as i64)))
                .collect(),
        };
        let cell = match sizes[..] {
            [x, y, z] => Cell::Three([x, y, z]),
            [x, y] => Cell::Two([x, y]),
            _ => Cell::One(sizes[0]),
        };
        match context.library.vary(loaded, &varied) {
            Ok(varied) => match varied.rules.visit(StartValue(&watcher))? {
                Value::Loss => map.losing.push(cell),
                Value::Draw => map.drawn.push(cell),
                Value::Win => {}
            },
            Err(refusal) if map.unplayable.len() as u64 + 1 == total => return Err(refusal.into()),
            Err(_) => map.unplayable.push(cell),
        }
    }
    Ok(map.into())
}

struct StartValue<'a>(&'a Watcher);

impl Visitor for StartValue<'_> {
    type Output = Result<Value>;

    fn open<G: OpenRules>(self, game: Arc<G>) -> Result<Value> {
        let start = game.start();
        Ok(game.solver(&start, Method::Auto, self.0)?.verdict(&start, self.0)?.value)
    }

    fn deduction(self, _: Arc<dyn DeductionRules>) -> Result<Value> {
        Err(mistake::OpenOnly { what: "table" }.into())
    }
}
