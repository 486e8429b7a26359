//! Each kind of mistake in a rule file is placed, and its message says what to write.

use crate::{assert_refused, load, refusal};

const STATE: &str = "state: {pile: 5}";
const MOVES: &str = "moves: {say: pass}";

#[track_caller]
fn refused(rules: &str, culprit: &str, advice: &str) {
    assert_refused(&format!("{rules}\nkind: custom"), culprit, advice);
}

#[test]
fn in_the_state() {
    for (state, culprit, advice) in [
        ("{}", "{}", "at least one"),
        ("{my pile: 5}", "my pile", "cannot be a name"),
        ("{me: 5}", "me", "another name"),
        ("{pile: {strat: 5}}", "strat", "did you mean `start`?"),
        ("{pile: {size: 3}}", "pile", "range: 0..31"),
        ("{pile: {range: 1-5}}", "1-5", "`0..31`"),
        ("{pile: {range: 5..1}}", "5..1", "least value first"),
        ("{pile: {range: 0..4, start: 5}}", "5", "widen `range`"),
        ("{pile: 2000000000000000000}", "pile", "within"),
        ("{pile: 1 / 0}", "1 / 0", "divides by zero"),
        ("{a: 1, b: a}", "a", "unknown name"),
        ("{b: {size: 0, start: 1}}", "0", "at least 1"),
        ("{b: {size: [2, 2, 2], start: 1}}", "[2, 2, 2]", "one or two dimensions"),
        ("{b: {size: [100000, 100000], start: 1}}", "[100000, 100000]", "4096"),
        ("{b: 1..1000000000000}", "1..1000000000000", "4096"),
        ("{a: 1..4000, b: 1..100}", "b", "4096"),
        ("{b: {size: 3, start: [1, 2]}}", "[1, 2]", "does not fit"),
        ("{b: [[1, 2], [3]]}", "[3]", "same number"),
        ("{b: {values: [on, off], range: 0..1}}", "[on, off]", "together"),
        ("{b: {values: [first, second]}}", "first", "already means 1"),
        ("{b: {values: {empty: \"\\e[31m\"}}}", "\"\\e[31m\"", "control character"),
    ] {
        refused(&format!("state: {state}\n{MOVES}"), culprit, advice);
    }
}

#[test]
fn in_a_move() {
    for (keys, culprit, advice) in [
        ("if: pile > 0", "if", "for, say, when, do"),
        ("do: pile -= 1", "do: pile -= 1", "say: pass"),
        ("for: n = 1..3", "n", "take in 1..3"),
        ("for: n in 3", "3", "`1..3`"),
        ("for: n in 1-3", "1-3", "`..`"),
        ("for: pile in 1..3", "pile", "already the name"),
        ("for: n in 1..3\n  when: n", "n", "`n != 0`"),
        ("for: n in 1..3\n  when: n = pile", "=", "`==`"),
        ("for: n in 1..3\n  do: pile - n", "-", "`pile -= take`"),
        ("for: n in 1..3\n  do: pile == n", "=", "`pile -= take`"),
        ("for: n in 1..3\n  do: n = 1", "n", "cannot be changed"),
        ("for: n in 1..3\n  do: me = 1", "me", "cannot be changed"),
        ("for: n in 1..3\n  do:\n    - pile -= n\n    - piel += 1", "piel", "did you mean `pile`?"),
        ("say: {n}", "{n}", "in quotes"),
        ("say: take {n", "{", "no partner"),
        ("say: take {n}", "n", "unknown name"),
        ("say: take {letter()}", "letter()", "`letter(index)`"),
    ] {
        refused(&format!("{STATE}\nmoves:\n  {keys}"), culprit, advice);
    }
}

#[test]
fn in_setting_a_whole_array() {
    for (effect, culprit, advice) in [
        ("p = shuffled(p)", "shuffled", "unknown function"),
        ("p = [2, 1]", "p", "sets one at a time"),
        ("g[0] = p", "g[0]", "sets one at a time"),
        ("k = p", "k", "cannot be changed"),
    ] {
        let names = "parameters: {k: [1, 2]}\nstate: {p: [1, 2], g: [[1, 2], [3, 4]]}";
        refused(&format!("{names}\nmoves:\n  say: go\n  do: {effect}"), culprit, advice);
    }
}

#[test]
fn elsewhere() {
    for (keys, culprit, advice) in [
        ("wins: pile == 0", "wins", "did you mean `win`?"),
        ("parameters: {width: 3}\nwidht: 4", "widht", "did you mean `width`?"),
        ("no_move: loose", "loose", "did you mean `lose`?"),
        ("end: pile == 0", "pile == 0", "add a `score`"),
        ("score: pile\nwin: pile == 0", "pile == 0", "write `end`"),
        ("score: pile\nno_move: draw", "draw", "may only be `pass`"),
        ("score: pile > 0", "pile > 0", "a number is needed"),
        ("parameters: {size: big}", "big", "not a whole number"),
        ("parameters: {pile: 3}", "pile", "already the name"),
        ("define: {a + b: 1}", "a + b", "`free(row, column)`"),
        ("define: {f(n): f(n)}", "f", "`f` is used in its own definition"),
        ("define: {total: total + 1}", "total", "`total` is used in its own definition"),
        ("define: {f(n): g(n), g(n): f(n)}", "g", "`g` is defined further down"),
        ("define: {f(n): h(n)}", "h", "unknown function"),
        ("parameters: {size: 1e250}", "1e250", "out of range"),
        ("define: {unused: piel}", "piel", "did you mean `pile`?"),
        ("define: {f(n): n}\nwin: f(1, 2) > 0", "f(1, 2)", "`f(n)`"),
        ("picture: |\n  one\n  two {pile +} three", "", "expected a number"),
    ] {
        refused(&format!("{STATE}\n{MOVES}\n{keys}"), culprit, advice);
    }
    refused(STATE, "", "`moves` is missing");
    refused(MOVES, "", "`state` is missing");
}

#[test]
fn definitions_that_double_without_end_are_refused() {
    let doubling: String = (1..60).map(|n| format!("  d{n}: d{0} + d{0}\n", n - 1)).collect();
    let rules = format!("kind: custom\n{STATE}\n{MOVES}\ndefine:\n  d0: pile\n{doubling}");
    let (_, text) = refusal(load(&rules));
    assert!(text.contains("too large"), "{text}");
}

#[test]
fn in_a_board() {
    for (keys, culprit, advice) in [
        ("size: [2, 2], neighbours: 6", "6", "`4`, `8`, `hex`"),
        ("neighbours: hex", "hex", "size: [3, 3]"),
        ("size: [2, 2], sorted: true", "true", "only a row"),
        ("size: [2, 2], edges: [a1-c1]", "a1-c1", "from `a1` to `b2`"),
        ("size: 2, neighbours: [[1], [2]]", "2", "from `0` to `1`"),
        ("neighbours: {x: [y, x]}", "x", "its own neighbour"),
        ("edges: [x-y, z]", "z", "at least two"),
        ("edges: []", "[]", "empty"),
        ("edges: [x-in]", "x-in", "cannot be a name"),
        ("edges: [0-99999]", "[0-99999]", "4096"),
        ("size: 3, edges: [x-y]", "[x-y]", "names 2 places"),
        ("edges: [x-y], neighbours: 4", "[x-y]", "together"),
        ("place: b", "b", "together"),
    ] {
        refused(&format!("state: {{b: {{range: 0..1, {keys}}}}}\n{MOVES}"), culprit, advice);
    }
    refused(&format!("state: {{n: 1, at: {{place: n}}}}\n{MOVES}"), "n", "not an array");
}

#[test]
fn in_using_places() {
    let state = "state:
  board: {size: [2, 2], values: [empty, full]}
  wide: {size: [2, 3], range: 0..1}
  graph: {edges: [x-y], range: 0..1}
define:
  free(at): board[at] == empty and len(neighbours(at)) > 0";
    for (when, culprit, advice) in [
        ("p == empty", "p", "`board[p]`"),
        ("p + 1 > 0", "p", "`row(p)`"),
        ("empty in neighbours(p)", "neighbours(p)", "is a place"),
        ("up > 0", "0", "not a direction"),
        ("up + 1 == down", "up", "is a direction"),
        ("p in neighbours(3)", "3", "not a place"),
        ("p in ray(p, 1)", "1", "`up + left`"),
        ("wide[p] == 0", "p", "another board"),
        ("p == c1", "c1", "another board"),
        ("p == c9", "c9", "unknown name"),
        ("board[p][0] == 0", "0", "one index"),
        ("x in ray(x, up)", "x", "no directions"),
        ("p in reachable(p, free)", "free", "takes one place and gives places"),
        ("p in placements(board, 'XX')", "placements(board, 'XX')", "loop over the shapes"),
        ("len(placements(board, 'XO')) > 0", "'XO'", "`X` for a cell"),
        ("connected(p, p)", "connected(p, p)", "`connected(places, from, to)`"),
        ("p in neighbors(p)", "neighbors", "did you mean `neighbours`?"),
        ("free(0)", "board[at]", "is a list"),
    ] {
        let moves = format!("moves:\n  for: p in places(board)\n  when: {when}");
        refused(&format!("{state}\n{moves}"), culprit, advice);
    }
}
