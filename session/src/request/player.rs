//! Players and methods as users name them.

use std::path::PathBuf;
use std::str::FromStr;

use hunsu_engine::{deduction, open};
use hunsu_rulesets::document::nearest;
use strum::{EnumString, IntoStaticStr, VariantNames};

use super::text::words;
use crate::catalogue::{Message, mistake, shell_help};
use crate::failure::{Failure, Result};

/// A way of solving, of either family. Each is named as `--method` takes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[allow(missing_docs)]
pub enum MethodName {
    #[default]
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
    /// The name of every method.
    pub const WORDS: &[&str] = MethodName::VARIANTS;

    /// Its name.
    pub fn word(self) -> &'static str {
        self.into()
    }

    pub(crate) fn open(self) -> Result<open::Method> {
        match self {
            MethodName::Auto => Ok(open::Method::Auto),
            MethodName::Backward => Ok(open::Method::Backward),
            MethodName::Minimax => Ok(open::Method::Minimax),
            MethodName::Grundy => Ok(open::Method::Grundy),
            _ => Err(mistake::DeductionMethod { method: self.word() }.into()),
        }
    }

    pub(crate) fn deduction(self) -> Result<deduction::Method> {
        match self {
            MethodName::Auto | MethodName::Minimax => Ok(deduction::Method::Minimax),
            MethodName::Knuth => Ok(deduction::Method::Knuth),
            MethodName::MostParts => Ok(deduction::Method::MostParts),
            MethodName::ExpectedSize => Ok(deduction::Method::ExpectedSize),
            MethodName::Entropy => Ok(deduction::Method::Entropy),
            MethodName::FirstPossible => Ok(deduction::Method::FirstPossible),
            MethodName::Optimal | MethodName::Backward => Ok(deduction::Method::Optimal),
            MethodName::OptimalWorst => Ok(deduction::Method::OptimalWorst),
            MethodName::Grundy => Err(mistake::OpenMethod { method: self.word() }.into()),
        }
    }
}

/// Someone or something that can take a seat. It is parsed from its name.
#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    /// The name that it was given by.
    pub name: String,
    /// What that name means.
    pub kind: PlayerKind,
}

/// How a player comes by its moves.
#[derive(Clone, Debug, PartialEq)]
pub enum PlayerKind {
    /// They are typed.
    Person,
    /// By the default method, with this chance of a random move in its place.
    Computer(f64),
    /// By proven best play, which with a secret takes the optimal method.
    Perfect,
    /// By chance alone.
    Random,
    /// By looking this many moves ahead.
    Depth(u32),
    /// By a named method.
    Method(MethodName),
    /// As a keeper, it never commits to a secret.
    Adversary,
    /// From a fixed list.
    Moves(Vec<String>),
    /// From a saved strategy.
    Tree(PathBuf),
    /// From an external program, started with these words.
    Program(Vec<String>),
}

const NAMED: [(&str, PlayerKind); 11] = [
    ("you", PlayerKind::Person),
    ("person", PlayerKind::Person),
    ("human", PlayerKind::Person),
    ("me", PlayerKind::Person),
    ("computer", PlayerKind::Computer(0.0)),
    ("easy", PlayerKind::Computer(0.6)),
    ("medium", PlayerKind::Computer(0.3)),
    ("hard", PlayerKind::Computer(0.1)),
    ("perfect", PlayerKind::Perfect),
    ("random", PlayerKind::Random),
    ("adversary", PlayerKind::Adversary),
];

fn probability(text: &str) -> Option<f64> {
    let (number, scale) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let probability = number.trim().parse::<f64>().ok()? / scale;
    (0.0..=1.0).contains(&probability).then_some(probability)
}

fn kind(word: &str, argument: &str) -> Option<PlayerKind> {
    Some(match (word, argument) {
        (_, "") => match NAMED.into_iter().find(|(name, _)| *name == word) {
            Some((_, kind)) => kind,
            None => PlayerKind::Method(word.parse().ok()?),
        },
        ("perfect", error) => PlayerKind::Computer(probability(error)?),
        ("depth", depth) => PlayerKind::Depth(depth.parse().ok().filter(|&depth| depth > 0)?),
        ("moves", moves) => {
            PlayerKind::Moves(moves.split(';').map(|text| text.trim().into()).collect())
        }
        ("tree", path) => PlayerKind::Tree(path.into()),
        ("exec", line) => PlayerKind::Program(words(line).ok()?),
        _ => return None,
    })
}

impl Player {
    /// The player `you`.
    pub fn person() -> Player {
        Player { name: "you".into(), kind: PlayerKind::Person }
    }

    /// The player `computer`.
    pub fn computer() -> Player {
        Player { name: "computer".into(), kind: PlayerKind::Computer(0.0) }
    }

    /// The names that take no argument.
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMED.into_iter().map(|(name, _)| name).chain(MethodName::WORDS.iter().copied())
    }

    /// Players whose names are parted by commas.
    pub fn list(text: &str) -> Result<Vec<Player>> {
        text.split(',').map(str::parse).collect()
    }

    /// Exactly two such players.
    pub fn pair(text: &str) -> Result<[Player; 2]> {
        Ok(Player::list(text)?.try_into().map_err(|_| mistake::TwoPlayers)?)
    }
}

impl FromStr for Player {
    type Err = Failure;

    fn from_str(text: &str) -> Result<Player> {
        let name = text.trim();
        let (word, argument) = name.split_once(':').unwrap_or((name, ""));
        match kind(&word.trim().to_lowercase(), argument.trim()) {
            Some(kind) => Ok(Player { name: name.into(), kind }),
            None => {
                let meant = nearest(name, Player::names()).filter(|_| argument.is_empty());
                Err(Failure::from(mistake::UnknownPlayer {
                    name,
                    players: Message::from(shell_help::Players),
                })
                .suggesting(meant))
            }
        }
    }
}
