//! `table`: the sizes of one pile, or a map over two piles or parameters.

use std::sync::Arc;

use hunsu_engine::open::Method;
use hunsu_engine::{Progress, Unit, Value, Watcher};
use hunsu_rulesets::document::same_name;
use hunsu_rulesets::load::Loaded;
use hunsu_rulesets::{DeductionRules, OpenRules, Outline, Rules, Visitor};

use crate::desk::Desk;
use crate::failure::{Failure, Mistake, Outcome};
use crate::report::RulesReport;
use crate::report::open::{Map, PileTable};
use crate::request::Table;
use crate::view::Say;

/// The largest coordinate of a map.
const MAP_LIMIT: u64 = 200;

pub fn table(loaded: &Loaded, request: &Table, desk: &mut Desk) -> Outcome {
    let rules = RulesReport::brief(loaded);
    let axes: Vec<String> = match &request.map {
        Some(axes) => axes.split(',').map(|axis| axis.trim().into()).collect(),
        None if matches!(&rules.outline, Outline::Heaps(heaps) if heaps.piles.len() == 2) => {
            vec!["piles".into()]
        }
        None => loaded.keys.clone(),
    };
    let is_key = |axis: &String| loaded.keys.iter().any(|key| same_name(key, axis));
    match (&loaded.rules, axes.as_slice()) {
        (Rules::Deduction(_), _) => Err(Mistake::OpenOnly("table").into()),
        (Rules::Heaps(_), [piles]) if same_name(piles, "piles") => map(
            loaded,
            ["A".into(), "B".into()],
            |[x, y]| vec![format!("piles=[{x}, {y}]")],
            request.to,
            desk,
        ),
        (_, [across, down]) if axes.iter().all(is_key) => {
            let overrides = |[x, y]: [u64; 2]| vec![format!("{across}={x}"), format!("{down}={y}")];
            map(loaded, [across.clone(), down.clone()], overrides, request.to, desk)
        }
        (Rules::Heaps(game), _) if request.map.is_none() => {
            desk.console.aside(&rules.say())?;
            desk.console.show(&PileTable(game.table(request.to, &desk.watcher())?))
        }
        _ => Err(Mistake::NoTable { keys: loaded.keys.clone() }.into()),
    }
}

struct StartValue<'a>(&'a Watcher);

impl Visitor for StartValue<'_> {
    type Output = Outcome<Value>;

    fn open<G: OpenRules>(self, game: Arc<G>) -> Outcome<Value> {
        let start = game.start();
        Ok(game.solver(&start, Method::Auto, self.0)?.verdict(&start, self.0)?.value)
    }

    fn deduction(self, _: Arc<dyn DeductionRules>) -> Outcome<Value> {
        Err(Mistake::OpenOnly("table").into())
    }
}

fn map(
    loaded: &Loaded,
    axes: [String; 2],
    overrides: impl Fn([u64; 2]) -> Vec<String> + Sync,
    to: u64,
    desk: &mut Desk,
) -> Outcome {
    use rayon::prelude::*;

    if to > MAP_LIMIT {
        return Err(Mistake::MapTooLarge(MAP_LIMIT).into());
    }
    let watcher = desk.watcher();
    // Cells are solved side by side, so each may use only its share of the memory.
    let watcher =
        watcher.clone().limited_to(watcher.memory_limit() / rayon::current_num_threads() as u64);
    let cells: Vec<[u64; 2]> = (0..=to).flat_map(|x| (0..=to).map(move |y| [x, y])).collect();
    let done = std::sync::atomic::AtomicU64::new(0);
    let value = |&cell: &[u64; 2]| {
        watcher.check()?;
        let done = done.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        watcher.report(Progress::Count {
            unit: Unit::Games,
            done,
            total: Some(cells.len() as u64),
        });
        match desk.vary(loaded, overrides(cell)) {
            Ok(varied) => varied.rules.visit(StartValue(&watcher)).map(Ok),
            Err(refusal) => Ok(Err(refusal)),
        }
    };
    let mut values: Vec<Result<Value, Failure>> =
        cells.par_iter().map(value).collect::<Outcome<_>>()?;
    if values.iter().all(Result::is_err) {
        return values.swap_remove(values.len() - 1).map(drop);
    }
    let those = |wanted| {
        cells
            .iter()
            .zip(&values)
            .filter(|(_, value)| value.as_ref().ok() == wanted)
            .map(|(&cell, _)| cell)
            .collect()
    };
    desk.console.show(&Map {
        axes,
        to,
        losing: those(Some(&Value::Loss)),
        drawn: those(Some(&Value::Draw)),
        unplayable: those(None),
    })
}
