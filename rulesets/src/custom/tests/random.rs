//! Random rule files.

use hunsu_engine::Chance;
use rand::seq::IndexedRandom;

/// Each capital letter stands for a choice among the lines of that kind. `#` is a fresh loop name
/// and `@` one of those in force.
struct Grammar<'a> {
    chance: &'a mut Chance,
    names: usize,
}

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
            let lines = match (letter, depth) {
                ('#' | 'Q', _) => return own.clone(),
                ('@', _) => return names.choose(self.chance).cloned().unwrap_or("1".into()),
                ('N', 0) => LEAVES,
                ('T', 0) => &TRUTHS[..8],
                ('L', 0) => &LISTS[..10],
                ('E', 0) => &EFFECTS[..14],
                ('N', _) => *[NUMBERS, LEAVES].choose(self.chance).unwrap(),
                ('T', _) => TRUTHS,
                ('L', _) => LISTS,
                ('E', _) => EFFECTS,
                _ => return letter.to_string(),
            };
            let line = self.pick(lines);
            self.expand(line, depth.saturating_sub(1), if letter == 'L' { names } else { &inner })
        };
        line.chars().map(&mut expand).collect()
    }
}

/// Rules that use the whole language, with no care for whether they fail or make sense.
pub fn wild(chance: &mut Chance) -> String {
    let grammar = &mut Grammar { chance, names: 0 };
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
    let grammar = &mut Grammar { chance, names: 0 };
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
