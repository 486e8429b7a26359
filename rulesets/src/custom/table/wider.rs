//! One game that holds the starts of all settings of some parameters.
//!
//! Its variables range over all that they do in any setting. Each parameter becomes a variable that
//! no move changes, and the compiler must prove that the rules do not depend on those. A parameter
//! that is the top of another variable's range is written as that variable plus the new one, so
//! that `min(pile, size)` is seen to be `pile`.

use std::sync::Arc;

use hunsu_engine::{Meter, Result, Watcher};

use crate::custom::constants::Numbers;
use crate::custom::keys::{CustomKeys, Declaration, VariableKeys};
use crate::custom::names::{OWNERS, PLAYERS};
use crate::custom::{Custom, compile};
use crate::document::{Content, FromNode, Node, Text, same_name};
use crate::expression::syntax::Form;
use crate::expression::tree::Expr;
use crate::expression::{Binding, Checker, Scope, Walk};

/// The wider game, and how to find a setting's start in it.
pub struct Wider {
    pub game: Arc<Custom>,
    setup: Setup,
}

/// What a setting decides, as expressions over a slot for each parameter.
struct Setup {
    require: Option<Expr>,
    variables: Vec<Variable>,
}

struct Variable {
    name: String,
    /// One for each cell, or one for all.
    start: Vec<Expr>,
    range: Option<[Expr; 2]>,
    /// It is one number, which both players share.
    is_plain: bool,
}

fn leaves(node: &Node) -> Vec<&Node> {
    match &node.content {
        Content::List(items) => items.iter().flat_map(leaves).collect(),
        _ => vec![node],
    }
}

impl Variable {
    /// `None` unless its start and range are plain numbers. The wider game keeps any other variable
    /// as it is written, and so cannot be built if that uses a parameter that varies.
    fn read(name: &Text, keys: &VariableKeys, scope: &Scope) -> Option<Variable> {
        let checker = &mut Checker::new(scope);
        let mut range = None;
        if let Some(written) = &keys.range {
            let Form::Range(ends) = checker.read(&written.value).ok()?.form else { return None };
            range = Some([checker.number(&ends[0]).ok()?, checker.number(&ends[1]).ok()?]);
        }
        let mut start = Vec::new();
        for leaf in keys.start.iter().flat_map(|written| leaves(&written.value)) {
            let syntax = checker.read(&Text::from_node(leaf).ok()?).ok()?;
            start.push(checker.number(&syntax).ok()?);
        }
        if start.is_empty() {
            start.push(range.as_ref()?[0].clone());
        }
        let is_list = keys
            .start
            .as_ref()
            .is_some_and(|start| matches!(start.value.content, Content::List(_)));
        let is_plain = !is_list && keys.size.is_none() && keys.each_player.is_none();
        keys.values.is_none().then(|| Variable { name: name.text.clone(), start, range, is_plain })
    }

    /// Whether it never exceeds the parameter in this slot.
    fn is_topped_by(&self, slot: usize) -> bool {
        let top = self.range.as_ref().map_or(&self.start[0], |range| &range[1]);
        self.is_plain && matches!(top, Expr::Slot(own) if *own == slot)
    }
}

impl Setup {
    fn read(keys: &CustomKeys, axes: &[String]) -> Option<Setup> {
        let mut scope = Scope::default();
        for (name, value) in PLAYERS.into_iter().zip(1..) {
            scope.add(name, Binding::Constant(value));
        }
        for (name, value) in &keys.parameters.as_ref()?.value.0 {
            let held = Numbers::plain(value).ok()?;
            match axes.iter().position(|axis| *axis == name.text) {
                Some(slot) if held.shape.is_empty() => scope.add(&name.text, Binding::Slot(slot)),
                Some(_) => return None,
                None => scope.add(&name.text, held.into()),
            }
        }
        let require =
            keys.require.as_ref().map(|require| Checker::new(&scope).condition(&require.value));
        let read = |(name, Declaration(keys)): &_| Variable::read(name, keys, &scope);
        let variables = keys.state.as_ref()?.value.0.iter().filter_map(read).collect();
        Some(Setup { require: require.transpose().ok()?, variables })
    }

    /// Shows `visit` each variable's place in the list, its start and its range. It gives `None`,
    /// perhaps after some visits, if the rules refuse the setting.
    fn evaluate(
        &self,
        setting: &[i64],
        start: &mut Vec<i64>,
        mut visit: impl FnMut(usize, &[i64], [i64; 2]),
    ) -> Option<()> {
        let mut walk = Walk::new(setting);
        if let Some(require) = &self.require {
            walk.holds(require).ok().filter(|&holds| holds)?;
        }
        for (index, variable) in self.variables.iter().enumerate() {
            start.clear();
            for cell in &variable.start {
                start.push(walk.value(cell).ok()?);
            }
            let (least, most) = (*start.iter().min()?, *start.iter().max()?);
            let range = match &variable.range {
                Some([low, high]) => [walk.value(low).ok()?, walk.value(high).ok()?],
                None => [least.min(0), most.max(0)],
            };
            if least < range[0] || most > range[1] {
                return None;
            }
            visit(index, start, range);
        }
        Some(())
    }

    /// The keys of the wider game, in which each varied parameter has this much room to vary.
    fn widened(
        &self,
        keys: &Node,
        axes: &[String],
        ranges: &[[i64; 2]],
        room: i64,
    ) -> Option<Custom> {
        let text = |text: String| Text::detached("table", &text);
        let map = |entries| Node::new(Content::Map(entries), keys.place.clone());
        let entries_of = |key: &str| {
            let found = keys.entries().ok()?.iter().find(|(own, _)| same_name(&own.text, key));
            found?.1.entries().ok().map(<[_]>::to_vec)
        };
        let mut parameters = entries_of("parameters")?;
        parameters.retain(|(name, _)| !axes.contains(&name.text));

        let mut state = entries_of("state")?;
        for (variable, [low, high]) in self.variables.iter().zip(ranges) {
            let declaration = &mut state.iter_mut().find(|(name, _)| name.text == variable.name)?.1;
            let mut own = declaration
                .entries()
                .map_or(vec![(text("start".into()), declaration.clone())], <[_]>::to_vec);
            own.retain(|(key, _)| !same_name(&key.text, "range"));
            for (_, start) in own
                .iter_mut()
                .filter(|(key, start)| same_name(&key.text, "start") && !start.is_unset())
            {
                fill(start, &text(low.to_string()).into());
            }
            own.push((text("range".into()), text(format!("{low}..{high}")).into()));
            *declaration = map(own);
        }

        let mut definitions = Vec::new();
        for (slot, axis) in axes.iter().enumerate() {
            let topped =
                self.variables.iter().zip(ranges).find(|(variable, _)| variable.is_topped_by(slot));
            let (base, least) =
                topped.map_or(("0", 0), |(variable, range)| (&variable.name, range[0]));
            let most = if room == 0 { 0 } else { room.checked_sub(least)? };
            let range = map(vec![(text("range".into()), text(format!("0..{most}")).into())]);
            state.push((text(format!("{axis}_room")), range));
            definitions.push((text(axis.clone()), text(format!("{base} + {axis}_room")).into()));
        }
        definitions.extend(entries_of("define").unwrap_or_default());

        let replaced = ["parameters", "state", "define", "require", "picture"];
        let mut entries = keys.entries().ok()?.to_vec();
        entries.retain(|(key, _)| !replaced.iter().any(|name| same_name(name, &key.text)));
        entries.extend(
            replaced
                .map(|key| text(key.into()))
                .into_iter()
                .zip([parameters, state, definitions].map(map)),
        );
        Custom::build(&map(entries)).ok()
    }
}

/// Sets every value within a node.
fn fill(node: &mut Node, value: &Node) {
    match &mut node.content {
        Content::List(items) => items.iter_mut().for_each(|item| fill(item, value)),
        _ => *node = value.clone(),
    }
}

impl Wider {
    /// The wider game for these settings, each from 0 to `to`, if their rules are proved the same.
    pub fn new(
        keys: &Node,
        axes: &[String],
        to: i64,
        settings: impl Iterator<Item = impl AsRef<[i64]>>,
        watcher: &Watcher,
    ) -> Result<Option<Wider>> {
        let Some(setup) =
            CustomKeys::from_node(keys).ok().and_then(|keys| Setup::read(&keys, axes))
        else {
            return Ok(None);
        };
        let (mut ranges, mut start) =
            (vec![[i64::MAX, i64::MIN]; setup.variables.len()], Vec::new());
        let (mut meter, mut any_playable) = (Meter::new(watcher), false);
        for setting in settings {
            meter.spend(1)?;
            let widen = |index: usize, _: &[i64], [low, high]: [i64; 2]| {
                ranges[index] = [ranges[index][0].min(low), ranges[index][1].max(high)];
            };
            any_playable |= setup.evaluate(setting.as_ref(), &mut start, widen).is_some();
        }
        let ignores_room = |game: &Custom| {
            let is_room = |name: &str| axes.iter().any(|axis| name == format!("{axis}_room"));
            let rooms = game.state.variables.iter().filter(|variable| is_room(&variable.name));
            compile::ignores(game, &rooms.map(|room| room.slots.start).collect::<Vec<_>>())
        };
        if !any_playable
            || !setup
                .widened(keys, axes, &ranges, to.max(1))
                .is_some_and(|game| ignores_room(&game))
        {
            return Ok(None);
        }
        Ok(setup.widened(keys, axes, &ranges, 0).map(|game| Wider { game: Arc::new(game), setup }))
    }

    /// Gives a setting's start, unless the rules refuse it.
    pub fn starts(&self) -> impl FnMut(&[i64], &mut super::Give) -> Result<bool> {
        let slots_of = |variable: &Variable| {
            let is_it = |name: &str| {
                OWNERS
                    .iter()
                    .chain(&[""])
                    .any(|owner| name.strip_prefix(owner) == Some(&variable.name))
            };
            let copies = self.game.state.variables.iter().filter(|copy| is_it(&copy.name));
            copies.flat_map(|copy| copy.slots.clone()).collect::<Vec<_>>()
        };
        let slots: Vec<Vec<usize>> = self.setup.variables.iter().map(slots_of).collect();
        let (mut position, mut start) = (self.game.state.start.clone(), Vec::new());
        move |setting, give| {
            let place = |index: usize, start: &[i64], _| {
                for (&slot, &value) in slots[index].iter().zip(start.iter().cycle()) {
                    position[slot] = value;
                }
            };
            match self.setup.evaluate(setting, &mut start, place) {
                Some(()) => give(&position).map(|()| true),
                None => Ok(false),
            }
        }
    }
}
