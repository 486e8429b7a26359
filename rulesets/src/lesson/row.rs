//! The facts about one pile.

use hunsu_engine::Seat;
use hunsu_engine::grundy::Period;
use serde::Serialize;

/// The argument for a pile that stands alone.
#[derive(Clone, Debug, Serialize)]
pub struct Row {
    /// How many counters are left.
    pub size: u64,
    /// How moves are written here.
    pub notation: Notation,
    /// The number of the last counter, counting from the start of the game. A pile that is larger
    /// than at the start has no numbers, since any would change with each move.
    pub last_number: Option<u64>,
    /// What the first winning move takes.
    pub winning_take: Option<u64>,
    /// The numbers on which the winner can end a turn while making only winning moves, ascending.
    /// Given for a short numbered pile whose size alone decides.
    pub aims: Option<Vec<u64>>,
    /// The sizes that are lost for the player to move, or under [`Pattern::Previous`] at the start.
    pub lost: LostSizes,
    /// What the lost positions have in common.
    pub pattern: Pattern,
    /// In a lost position, the first few moves and how each fails.
    pub answers: Vec<Answer>,
    /// Whether there are other moves.
    pub more_answers: bool,
    /// In a lost position, a mistake that the opponent could make next.
    pub slip: Option<Slip>,
}

/// How a move on a lone pile is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Notation {
    /// The amount taken.
    Amount,
    /// The pile's letter and the amount, since emptied piles stand beside it.
    PileAndAmount,
    /// The last number said, in a game of counting up.
    LastNumber,
}

/// Every lost size up to a bound.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct LostSizes {
    /// Ascending.
    pub sizes: Vec<u64>,
    /// The pile's own size, unless that is too far to list.
    pub up_to: u64,
}

/// What decides whether a lone pile is lost.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Pattern {
    /// The winner answers each take with its partner, at least once.
    Partners(Partners),
    /// The size alone decides.
    Sizes {
        /// How the lost sizes repeat, if that is proved.
        period: Option<Period>,
    },
    /// The players' moves differ.
    Sides {
        /// Whose turn it is.
        mover: Seat,
        /// The sizes that are lost for the other player on their turn.
        lost_for_other: LostSizes,
    },
    /// The previous move matters as well as the size.
    Previous,
}

/// Under one run of amounts, each take has a partner with which it makes the same sum.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Partners {
    /// The least and the greatest take together.
    pub sum: u64,
    /// What the pile's size leaves on division by `sum`.
    pub remainder: u64,
    /// The least and the greatest of the lost sizes at which play ends: those with no move, or
    /// under misère play those whose every move is the last.
    pub ending: (u64, u64),
    /// Each take with its partner, if they are few.
    pub pairs: Vec<(u64, u64)>,
}

/// A losing move and its refutation.
#[derive(Clone, Debug, Serialize)]
pub struct Answer {
    /// The move.
    pub tried: String,
    /// A winning reply, unless the move ends the game.
    pub reply: Option<String>,
}

/// Three moves in a row by which a lost game is won after all.
#[derive(Clone, Debug, Serialize)]
pub struct Slip {
    /// The loser's move.
    pub tried: String,
    /// A reply that throws the win away.
    pub reply: String,
    /// A winning move after that.
    pub punishment: String,
}
