//! Random rule files.

use hunsu_engine::Chance;
use rand::RngExt;
use rand::seq::IndexedRandom;

/// Each capital letter stands for a choice among the lines of that kind. `#` is a fresh loop name
/// and `@` one of those in force.
struct Grammar<'a> {
    chance: &'a mut Chance,
    names: usize,
    lines: fn(char) -> Option<Lines>,
}

/// The lines for a letter, and how many of the first lead to no great depth.
type Lines = (&'static [&'static str], usize);

const LEAVES: &[&str] = &[
    "0",
    "1",
    "2",
    "3",
    "-1",
    "x",
    "y",
    "y",
    "@",
    "@",
    "@",
    "row[1]",
    "grid[1][0]",
    "my.z",
    "their.z",
];

const NUMBERS: &[&str] = &[
    "(N + N)",
    "(N - N)",
    "(N * N)",
    "(2 * N)",
    "(N / N)",
    "(N / 2)",
    "(N / -3)",
    "(N % N)",
    "(N % 4)",
    "(N % 3)",
    "(-N)",
    "abs(N)",
    "sqrt(N)",
    "digit_sum(N)",
    "pow(N, N)",
    "min(N, N)",
    "max(N, N)",
    "gcd(N, N)",
    "lcm(N, N)",
    "xor(N, N)",
    "(if T then N else N)",
    "row[N]",
    "row[N % 3]",
    "row[2 - 2 * N]",
    "grid[N][1]",
    "(3 * N)",
    "grid[N % 2][N % 2]",
    "[4, 0, 2][N % 3]",
    "twice(N)",
    "me",
    "opponent",
    "sum(L)",
    "product(L)",
    "min(L)",
    "max(L)",
    "len(L)",
    "first(L)",
    "last(L)",
    "number(L)",
    "xor(L)",
    "gcd(L)",
    "lcm(L)",
    "count_distinct(L)",
    "count(L, N)",
    "count(T for # in L)",
];

const TRUTHS: &[&str] = &[
    "(N == N)",
    "(N != N)",
    "(N < N)",
    "(N >= N)",
    "(N <= N < N)",
    "(row[0] == 1)",
    "(grid[0][1] == 0)",
    "(y > 3)",
    "(T and T)",
    "(T and T and T)",
    "(T or T)",
    "(not T)",
    "(T == T)",
    "(if T then T else T)",
    "(if T then true else T)",
    "(if T then T else false)",
    "(N in L)",
    "any(T for # in L)",
    "all(T for # in L)",
    "distinct(L)",
    "is_prime(N)",
    "is_square(N)",
    "is_power(N, N)",
    "in_a_row(grid, N, 2)",
    "in_a_row(row, N, N)",
];

const LISTS: &[&str] = &[
    "row",
    "grid",
    "grid[N % 2]",
    "row[0..N % 3]",
    "(0..2)",
    "(N..N)",
    "(x..x + 2)",
    "(1..y)",
    "[N, N]",
    "[1, 3]",
    "(N for # in L)",
    "(N for # in L if T)",
    "(if T then L else L)",
];

const EFFECTS: &[&str] = &[
    "x = N % 5 - 2",
    "x += 1",
    "again",
    "(y -= @; again)",
    "y = N % 13",
    "y -= @",
    "y = @",
    "y += @",
    "y = max(0, y - 1)",
    "row[N % 3] = N % 3",
    "row[@] = 1",
    "grid[N % 2][N % 2] = N % 2",
    "my.z = N % 4",
    "their.z += 1",
    "(E; E)",
    "(if T then E)",
    "(if T then E else E)",
    "(E for # in L)",
    "(let Q = N; row[0] = Q % 3; row[2] = Q % 2)",
];

fn of_numbers(letter: char) -> Option<Lines> {
    match letter {
        'N' => Some((NUMBERS, 0)),
        'T' => Some((TRUTHS, 8)),
        'L' => Some((LISTS, 10)),
        'E' => Some((EFFECTS, 14)),
        _ => None,
    }
}

/// `P` is a place, `S` a list of them, `D` a direction and `V` what a cell may hold.
fn of_boards(letter: char) -> Option<Lines> {
    const PLACES: &[&str] = &[
        "@",
        "@",
        "@",
        "a1",
        "b2",
        "token",
        "first(S)",
        "max(S)",
        "(if T then P else P)",
        "place(b, V % 2, V)",
    ];
    const SETS: &[&str] = &[
        "places(b, V)",
        "places(b, [V, V])",
        "neighbours(P)",
        "ray(P, D)",
        "side(b, D)",
        "group(P)",
        "neighbours(S)",
        "neighbours(S, D)",
        "neighbours(P, [D, D])",
        "group(S, S)",
        "[P, S]",
        "reachable(S, rising)",
        "(# for # in S if T)",
        "(# for # in S while b[#] != V)",
        "(if T then S else S)",
        "fewer(S, P)",
        "last(placements(b, \"XX/X.\"))",
        "first(# for # in placements(b, \"XX\") if 1 in b[#])",
    ];
    const DIRECTIONS: &[&str] = &[
        "up",
        "down",
        "right",
        "(down + left)",
        "(if b[P] == V then D else D)",
        "(-D)",
        "(V * right)",
        "directions(b)[V % 2]",
    ];
    const TRUTHS: &[&str] = &[
        "(b[P] == V)",
        "(P != P)",
        "(V in b[S])",
        "(P in S)",
        "connected(S)",
        "connected(S, S, S)",
        "(len(S) > V)",
        "any(T for # in S)",
        "(T or T)",
        "(not T)",
        "(row(P) < column(P))",
    ];
    const EFFECTS: &[&str] = &[
        "b[P] = V",
        "token = P",
        "b[S] = V",
        "b[S] = count(b, V) % 3",
        "(b[#] = V for # in S)",
        "(E; E)",
        "(if T then E else again)",
        "(let Q = P; b[Q] = 0; token = Q)",
    ];
    match letter {
        'P' => Some((PLACES, 6)),
        'S' => Some((SETS, 6)),
        'D' => Some((DIRECTIONS, 4)),
        'V' => Some((&["0", "1", "2", "me", "b[P]"], 4)),
        'T' => Some((TRUTHS, 3)),
        'E' => Some((EFFECTS, 3)),
        _ => None,
    }
}

impl Grammar<'_> {
    fn pick<'a>(&mut self, lines: &[&'a str]) -> &'a str {
        lines.choose(self.chance).unwrap()
    }

    fn expand(&mut self, line: &str, depth: usize, names: &[String]) -> String {
        // In `BODY for # in L if T`, the name is known everywhere but in the list.
        let mut inner = names.to_vec();
        self.names += 1;
        let own = format!("i{}", self.names);
        inner.extend(line.contains('#').then(|| own.clone()));
        let mut expand = |letter| {
            let lines = match (letter, (self.lines)(letter)) {
                ('#' | 'Q', _) => return own.clone(),
                ('@', _) => return names.choose(self.chance).cloned().unwrap_or("1".into()),
                ('N', _) if depth == 0 || self.chance.random() => LEAVES,
                (_, Some((lines, shallow))) if depth == 0 => &lines[..shallow],
                (_, Some((lines, _))) => lines,
                (_, None) => return letter.to_string(),
            };
            let line = self.pick(lines);
            self.expand(
                line,
                depth.saturating_sub(1),
                if "LS".contains(letter) { names } else { &inner },
            )
        };
        line.chars().map(&mut expand).collect()
    }
}

/// Rules that use the whole language, with no care for whether they fail or make sense.
pub fn wild(chance: &mut Chance) -> String {
    let grammar = &mut Grammar { chance, names: 0, lines: of_numbers };
    // Padding moves the other cells across words, and into each size of key.
    let padding = grammar.pick(&["1", "1", "5", "12", "18", "30"]);
    let sorted = grammar.pick(&["false", "false", "true"]);
    let mut yaml = format!(
        "state:
  pad: {{size: {padding}, range: 0..1000}}
  x: {{range: -2..2}}
  y: 12
  row: {{size: 3, range: 0..2, sorted: {sorted}}}
  grid: {{size: [2, 2], range: 0..1}}
  z: {{range: 0..3, each_player: true}}
define:
  twice(a): a + a
moves:
"
    );
    for _ in 0..2 {
        let loops = grammar.pick(&[
            "n in L",
            "n in 1..y",
            "n in x..y",
            "m in 0..1, n in m..y",
            "n in 0..2",
        ]);
        let when = grammar.pick(&["true", "T", "T", "x < 2"]);
        let loops = grammar.expand(loops, 2, &[]);
        let ensure = grammar.pick(&["none", "none", "none", "T"]);
        let [when, effect, ensure] =
            [when, "E", ensure].map(|line| grammar.expand(line, 2, &["n".into()]));
        let ensure = if ensure == "none" { ensure } else { format!("'{ensure}'") };
        yaml += &format!(
            "  - {{for: '{loops}', say: move, when: '{when}', do: '{effect}', ensure: {ensure}}}\n"
        );
    }
    let ending = grammar.pick(&[
        "",
        "no_move: pass",
        "win: T\nno_move: win",
        "win: T and T\nlose: T and T\ndraw: T and T\nno_move: pass",
        "score: (N)",
        "score: (N)\nend: T and T\nno_move: pass",
    ]);
    yaml + &grammar.expand(ending, 2, &[])
}

/// Small games that never fail, and that are often but not always finite, layered or symmetric.
pub fn tame(chance: &mut Chance) -> String {
    const BOARD: &[&str] = &[
        "when: b[r][c] == 0, do: b[r][c] = me",
        "when: b[r][c] == 0, do: b[r][c] = 1",
        "when: b[r][c] > 0, do: b[r][c] -= 1",
        "when: b[r][c] == 0 and (r == 0 or b[r - 1][c] > 0), do: b[r][c] = me",
        "when: b[r][c] == 0 and c > 0, do: b[r][c] = 2",
        "when: b[r][c] == 1, do: b[r][c] = 2",
        "when: r > 0 and b[r][c] == me and b[r - 1][c] != me, do: b[r][c] = 0; b[r - 1][c] = me",
        "when: c > 0 and b[r][c] == 0 and b[r][c - 1] == 1, do: b[r][c] = 1; b[r][c - 1] = 0",
        "when: b[r][c] == 0, do: b[r][c] = me; b[r][k] = me for k in columns(b) if b[r][k] > 0",
        "when: b[r][c] == 0, do: b[r][c] = 1; if b[0][0] == 2 then b[r][0] = 0",
        "when: b[r][c] == 0, do: b[r][k] = 1 for k in c..len(b[0]) - 1",
        "when: b[r][c] == me and b[r][(c + 1) % len(b[0])] == 0, do: b[r][c] = 0; b[r][(c + 1) % len(b[0])] = me",
        "when: b[r][c] == 0 and my.z > 0, do: b[r][c] = 1; my.z -= 1",
        "when: b[r][c] == 2 and their.z < 1, do: their.z += 1; my.z = 0",
    ];
    const PILES: &[&str] = &[
        "for: n in 1..x, do: x -= n",
        "for: n in 1..y, do: y -= n",
        "for: n in 0..y, do: y -= n",
        "for: n in 1..min(x, y), do: x -= n; y -= n",
        "for: n in 0..x - 1, do: x = n",
        "for: n in 1..x / 2, when: y > 2, do: x -= 2 * n",
        "when: x > 0 and y < 10, do: x -= 1; y += 1",
        "when: y > 0 and x < 10, do: y -= 1; x += 1",
        "when: x > 0, do: x -= 1",
        "when: y > 0, do: y -= 1",
        "when: y > 1, do: y -= 2; x = 10",
        "when: y > 0 and me == first, do: y /= 2",
    ];
    const HEAPS: &[&str] = &[
        "for: i in 0..2 for n in 1..h[i], do: h[i] -= n",
        "when: h[0] > 0 and h[2] < 9, do: h[0] -= 1; h[2] += 1",
        "when: h[2] > 0 and h[0] < 9, do: h[2] -= 1; h[0] += 1",
        "when: h[1] > 1, do: h[1] -= 2",
        "when: h[0] < 9 and h[2] > 1, do: h[0] += 1; h[2] -= 2",
    ];
    let grammar = &mut Grammar { chance, names: 0, lines: of_numbers };
    let (state, loops, moves, endings): (_, _, _, &[&str]) =
        match grammar.pick(&["[2, 2]", "[2, 3]", "[3, 2]", "[1, 4]", "", "", "", "sorted"]) {
            "sorted" => (
                "{h: {start: [9, 2, 4], sorted: true}}".into(),
                "",
                HEAPS,
                &["", "win: h[0] == 0", "lose: h[2] == 3 and me == first", "score: h[1] * me"],
            ),
            "" => (
                "{x: 10, y: 10}".into(),
                "",
                PILES,
                &["", "lose: x + y == 1", "win: x == 3", "score: x - y", "win: x == 3 * me"],
            ),
            size => (
                format!("{{b: {{size: {size}, range: 0..2}}, z: {{start: 1, each_player: true}}}}"),
                "for: r in rows(b) for c in columns(b), ",
                BOARD,
                &[
                    "",
                    "win: in_a_row(b, me, 2)",
                    "lose: in_a_row(b, 1, 3)",
                    "lose: count(b, opponent) > 1",
                    "draw: b[0][0] == 2",
                    "score: count(b, me)",
                ],
            ),
        };
    let mut yaml = format!("state: {state}\nmoves:\n");
    for _ in 0..*[1, 2, 2, 3].choose(grammar.chance).unwrap() {
        let keys = format!("{loops}{}", grammar.pick(moves))
            .replace(", when:", "\n    when:")
            .replace(", do:", "\n    do:");
        let again = grammar.pick(&["", "", "", "", "; again", "; if me == first then again"]);
        yaml += &format!("  - say: move\n    {keys}{again}\n");
    }
    let ending = grammar.pick(endings);
    let no_move = grammar.pick(if ending.starts_with("score") {
        &["none", "pass"]
    } else {
        &["lose", "win", "draw", "pass"]
    });
    format!("{yaml}{ending}\nno_move: {no_move}\n")
}

const SMALL_BOARDS: &[&str] = &[
    "size: [2, 3]",
    "size: [2, 2], neighbours: hex",
    "size: [3, 2], neighbours: 8",
    "size: [2, 3], neighbours: hex",
    "size: [2, 3], edges: [a1-b1-c1-c2, a1-b2, b1-b2-a2]",
    "size: [2, 2], neighbours: {a1: [b1, b2], b1: [a2], b2: [a1, a2]}",
];

/// Rules that use all the words of boards, with no care for whether they fail or make sense.
pub fn wild_board(chance: &mut Chance) -> String {
    let grammar = &mut Grammar { chance, names: 0, lines: of_boards };
    // The large board takes two words for a plane. It gets few moves, to stay quick.
    let large = grammar.chance.random_ratio(1, 12);
    let (board, loops, ending) = if large {
        let ending = "win: connected(places(b, [0, me]), side(b, D), [a1, i8])";
        (
            "size: [9, 9], neighbours: hex",
            "[e8, i7] if m in reachable(a1, rising) or m in group(h8)",
            ending,
        )
    } else {
        let boards = [SMALL_BOARDS, &["size: [3, 3]", "size: [3, 4], neighbours: 8"]].concat();
        (
            grammar.pick(&boards),
            "S",
            grammar.pick(&["", "win: T", "no_move: pass", "score: len(S)"]),
        )
    };
    let (outer, depth) = (["token".to_string()], if large { 0 } else { 2 });
    let [loops, ending] = [loops, ending].map(|line| grammar.expand(line, depth, &outer));
    let [when, effect, ensure] = [grammar.pick(&["true", "T"]), "E", grammar.pick(&["true", "T"])]
        .map(|line| grammar.expand(line, depth, &["m".into()]));
    format!(
        "state:
  b: {{{board}, range: 0..2}}
  token: {{place: b}}
define:
  rising(p): q for q in neighbours(p) if b[q] >= b[p]
  fewer(some, p): q for q in some if q != p and any(b[r] != b[q] for r in some)
moves: {{for: 'm in {loops}', when: '{when}', do: '{effect}', ensure: '{ensure}'}}
{ending}"
    )
}

/// Small board games that never fail, and that are often but not always finite or symmetric.
pub fn tame_board(chance: &mut Chance) -> String {
    const MOVES: &[&str] = &[
        "for: 'p in places(b, 0)', do: 'b[p] = me'",
        "for: 'p in places(b, 0)', do: 'b[p] = me', ensure: '0 in b[neighbours(group(p))]'",
        "for: 'p in places(b, 0)', do: 'b[p] = me; if len(group(p)) == 2 then again'",
        "for: 'p in places(b, 0)', do: 'b[p] = me', ensure: 'connected(places(b, [1, 2]))'",
        "for: 'p in places(b, opponent)', do: 'b[group(p)] = me'",
        "for: 'p in places(b, me), q in neighbours(p) if b[q] == 0', do: 'b[p] = 0; b[q] = me'",
        "for: 'p in places(b, me), d in directions(b), q in ray(p, d) while b[q] == 0', do: 'b[q] = me'",
        "for: 's in placements(b, \"XX\") if max(b[s]) == 0', do: 'b[s] = me'",
        "for: 'p in side(b, up) if b[p] == 0', do: 'b[[p, ray(p, down)]] = me'",
    ];
    const ENDINGS: &[&str] = &[
        "",
        "win: connected(places(b, me), side(b, left), side(b, right))",
        "lose: connected(places(b, me), a1, side(b, down))",
        "score: count(len(group(p)) == 1 for p in places(b, me))",
    ];
    let [board, ending] = [SMALL_BOARDS, ENDINGS].map(|lines| lines.choose(chance).unwrap());
    let [one, other] = [&MOVES[..4], MOVES].map(|lines| lines.choose(chance).unwrap());
    format!(
        "state: {{b: {{{board}, range: 0..2}}}}
moves: [{{say: one, {one}}}, {{say: other, {other}}}]
{ending}"
    )
}
