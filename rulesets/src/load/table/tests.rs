//! Tables of random rules, held against a plain search of each setting by itself.

use std::collections::HashMap;

use hunsu_engine::Chance;
use hunsu_engine::open::{Open, Reference as PlainSearch};
use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::*;
use crate::MemoryFiles;
use crate::load::Reference;

const STATES: &[&str] = &[
    "{x: a, y: b}",
    "{x: a, y: b}",
    "{x: b, y: a + 1}",
    "{x: {start: a, range: 0..5}, y: {start: b, range: 0..a + b}}",
    "{x: {start: a, range: 1..3}, y: {start: 2, range: 0..4}}",
    "{x: {start: 'min(a, b)', range: 0..b}, y: 2 * a / 3}",
];
/// Some of these read a parameter only in seeming, and some in earnest.
const MOVES: &[&str] = &[
    "{for: n in 1..x, say: 'x{n}', when: x - n >= low, do: x -= n}",
    "{for: 'n in 1..min(x, y)', say: 'both{n}', when: x - n >= low, do: x -= n; y -= n}",
    "{for: 'n in 1..min(y, a + b + 1)', say: 'y{n}', do: y -= n}",
    "{for: 'n in 1..min(x, y, a + b)', say: 'few{n}', when: x - n >= low, do: x -= n}",
    "{for: 'n in 1..min(y, a)', say: 'a{n}', do: y -= n}",
    "{say: two, when: y >= 2, do: y -= 2}",
    "{say: odd, when: y > 0 and b % 2 == 1, do: y -= 1}",
    "{say: own, when: y > 0 and me == first, do: y -= 1}",
    "{say: wait, when: y == 1}",
];
const EXTRAS: &[&str] = &[
    "",
    "",
    "",
    "no_move: win",
    "no_move: draw",
    "no_move: pass",
    "win: y == 1",
    "lose: x == a - 1",
    "require: a != 2",
    "score: if me == first then x else y",
];

fn load(text: &str) -> (Library, Loaded) {
    let library =
        Library { files: Arc::new(MemoryFiles::new([("g.yaml", text)])), ..Library::default() };
    let loaded = library.load(&Reference { game: "g.yaml".into(), ..Reference::default() });
    (library, loaded.unwrap_or_else(|error| panic!("{text}\n{error:?}")))
}

fn plain_grundy<G: Open>(
    game: &G,
    position: G::Position,
    known: &mut HashMap<G::Position, u32>,
) -> u32 {
    if let Some(&number) = known.get(&position) {
        return number;
    }
    let mut moves = Vec::new();
    game.moves(&position, &mut moves).unwrap();
    let child = |chosen| plain_grundy(game, game.play(&position, chosen, &()).unwrap(), known);
    let children: Vec<u32> = moves.iter().map(child).collect();
    let number = (0..).find(|number| !children.contains(number)).unwrap();
    known.insert(position, number);
    number
}

/// Checks the table, and says whether it was one solve, has Grundy values, and has a draw.
fn check(text: &str) -> [bool; 3] {
    let (library, loaded) = load(text);
    let axes = ["a", "b"].map(|name| Axis::Parameter(name.into()));
    let (settings, watcher) = (Settings { axes: &axes, to: 4 }, Watcher::default());
    let table = library.table(&loaded, settings, &watcher).unwrap();
    for number in 0..settings.count() {
        let (value, setting) = (table.values[number as usize], settings.get(number));
        let Ok(Loaded { rules: Rules::Custom(game), .. }) = library.set(&loaded, settings, number)
        else {
            assert_eq!(value, None, "{setting:?} of\n{text}");
            continue;
        };
        let plain = PlainSearch::new(&*game, &game.start()).unwrap();
        assert_eq!(value, Some(plain.verdict(&game.start()).value), "{setting:?} of\n{text}");
        if let Some(grundy) = &table.grundy {
            let plain = plain_grundy(&*game, game.start(), &mut HashMap::new());
            assert_eq!(grundy[number as usize], Some(plain), "{setting:?} of\n{text}");
            assert_eq!(plain == 0, value == Some(Value::Loss), "{setting:?} of\n{text}");
        }
    }
    let is_shared = together(&loaded, settings, &watcher).unwrap().is_some();
    [is_shared, table.grundy.is_some(), table.values.contains(&Some(Value::Draw))]
}

#[test]
fn tables_agree_with_a_plain_search_of_each_setting() {
    let (chance, mut seen) = (&mut Chance::seed_from_u64(1), HashMap::<_, u32>::new());
    for _ in 0..400 {
        let (state, extra) = (STATES.choose(chance).unwrap(), EXTRAS.choose(chance).unwrap());
        let moves: Vec<&str> = MOVES.sample(chance, 2).copied().collect();
        let low = i32::from(state.contains("1..3"));
        let parameters = format!("{{a: 3, b: 3, low: {low}}}");
        let moves = moves.join(", ");
        let text = format!(
            "kind: custom\nparameters: {parameters}\nstate: {state}\nmoves: [{moves}]\n{extra}"
        );
        *seen.entry(check(&text)).or_default() += 1;
    }
    for shared in [true, false] {
        for (grundy, draws) in [(true, false), (false, false), (false, true)] {
            assert!(seen.get(&[shared, grundy, draws]) > Some(&10), "{seen:?}");
        }
    }
}

#[test]
fn lists_and_each_players_own_piles_share_a_solve() {
    let cases = [
        "state: {p: [a, 2, b]}\nmoves: {for: 'i in 0..2, n in 1..p[i]', do: 'p[i] -= n'}",
        "state: {p: {size: 2, start: a}, q: b}\nmoves: {for: 'i in 0..1', when: 'p[i] > q', do: 'p[i] -= 1'}",
        "state: {p: {start: a, each_player: true}, q: b}\nmoves: {for: 'n in 1..min(my.p, q)', do: my.p -= 1; q -= n}",
        "state: {p: {range: b..a + b}}\nmoves: {for: n in 1..2, when: p + n < 4, do: p += 0}",
    ];
    for rules in cases {
        assert!(check(&format!("kind: custom\nparameters: {{a: 3, b: 3}}\n{rules}"))[0], "{rules}");
    }
    let sized = "state: {p: {size: a + 1, start: b}}\nmoves: {for: i in indices(p), when: 'p[i] > 0', do: 'p[i] -= 1'}";
    assert_eq!(
        check(&format!("kind: custom\nparameters: {{a: 3, b: 3}}\n{sized}")),
        [false, true, false]
    );
}

#[test]
fn maps_of_piles_agree_with_a_plain_search_of_each_setting() {
    let takes =
        ["take: any", "take: [2, 3]", "take: {first: [1, 3], second: [2]}", "octal: '0.77'"];
    let twists = [
        "",
        "when: take != previous",
        "when: 2 * take <= total",
        "when: take < pile",
        "play: misere",
        "across: 2",
    ];
    let maps = [("[2, 1, 3]", vec![0, 2]), ("[0, 0]", vec![1]), ("[1]", vec![0, 1])];
    let mut with_grundy = 0;
    for (take, twist, (piles, varied)) in itertools::iproduct!(takes, twists, &maps) {
        if take.starts_with("octal") && twist.starts_with("across") {
            continue;
        }
        let text = format!("kind: heaps\npiles: {piles}\n{take}\n{twist}");
        let ((library, loaded), axes) =
            (load(&text), Vec::from_iter(varied.iter().copied().map(Axis::Pile)));
        let settings = Settings { axes: &axes, to: 4 };
        let table = library.table(&loaded, settings, &Watcher::default()).unwrap();
        with_grundy += u32::from(table.grundy.is_some());
        for number in 0..settings.count() {
            let Rules::Heaps(game) = library.set(&loaded, settings, number).unwrap().rules else {
                panic!()
            };
            let plain = PlainSearch::new(&*game, &game.start()).unwrap().verdict(&game.start());
            assert_eq!(table.values[number as usize], Some(plain.value), "{number} of\n{text}");
            if let Some(grundy) = &table.grundy {
                let plain = plain_grundy(&*game, game.start(), &mut HashMap::new());
                assert_eq!(grundy[number as usize], Some(plain), "{number} of\n{text}");
            }
        }
    }
    assert!(with_grundy > 15);
}
