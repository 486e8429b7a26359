//! What is timed. In arguments, PLUGIN is the Connect Four library, SCRIPTS the folder of examples,
//! and WORDS the folder given with `--words`. A case runs on one thread unless it says otherwise.

pub struct Case {
    pub name: &'static str,
    /// Arguments for a run that makes the case's input, and is not timed.
    pub prepare: Option<&'static str>,
    pub arguments: &'static str,
    pub input: &'static str,
    pub peer: Option<Peer>,
}

#[derive(Clone, Copy)]
pub struct Peer {
    pub name: &'static str,
    pub arguments: &'static str,
    /// For a peer that would go on past the work compared: what it prints on getting there.
    pub until: Option<&'static str>,
}

const fn case(name: &'static str, arguments: &'static str) -> Case {
    Case { name, prepare: None, arguments, input: "", peer: None }
}

impl Case {
    const fn typing(self, input: &'static str) -> Case {
        Case { input, ..self }
    }

    const fn after(self, prepare: &'static str) -> Case {
        Case { prepare: Some(prepare), ..self }
    }

    const fn beside(self, name: &'static str, arguments: &'static str) -> Case {
        Case { peer: Some(Peer { name, arguments, until: None }), ..self }
    }
}

#[rustfmt::skip]
pub const CASES: &[Case] = &[
    case("peer: optimal BC(4,10)", "solve bulls-and-cows --method optimal").beside("mmstrat", "-r p4c10n -s optimal -S -q"),
    case("peer: optimal MM(4,7)", "solve mastermind symbols=7 --method optimal").beside("mmstrat", "-r p4c7r -s optimal -S -q"),
    case("peer: optimal MM(5,5)", "solve mastermind length=5 symbols=5 --method optimal").beside("mmstrat", "-r p5c5r -s optimal -S -q"),
    case("peer: optimal MM(3,10)", "solve mastermind length=3 symbols=0-9 --method optimal").beside("mmstrat", "-r p3c10r -s optimal -S -q"),
    case("peer: optimal BC(4,9)", "solve number-baseball length=4 --method optimal").beside("mmstrat", "-r p4c9n -s optimal -S -q"),
    case("peer: optimal MM(6,4)", "solve mastermind length=6 symbols=4 --method optimal").beside("mmstrat", "-r p6c4r -s optimal -S -q"),
    case("peer: optimal Wordle from SALET", "solve mastermind words=WORDS/wordle-answers.txt guess_words=WORDS/wordle-guesses.txt feedback=positions --method optimal --first salet")
        .beside("wordle", "-a WORDS/wordle-guesses.txt -h WORDS/wordle-answers.txt -w salet"),
    case("peer: Knuth tree MM(5,8)", "solve super-mastermind --method knuth").beside("mastermind-5-8", ""),
    case("peer: Knuth tree MM(6,6)", "solve mastermind length=6 --method knuth").beside("mastermind-6-6", ""),
    case("peer: all of Connect Four 5×5, plugin", "solve PLUGIN width=5 height=5 --method backward").beside("gamesman-5x5", "--nodb --notiers --solve"),
    case("peer: all of Connect Four 5×4, YAML", "solve connect-four --method backward").beside("gamesman-5x4", "--nodb --notiers --solve"),
    case("peer: value of Connect Four 6×5, plugin", "solve PLUGIN width=6 height=5 --method minimax").beside("game-solver", ""),
    case("peer: the same, beside a solver of Connect Four alone", "solve PLUGIN width=6 height=5 --method minimax")
        .beside("pons-6x5", "").typing("\n"),
    case("peer: Grundy values of 0.6 to 2^20", "table kayles octal=0.6 --to 1048576 --json").beside("ogsolve", "0.6 -n 1048576 -m rc2"),
    Case { peer: Some(Peer { name: "octal-games", arguments: "grundy", until: Some("n=2^20") }), ..case("peer: Grundy's game to 2^20", "table grundys-game --to 1048576 --json") },

    case("plugin: all of Connect Four 5×5", "solve PLUGIN width=5 height=5 --method backward").beside("linked", "--linked backward 5 5"),
    case("plugin: value of Connect Four 6×5", "solve PLUGIN width=6 height=5 --method minimax").beside("linked", "--linked minimax 6 5"),

    case("threads: optimal BC(4,10), 1", "solve bulls-and-cows --method optimal"),
    case("threads: optimal BC(4,10), 2", "solve bulls-and-cows --method optimal --threads 2"),
    case("threads: Knuth tree MM(6,8), 1", "solve super-mastermind length=6 --method knuth"),
    case("threads: Knuth tree MM(6,8), 2", "solve super-mastermind length=6 --method knuth --threads 2"),
    case("threads: all of Connect Four 5×5, 1", "solve PLUGIN width=5 height=5 --method backward"),
    case("threads: all of Connect Four 5×5, 2", "solve PLUGIN width=5 height=5 --method backward --threads 2"),

    case("use: start-up to the prompt", ""),
    case("use: `games`", "games"),
    case("use: `check` tic-tac-toe", "check tic-tac-toe"),
    case("use: `check` Connect Four 7×6", "check connect-four width=7 height=6"),
    case("use: `check` chomp 12×12", "check chomp rows=12 columns=12"),
    case("use: reply in nim", "play nim").typing("A 1\n"),
    case("use: reply in connect-four", "play connect-four").typing("1\n"),
    case("use: reply in Connect Four 7×6, to the time limit", "play connect-four width=7 height=6").typing("1\n"),
    case("use: two guesses in mastermind", "play mastermind --players computer,you --seed 1").typing("1 1\n"),
    case("use: two guesses in super-mastermind", "play super-mastermind --players computer,you --seed 1").typing("1 1\n"),
    case("use: `hint` twice in number-baseball", "play number-baseball --seed 1").typing("123\nhint\nhint\n"),
    case("use: `hint` twice in super-mastermind", "play super-mastermind --seed 1").typing("rrgby\nhint\nhint\n"),
    case("use: `why` in marbles", "play marbles").typing("why\n"),
    case("use: `why` in connect-four", "play connect-four").typing("why\n"),
    case("use: `why` in super-mastermind", "play super-mastermind").typing("why\n"),
    case("use: `table` kayles to 10^5", "table kayles --to 100000"),
    case("use: `table` kayles to 10^6", "table kayles --to 1000000"),
    case("use: `table` subtract-a-square to 10^6", "table subtract-a-square --to 1000000"),
    case("use: `table` 0.16 to its period", "table kayles octal=0.16 --to 510000"),
    case("use: map of wythoff to 20", "table wythoff --to 20"),
    case("use: map of wythoff to 200", "table wythoff --to 200"),
    case("use: map of three piles to 100", "table SCRIPTS/variants/three-piles.yaml --map a,b,c --to 100"),
    case("use: script of 1,000 solves", "run --quiet").typing("for n in 1..1000\nsolve matches piles=$n\nend\n"),
    case("use: script of 10,000 solves", "run --quiet").typing("for n in 1..10000\nsolve matches piles=$n\nend\n"),
    case("use: tree of mastermind", "solve mastermind --tree tree.json"),
    case("use: tree of super-mastermind", "solve super-mastermind --tree tree.json"),
    case("use: `verify` mastermind", "verify mastermind --tree tree.json").after("solve mastermind --tree tree.json"),
    case("use: `verify` super-mastermind", "verify super-mastermind --tree tree.json").after("solve super-mastermind --tree tree.json"),

    case("match: nim, 10^5 games", "match nim --players perfect,random --games 100000"),
    case("match: nim, 10^6 games", "match nim --players perfect,random --games 1000000"),
    case("match: nim, 10^5 games logged", "match nim --players perfect,random --games 100000 --log fresh.jsonl"),
    case("match: bulls-and-cows, 10^4 duels", "match bulls-and-cows --players minimax,knuth --games 10000"),
    case("match: bulls-and-cows, 10^5 duels", "match bulls-and-cows --players minimax,knuth --games 100000"),
    case("match: bulls-and-cows against random, 10^4 duels", "match bulls-and-cows --players minimax,random --games 10000"),
    case("match: tic-tac-toe, 10^4 games", "match tic-tac-toe --players perfect,random --games 10000"),
    case("match: connect-four, 10^4 games", "match connect-four --players perfect,random --games 10000"),
    case("match: nim with Python, 10^3 games", "match nim --players 'perfect,exec:python3 \"SCRIPTS/players/any_move.py\"' --games 1000"),

    case("solve: bulls-and-cows", "solve bulls-and-cows"),
    case("solve: MM(5,8), minimax", "solve super-mastermind"),
    case("solve: MM(5,8), most-parts", "solve super-mastermind --method most-parts"),
    case("solve: MM(5,8), expected-size", "solve super-mastermind --method expected-size"),
    case("solve: MM(5,8), entropy", "solve super-mastermind --method entropy"),
    case("solve: MM(5,8), first-possible", "solve super-mastermind --method first-possible"),
    case("solve: MM(5,8) per-slot with `where`, knuth", "solve super-mastermind feedback=per-slot 'where=code[0] != code[4] + 1' --method knuth"),
    case("solve: MM(6,9), knuth", "solve mastermind length=6 symbols=9 --method knuth"),
    case("solve: BC(4,10), optimal-worst", "solve bulls-and-cows --method optimal-worst"),
    case("solve: up-down to 10^4", "solve up-down symbols=10000"),
    case("solve: all of Nim, six piles of 15", "solve nim piles=15,15,15,15,15,15 --method backward"),
    case("solve: all of matches from 10^7", "solve matches piles=10000000 --method backward"),
    case("solve: misère kayles 40", "solve kayles piles=40 play=misere"),
    case("solve: fibonacci-nim 1000", "solve fibonacci-nim piles=1000"),
    case("solve: all of tic-tac-toe 4×4", "solve tic-tac-toe width=4 height=4 line=4 --method backward"),
    case("solve: chomp 8×10", "solve chomp rows=8 columns=10"),
    case("solve: wythoff 300, 500", "solve wythoff a=300 b=500"),
];
