//! Each claim of a lesson, checked by exhaustive search, and each rule, by following it against
//! every defence.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use hunsu_engine::open::Open;
use hunsu_engine::{Chance, Error, Game, Seat, Watcher};
use itertools::{Itertools, iproduct};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use serde_json::json;

use super::{game, random_games};
use crate::OpenRules;
use crate::heaps::lesson::{
    Binary, Columns, Lesson, LostSizes, Mirror, Notation, Partners, Pattern, Plan, Raise, Reason,
    Row, Valuation,
};
use crate::heaps::{Cut, Heaps, Move, Position};

/// Given what the loser faced and played, the replies that a rule allows.
type Rule<'a> = &'a dyn Fn(&Position, &Move) -> Vec<Move>;

/// Plain search of one game, and a count of the kinds of claim that it has checked.
struct Checker<'a> {
    game: &'a Heaps,
    lost: RefCell<HashMap<Position, bool>>,
    checked: &'a RefCell<BTreeMap<&'static str, usize>>,
}

impl Checker<'_> {
    fn count(&self, kind: &'static str) {
        *self.checked.borrow_mut().entry(kind).or_default() += 1;
    }

    fn moves(&self, position: &Position) -> Vec<Move> {
        let mut moves = Vec::new();
        self.game.moves(position, &mut moves).unwrap();
        moves
    }

    fn children(&self, position: &Position) -> Vec<Position> {
        self.moves(position).iter().map(|chosen| self.game.after(position, &chosen.0)).collect()
    }

    fn after(&self, position: &Position, text: &str) -> Position {
        self.game.after(position, &self.game.read_move(position, text).unwrap().0)
    }

    fn is_lost(&self, position: &Position) -> bool {
        if let Some(&lost) = self.lost.borrow().get(position) {
            return lost;
        }
        let lost = match &self.children(position)[..] {
            [] => !self.game.misere,
            children => !children.iter().any(|child| self.is_lost(child)),
        };
        self.lost.borrow_mut().insert(position.clone(), lost);
        lost
    }

    /// The moves from `position` that lead to one that is `wanted`.
    fn moves_to(&self, position: &Position, wanted: impl Fn(&Position) -> bool) -> Vec<Move> {
        let mut moves = self.moves(position);
        moves.retain(|chosen| wanted(&self.game.after(position, &chosen.0)));
        moves
    }

    /// Asserts that `rule` always has a legal reply and wins, whichever is chosen and however the
    /// loser defends the positions in `faced`. Gives every position that the loser comes to face.
    fn follow(&self, mut faced: Vec<Position>, rule: Rule) -> HashSet<Position> {
        assert!(!faced.is_empty());
        let mut seen = HashSet::new();
        while let Some(position) = faced.pop() {
            if !seen.insert(position.clone()) {
                continue;
            }
            let defences = self.moves(&position);
            assert!(!defences.is_empty() || !self.game.misere, "the loser wins at {position:?}");
            for defence in defences {
                let next = self.game.after(&position, &defence.0);
                let legal = self.moves(&next);
                if legal.is_empty() && self.game.misere {
                    continue;
                }
                let replies = rule(&position, &defence);
                assert!(!replies.is_empty(), "the rule has no move at {next:?}");
                assert!(replies.iter().all(|reply| legal.contains(reply)), "illegal at {next:?}");
                faced.extend(replies.iter().map(|reply| self.game.after(&next, &reply.0)));
            }
        }
        seen
    }

    /// Follows a rule that says only which positions to leave, from `position` on.
    fn follow_aim(
        &self,
        position: &Position,
        aim: impl Fn(&Position, &Position) -> bool,
    ) -> HashSet<Position> {
        let replies = |from: &Position| self.moves_to(from, |to| aim(from, to));
        let mut faced = vec![position.clone()];
        if !self.is_lost(position) {
            faced = replies(position).iter().map(|to| self.game.after(position, &to.0)).collect();
        }
        self.follow(faced, &|faced, defence| replies(&self.game.after(faced, &defence.0)))
    }

    fn lesson(&self, position: &Position, lesson: &Lesson) {
        let winning = self.moves_to(position, |child| self.is_lost(child));
        let winning = winning.iter().map(|chosen| self.game.move_text(position, chosen));
        let (winning, named) = (winning.collect_vec(), &lesson.winning_moves);
        assert!(named.iter().all_unique() && named.iter().all(|text| winning.contains(text)));
        assert_eq!(lesson.is_won(), !winning.is_empty());
        assert_eq!(lesson.more_winning_moves, named.len() < winning.len());
        let faced = named.first().map_or(position.clone(), |text| self.after(position, text));
        match &lesson.reason {
            Reason::Row(row) => self.row(position, faced, row),
            Reason::Columns(columns) => self.columns(position, faced, lesson, columns),
        }
    }

    fn lost_sizes(&self, turn: Seat, up_to: u64) -> LostSizes {
        let lost = |&size: &u64| self.is_lost(&Position { turn, ..Position::new(&[size]) });
        LostSizes { sizes: (0..=up_to).filter(lost).collect(), up_to }
    }

    fn row(&self, position: &Position, faced: Position, row: &Row) {
        let (pile, size) = position.filled().exactly_one().ok().unwrap();
        assert_eq!((row.size, size - row.winning_take.unwrap_or(0)), (size, faced.total()));
        assert_eq!(row.last_number, Some(self.game.start().size(pile)));
        let written = self.game.move_text(position, &Cut { pile, take: 1, part: 0 }.into());
        match row.notation {
            Notation::Amount => assert_eq!(written, "1"),
            Notation::PileAndAmount => assert_eq!(written, format!("{pile} 1")),
            Notation::LastNumber => {
                assert_eq!(written, (row.last_number.unwrap() - size + 1).to_string());
            }
        }
        let turn = if row.pattern == Pattern::Previous { Seat::First } else { position.turn };
        assert_eq!(row.lost, self.lost_sizes(turn, size));
        match &row.pattern {
            Pattern::Partners(partners) => self.partners(faced, row, partners),
            Pattern::Sizes { period: Some(cycle) } => {
                let lost = |size| row.lost.sizes.contains(&size);
                let repeats = |size| lost(size) == lost(size + cycle.period);
                assert!((cycle.preperiod..=size - cycle.period).all(repeats));
                self.count("period");
            }
            Pattern::Sizes { period: None } => self.count("sizes"),
            Pattern::Sides { mover, lost_for_other } => {
                assert_eq!((*mover, lost_for_other), (turn, &self.lost_sizes(!turn, size)));
                self.count("sides");
            }
            Pattern::Previous => self.count("previous"),
        }
        if let Some(aims) = &row.aims {
            let number = |position: &Position| row.last_number.unwrap() - position.total();
            let left = self.follow_aim(position, |_, to| aims.contains(&number(to)));
            assert!(left.iter().all(|position| self.is_lost(position)));
            let reached: BTreeSet<u64> =
                left.iter().filter(|&left| left != position).map(number).collect();
            assert_eq!(*aims, Vec::from_iter(reached));
            self.count(if self.is_lost(position) { "their aims" } else { "your aims" });
        }
        if self.is_lost(position) {
            self.defences(position, row);
        } else {
            assert!(row.answers.is_empty() && row.slip.is_none());
        }
    }

    fn partners(&self, faced: Position, row: &Row, partners: &Partners) {
        let Partners { sum, remainder, ending: (low, high), ref pairs } = *partners;
        assert_eq!(remainder, row.size % sum);
        let in_block = |size: &u64| (low..=high).contains(&(size % sum));
        assert_eq!(row.lost.sizes, (0..=row.size).filter(in_block).collect_vec());
        for size in low..=high {
            let children = self.children(&Position::new(&[size]));
            assert_eq!(children.is_empty(), !self.game.misere);
            assert!(children.iter().all(|child| self.moves(child).is_empty()));
        }
        let takes = self.moves(&faced).iter().map(Move::taken).collect_vec();
        assert!(takes.iter().all(|take| faced.total() - take >= sum - take));
        assert!(pairs.is_empty() || *pairs == takes.iter().map(|&t| (t, sum - t)).collect_vec());
        self.follow(vec![faced], &|_, defence| {
            vec![Cut { take: sum - defence.taken(), ..defence.0[0] }.into()]
        });
        self.count(if high > low { "partners above 1" } else { "partners" });
    }

    fn defences(&self, position: &Position, row: &Row) {
        assert_eq!(row.more_answers, row.answers.len() < self.moves(position).len());
        assert!(!row.answers.is_empty());
        for answer in &row.answers {
            let next = self.after(position, &answer.tried);
            match &answer.reply {
                Some(reply) => assert!(self.is_lost(&self.after(&next, reply))),
                None => assert!(self.game.misere && self.moves(&next).is_empty()),
            }
        }
        if let Some(slip) = &row.slip {
            let line = [&slip.tried, &slip.reply, &slip.punishment];
            let end = line.iter().fold(position.clone(), |at, text| self.after(&at, text));
            assert!(self.is_lost(&end));
            self.count("slip");
        }
    }

    fn columns(&self, position: &Position, faced: Position, lesson: &Lesson, columns: &Columns) {
        let Columns { modulus, valuation, now, effects, plan } = columns;
        let value = |size: u64| valuation.as_ref().map_or(size, |some| some.values[size as usize]);
        let piles = |position: &Position, test: &dyn Fn(u64) -> bool| {
            position.piles.iter().filter(|&&size| test(value(size))).count()
        };
        let counts = |position: &Position, columns: usize| {
            assert_eq!(piles(position, &|value| value >> columns != 0), 0);
            (0..columns).map(|at| piles(position, &|value| value >> at & 1 == 1)).collect_vec()
        };
        let shows = |table: &Binary, position: &Position| {
            let rows = position.filled().map(|(pile, size)| (pile, size, value(size)));
            assert!(table.piles.iter().map(|row| (row.pile, row.size, row.value)).eq(rows));
            assert_eq!(table.counts, counts(position, table.counts.len()));
        };
        let is_balanced = |counts: &[usize]| counts.iter().all(|ones| ones % modulus == 0);
        let large = |position: &Position| piles(position, &|value| value > 1);
        let ones = |position: &Position| piles(position, &|value| value == 1);
        let is_ending = |position: &Position| self.game.misere && large(position) < *modulus;

        shows(now, position);
        self.follow_aim(position, |from, to| {
            if is_ending(from) {
                large(to) == 0 && ones(to) % modulus == 1
            } else {
                is_balanced(&counts(to, 8))
            }
        });
        assert!(effects.iter().map(|effect| &effect.text).eq(&lesson.winning_moves));
        for effect in effects {
            let (mut rebuilt, after) = (position.clone(), self.after(position, &effect.text));
            rebuilt.piles.resize(after.piles.len(), 0);
            for left in &effect.leaves {
                assert_eq!(left.value, value(left.size));
                rebuilt.piles[left.pile.0] = left.size;
            }
            assert_eq!(rebuilt, after);
            let pile = effect.leaves[0].pile;
            let from = value(position.size(pile));
            let to = effect.leaves.iter().fold(0, |sum, left| sum ^ left.value);
            assert_eq!(effect.raise, (*modulus == 2 && to > from).then_some(Raise { from, to }));
            match plan {
                Plan::Balance { repair: Some(repair), .. } if *modulus == 2 => {
                    assert_eq!(effect.raise.is_none(), repair.piles.contains(&pile));
                }
                Plan::MisereEnding { large: 1, .. } if effect.raise.is_some() && to > 1 => {
                    assert!(large(&after) == 2 && is_balanced(&counts(&after, 8)));
                    self.count("raise in the ending");
                }
                Plan::MisereEnding { .. } => {
                    assert!(large(&after) == 0 && ones(&after) % modulus == 1);
                }
                Plan::Balance { .. } => assert!(is_balanced(&counts(&after, 8))),
            }
            if effect.raise.is_some() {
                self.count("raise");
            }
        }
        match plan {
            Plan::Balance { repair, spoiler } => {
                assert!(!is_ending(position));
                assert_eq!(repair.is_some(), lesson.is_won());
                let balanced = repair.as_ref().map_or(now, |repair| &repair.after);
                shows(balanced, &faced);
                assert!(is_balanced(&balanced.counts));
                if let Some(repair) = repair {
                    let at = repair.column.ilog2() as usize;
                    assert!(!is_balanced(&now.counts[at..]) && is_balanced(&now.counts[at + 1..]));
                    let holders = now.piles.iter().filter(|row| row.value & repair.column != 0);
                    assert_eq!(repair.piles, holders.map(|row| row.pile).collect_vec());
                }
                if let Some(spoiler) = spoiler {
                    let spoilt = self.after(&faced, &spoiler.text);
                    assert_eq!(spoiler.counts, counts(&spoilt, balanced.counts.len()));
                    assert!(!is_balanced(&spoiler.counts));
                }
                self.count(match (modulus, self.game.misere) {
                    (2, false) => "balance",
                    (2, true) => "misère balance",
                    _ => "balance across piles",
                });
            }
            &Plan::MisereEnding { large: said_large, ones: said_ones } => {
                assert!(is_ending(position));
                assert_eq!((said_large, said_ones), (large(position), ones(position)));
                self.count(if *modulus == 2 { "ending" } else { "ending across piles" });
            }
        }
        if let Some(valuation) = valuation {
            self.valuation(position, valuation);
        }
    }

    fn valuation(&self, position: &Position, valuation: &Valuation) {
        for (&value, size) in valuation.values.iter().zip(0..) {
            let sum = |child: &Position| {
                child.piles.iter().fold(0, |sum, &size| sum ^ valuation.values[size as usize])
            };
            let options = self.children(&Position::new(&[size])).iter().map(sum).collect_vec();
            assert_eq!(Some(value), (0..).find(|value| !options.contains(value)));
            assert!(valuation.divisor.is_none_or(|divisor| value == size % divisor));
        }
        let Some(Mirror { after, one_pair }) = &valuation.mirror else { return };
        let paired = after.as_ref().map_or(position.clone(), |text| self.after(position, text));
        let faced = self.follow(vec![paired], &|faced, defence| {
            let cut = defence.0[0];
            let twins = faced.filled().filter(|&(_, size)| size == faced.size(cut.pile));
            let others = twins.filter(|&(pile, _)| pile != cut.pile);
            others.take(1).map(|(pile, _)| Cut { pile, ..cut }.into()).collect()
        });
        assert!(!one_pair || faced.iter().all(|position| position.filled().count() <= 2));
        self.count(if after.is_some() { "your mirror" } else { "their mirror" });
    }
}

#[test]
fn advice_is_true_and_can_be_followed() {
    // Random rules seldom have one run of amounts, or a misère ending in which a value can rise.
    let chosen = iproduct!(
        ["17", "23", "[5, 7, 9]", "[6, 6]", "[2, 5, 7]"],
        ["1-2", "1-3", "2-4", "3-3", "2-9", "[1, 3, 4]"],
        ["normal", "misere"]
    );
    let chosen = chosen
        .map(|(piles, take, play)| format!("piles: {piles}; take: {take}; play: {play}"))
        .map(|keys| (keys.clone(), game(&keys)));
    let (checked, mut chance) = (RefCell::default(), Chance::seed_from_u64(8));
    for (keys, game) in random_games(8, 700).chain(chosen) {
        let checker = Checker { game: &game, lost: RefCell::default(), checked: &checked };
        let mut next = Some(game.start());
        while let Some(position) = next {
            if let Some(lesson) = game.explain(&position, &Watcher::default()).unwrap() {
                println!("{keys} at {position:?}");
                checker.lesson(&position, &lesson);
            }
            next = checker.children(&position).choose(&mut chance).cloned();
        }
    }
    let checked = checked.into_inner();
    assert!(checked.len() == 18 && checked.values().all(|&count| count >= 5), "{checked:?}");
}

fn lesson_at(keys: &str, piles: &[u64]) -> serde_json::Value {
    let lesson = game(keys).explain(&Position::new(piles), &Watcher::default());
    json!(lesson.unwrap().unwrap())["reason"].take()
}

#[test]
fn a_loser_is_given_the_opponents_aims_in_the_games_own_numbers() {
    let row = lesson_at("piles: 11; take: 1-3; play: misere", &[9]);
    assert_eq!((&row["last_number"], &row["aims"]), (&json!(11), &json!([6, 10])));
    assert_eq!(row["slip"], json!({"tried": "1", "reply": "1", "punishment": "2"}));
}

#[test]
fn a_pile_larger_than_at_the_start_has_no_numbers() {
    let row = lesson_at("piles: 11; take: 1-3", &[20]);
    assert!(row["last_number"].is_null() && row["aims"].is_null());
    assert_eq!(row["lost"]["sizes"], json!([0, 4, 8, 12, 16, 20]));
}

#[test]
fn a_counter_that_cannot_be_taken_is_no_aim() {
    assert_eq!(lesson_at("piles: 12; when: 2 * take <= pile", &[12])["aims"], json!([5, 9, 11]));
}

#[test]
fn a_raised_value_is_named_and_fits_the_table() {
    let columns = lesson_at("piles: [4, 6]; take: 1-2", &[4, 6]);
    let raising = json!({
        "move": "B 2",
        "leaves": [{"pile": "B", "size": 4, "value": 1}],
        "raise": {"from": 0, "to": 1},
    });
    assert_eq!(columns["effects"][1], raising);
    assert_eq!(columns["plan"]["repair"]["after"]["counts"], json!([0, 0]));
    assert_eq!(columns["plan"]["spoiler"], json!({"move": "A 1", "counts": [0, 1]}));
}

#[test]
fn huge_piles_have_lessons() {
    for rules in ["take: any", "take: 1-1000000000", "take: [1, 3, 4]", "octal: 0.77", "across: 2"]
    {
        for piles in ["1e18", "[1e18, 3e17, 5]"] {
            let game = game(&format!("piles: {piles}; {rules}"));
            assert!(game.explain(&game.start(), &Watcher::default()).unwrap().is_some());
        }
    }
}

#[test]
fn a_table_counts_its_lists_and_its_solver_against_one_limit() {
    let table = |keys, limit| game(keys).table(99_999, &Watcher::default().limited_to(limit));
    assert!(table("piles: 1", 1_600_000).is_ok());
    assert!(matches!(table("piles: 1", 1_599_999), Err(Error::OutOfMemory { .. })));
    let solved = table("piles: 1; when: take < 3 + pile % 2; take: 1-4", 1_600_000);
    assert!(matches!(solved, Err(Error::OutOfMemory { limit: 1_600_000, .. })));
    let beyond_any_memory = game("piles: 1").table(u64::MAX, &Watcher::default());
    assert!(matches!(beyond_any_memory, Err(Error::OutOfMemory { .. })));
}

#[test]
fn a_table_reads_the_clock_for_each_list() {
    // One list reads this clock 25 times, so only the second can run out of time.
    let readings = AtomicU64::new(0);
    let clock = move || Duration::from_secs(readings.fetch_add(1, Ordering::Relaxed));
    let watcher = Watcher::default().timed_by(clock).within(Duration::from_secs(40));
    assert_eq!(game("piles: 1").table(99_999, &watcher), Err(Error::OutOfTime));
}
