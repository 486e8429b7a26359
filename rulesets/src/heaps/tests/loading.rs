use hunsu_engine::grundy::TakeBreak;

use crate::document::Diagnostic;
use crate::heaps::Outline;
use crate::load::{Library, Reference};
use crate::{OpenRules, Rules};

/// A bundled game and its overrides, parted by `; `.
fn load(line: &str) -> Result<Outline, Diagnostic> {
    let mut words = line.split("; ").map(String::from);
    let reference = Reference {
        game: words.next().unwrap(),
        overrides: words.collect(),
        ..Reference::default()
    };
    let Rules::Heaps(game) = Library::default().load(&reference)?.rules else { panic!("{line}") };
    let crate::Outline::Heaps(outline) = game.outline() else { panic!("{line}") };
    Ok(*outline)
}

fn moves(line: &str) -> (TakeBreak, Option<TakeBreak>) {
    load(line).unwrap_or_else(|problem| panic!("{line}: {problem}")).moves
}

#[test]
fn the_same_moves_can_be_said_in_many_ways() {
    let groups: [&[&str]; 8] = [
        &[
            "matches",
            "nim; take=1~3",
            "nim; take=1 – 3",
            "nim; take=3,1,2",
            "nim; take=[1-2, 3]",
            "nim; octal=.3330",
        ],
        &[
            "nim",
            "matches; take=ANY",
            "matches; take=1-any",
            "matches; take=none",
            "grundys-game; split=never",
        ],
        &["kayles", "nim; take=1-2; split=may", "matches; octal=0.770", "grundys-game; octal=0.77"],
        &["dawsons-chess", "nim; take={whole: 1-3, end: 2-3, middle: [3]}"],
        &["nim; octal=0.4", "nim; take=1; split=must", "kayles; octal=none; take=[1]; split=must"],
        &["grundys-game", "nim; octal=4.0; parts=unequal", "matches; split=only; parts=unequal"],
        &["nim; octal=4.33", "grundys-game; split=instead; take=1-2; parts=any"],
        &["nim; take=1-2", "nim; take={first: 1-2, second: [1, 2]}"],
    ];
    for group in groups {
        for line in group {
            assert_eq!(moves(line), moves(group[0]), "{line}");
        }
    }
}

#[test]
fn counting_up_gives_way_to_an_override_that_rules_it_out() {
    assert!(load("baskin-robbins-31; piles=21").unwrap().counts_up);
    assert!(!load("baskin-robbins-31; piles=4,6").unwrap().counts_up);
    assert!(!load("baskin-robbins-31; octal=0.77").unwrap().counts_up);
}
