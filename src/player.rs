//! Players and methods as users name them.

use std::path::PathBuf;
use std::str::FromStr;

use clap::ValueEnum;
use hunsu_engine::{deduction, open};
use hunsu_rulesets::document::nearest;

use crate::failure::Mistake;

#[derive(ValueEnum, Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum MethodName {
    Auto,
    Backward,
    Minimax,
    Grundy,
    Knuth,
    MostParts,
    ExpectedSize,
    Entropy,
    FirstPossible,
    Optimal,
    OptimalWorst,
}

impl MethodName {
    pub fn word(self) -> String {
        self.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
    }

    pub fn open(self) -> Result<open::Method, Mistake> {
        match self {
            MethodName::Auto => Ok(open::Method::Auto),
            MethodName::Backward => Ok(open::Method::Backward),
            MethodName::Minimax => Ok(open::Method::Minimax),
            MethodName::Grundy => Ok(open::Method::Grundy),
            _ => Err(Mistake::DeductionMethod(self)),
        }
    }

    pub fn deduction(self) -> Result<deduction::Method, Mistake> {
        match self {
            MethodName::Auto | MethodName::Minimax => Ok(deduction::Method::Minimax),
            MethodName::Knuth => Ok(deduction::Method::Knuth),
            MethodName::MostParts => Ok(deduction::Method::MostParts),
            MethodName::ExpectedSize => Ok(deduction::Method::ExpectedSize),
            MethodName::Entropy => Ok(deduction::Method::Entropy),
            MethodName::FirstPossible => Ok(deduction::Method::FirstPossible),
            MethodName::Optimal | MethodName::Backward => Ok(deduction::Method::Optimal),
            MethodName::OptimalWorst => Ok(deduction::Method::OptimalWorst),
            MethodName::Grundy => Err(Mistake::OpenMethod(self)),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Player {
    Person,
    /// The default method, with this chance of a random move in its place.
    Computer {
        error: f64,
    },
    /// Proven best play, which in a deduction game takes the optimal method.
    Perfect,
    Random,
    Depth(u32),
    Method(MethodName),
    /// A keeper who never commits to a secret.
    Adversary,
    Moves(Vec<String>),
    Tree(PathBuf),
    /// A program and its arguments.
    Program(Vec<String>),
}

/// A player with the name that it was given by.
#[derive(Clone, Debug, PartialEq)]
pub struct Named {
    pub name: String,
    pub player: Player,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Players(pub Vec<Named>);

/// The players that take no argument.
pub const PLAIN_PLAYERS: [(&str, Player); 11] = [
    ("you", Player::Person),
    ("person", Player::Person),
    ("human", Player::Person),
    ("me", Player::Person),
    ("computer", Player::Computer { error: 0.0 }),
    ("easy", Player::Computer { error: 0.6 }),
    ("medium", Player::Computer { error: 0.3 }),
    ("hard", Player::Computer { error: 0.1 }),
    ("perfect", Player::Perfect),
    ("random", Player::Random),
    ("adversary", Player::Adversary),
];

fn chance(text: &str) -> Option<f64> {
    let (number, scale) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    number
        .trim()
        .parse::<f64>()
        .ok()
        .map(|number| number / scale)
        .filter(|chance| (0.0..=1.0).contains(chance))
}

impl FromStr for Player {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Player, Mistake> {
        let (word, argument) = text
            .split_once(':')
            .map_or((text, ""), |(word, argument)| (word.trim(), argument.trim()));
        let player = match (word.to_lowercase().as_str(), argument) {
            (word, "") => (PLAIN_PLAYERS
                .iter()
                .find(|(name, _)| *name == word)
                .map(|(_, player)| player.clone()))
            .or_else(|| MethodName::from_str(word, true).ok().map(Player::Method)),
            ("perfect", error) => chance(error).map(|error| Player::Computer { error }),
            ("depth", depth) => depth.parse().ok().filter(|&depth| depth > 0).map(Player::Depth),
            ("moves", moves) => {
                Some(Player::Moves(moves.split(';').map(|text| text.trim().into()).collect()))
            }
            ("tree", path) => Some(Player::Tree(path.into())),
            ("exec", line) => crate::prompt::words(line)
                .ok()
                .filter(|words| !words.is_empty())
                .map(Player::Program),
            _ => None,
        };
        player.ok_or_else(|| {
            let methods: Vec<String> =
                MethodName::value_variants().iter().map(|method| method.word()).collect();
            let names = PLAIN_PLAYERS
                .iter()
                .map(|(name, _)| *name)
                .chain(methods.iter().map(String::as_str));
            let nearest = nearest(text, names).filter(|_| argument.is_empty()).map(String::from);
            Mistake::UnknownPlayer { typed: text.into(), nearest }
        })
    }
}

impl FromStr for Players {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Players, Mistake> {
        let named =
            |name: &str| Ok(Named { name: name.trim().into(), player: name.trim().parse()? });
        text.split(',').map(named).collect::<Result<_, _>>().map(Players)
    }
}
