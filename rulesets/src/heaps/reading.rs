//! Reading a typed move, and saying exactly why one is refused.

use hunsu_engine::Watcher;
use hunsu_engine::grundy::Amounts;
use itertools::Itertools;
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while1;
use nom::character::complete::{digit1, one_of, space0};
use nom::combinator::{all_consuming, recognize};
use nom::multi::many1;
use nom::sequence::terminated;

use super::condition::Condition;
use super::{Cut, Heaps, Move, Pile, Position};
use crate::refusal::{MoveError, Refusal};
use crate::text::plain;

/// Words that a move may hold without changing its meaning.
const FILLERS: [&str; 14] = [
    "take", "remove", "say", "from", "the", "of", "pile", "heap", "row", "and", "split",
    "counters", ",", "+",
];
/// Words after which the numbers say what is left.
const LEAVING: [&str; 3] = ["leave", "leaving", "into"];
/// A refusal lists the amounts that `when` allows only if there are no more than this to try.
const LISTED: u64 = 1 << 16;
/// Examples of moves come from this many piles. More would seldom show another form of move.
const EXAMPLE_PILES: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Token {
    Pile(Pile),
    Number(u64),
    Leaving,
    Dash,
}

fn words(text: &str) -> Option<Vec<&str>> {
    let word = alt((digit1, take_while1(char::is_alphabetic), recognize(one_of(",+-~–"))));
    all_consuming(many1(terminated(word, space0::<_, ()>))).parse(text).ok().map(|(_, words)| words)
}

impl Heaps {
    pub(super) fn parse_move(&self, position: &Position, text: &str) -> Result<Move, Refusal> {
        let read = if !self.can_move(position)? {
            Err(MoveError::GameOver.into())
        } else {
            match (self.tokens(position, text), self.goal) {
                (None, _) => Err(MoveError::Unreadable.into()),
                (Some(tokens), Some(goal)) => self.read_count(position, goal, &tokens),
                (Some(tokens), None) => self.read_cuts(position, &tokens),
            }
        };
        match read {
            Err(Refusal::Heaps(mut refused)) => {
                refused.examples = self.examples(position)?;
                Err(Refusal::Heaps(refused))
            }
            read => read,
        }
    }

    fn tokens(&self, position: &Position, text: &str) -> Option<Vec<Token>> {
        let text = plain(text);
        let words = words(&text)?;
        let noun = self.noun.as_ref().map_or("counters".into(), |noun| plain(&noun.plural));
        let mut tokens = Vec::new();
        // Among many piles some are named like words, and a move as printed begins with its pile.
        let is_printed =
            matches!(words[..], [_, amount, ..] if amount.as_bytes()[0].is_ascii_digit());
        for (at, &word) in words.iter().enumerate() {
            let (pile, is_name) = (Pile::named(word), word.len() < 3 || is_printed && at == 0);
            tokens.push(match pile {
                Some(pile) if pile.0 < position.piles.len() && is_name => Token::Pile(pile),
                _ if FILLERS.contains(&word) || word.len() > 2 && noun.starts_with(word) => {
                    continue;
                }
                _ if LEAVING.contains(&word) => Token::Leaving,
                _ if ["-", "~", "–", "to"].contains(&word) => Token::Dash,
                Some(pile) if word.len() < 3 || pile.0 < position.piles.len() => Token::Pile(pile),
                _ if word.as_bytes()[0].is_ascii_digit() => {
                    Token::Number(word.parse().unwrap_or(u64::MAX))
                }
                _ => return None,
            });
        }
        // In `A 7+1` and `split A 7 1`, the last two numbers are what is left.
        if self.across == 1
            && words.iter().any(|word| ["+", "split"].contains(word))
            && !tokens.contains(&Token::Leaving)
        {
            let first_part =
                tokens.iter().positions(|token| matches!(token, Token::Number(_))).nth_back(1)?;
            tokens.insert(first_part, Token::Leaving);
        }
        Some(tokens)
    }

    fn read_count(
        &self,
        position: &Position,
        goal: u64,
        tokens: &[Token],
    ) -> Result<Move, Refusal> {
        let said = goal.saturating_sub(position.piles[0]);
        let (in_order, number) = match *tokens {
            [Token::Number(last)] => (last > said, last),
            [Token::Number(first), Token::Dash, Token::Number(last)] => {
                (first == said + 1 && last >= first, last)
            }
            [.., Token::Number(last)]
                if tokens.iter().all(|token| matches!(token, Token::Number(_))) =>
            {
                (
                    tokens
                        .iter()
                        .zip(said + 1..)
                        .all(|(&token, number)| token == Token::Number(number)),
                    last,
                )
            }
            _ => return Err(MoveError::Unreadable.into()),
        };
        if !in_order {
            return Err(MoveError::OutOfOrder { next: said + 1 }.into());
        }
        let cut = Cut { pile: Pile(0), take: number - said, part: 0 };
        if self.is_legal(position, cut)? {
            return Ok(cut.into());
        }
        let shift = |amounts: Amounts| {
            amounts.runs().iter().map(|(low, high)| said + low..=said + high).collect()
        };
        let allowed = self.allowed(position, cut.pile)?.map(shift);
        Err(MoveError::CannotStopAt { number, when: self.blamed(position, cut), allowed }.into())
    }

    fn read_cuts(&self, position: &Position, tokens: &[Token]) -> Result<Move, Refusal> {
        let piles = tokens.iter().filter(|token| matches!(token, Token::Pile(_))).count();
        let phrases = if piles > 1 { tokens.chunks(2) } else { tokens.chunks(tokens.len().max(1)) };
        let mut cuts: Vec<Cut> =
            phrases.map(|phrase| self.read_cut(position, phrase)).try_collect()?;
        cuts.sort();
        if let Some(twice) = cuts.iter().map(|cut| cut.pile).duplicates().next() {
            return Err(MoveError::SamePileTwice(twice).into());
        }
        match cuts.len() {
            0 => Err(MoveError::Unreadable.into()),
            count if count > self.across => {
                Err(MoveError::TooManyPiles { most: self.across }.into())
            }
            _ => Ok(cuts[..].into()),
        }
    }

    fn read_cut(&self, position: &Position, phrase: &[Token]) -> Result<Cut, Refusal> {
        use Token::{Leaving, Number};
        let (named, rest): (Vec<Token>, Vec<Token>) =
            phrase.iter().partition(|token| matches!(token, Token::Pile(_)));
        let (take, left) = match rest[..] {
            [Number(take)] => (Some(take), None),
            [Leaving, Number(one)] => (None, Some((one, 0))),
            [Leaving, Number(one), Number(other)] => (None, Some((one, other))),
            [Number(take), Leaving, Number(one)] => (Some(take), Some((one, 0))),
            [Number(take), Leaving, Number(one), Number(other)] => (Some(take), Some((one, other))),
            _ => return Err(MoveError::Unreadable.into()),
        };
        let last = Pile(position.piles.len() - 1);
        let pile = match named[..] {
            [Token::Pile(typed)] if typed > last => {
                return Err(MoveError::NoSuchPile { typed, last }.into());
            }
            [Token::Pile(pile)] => pile,
            _ => position.filled().exactly_one().map_err(|_| MoveError::WhichPile)?.0,
        };
        let (size, shown) = (position.size(pile), (last.0 > 0).then_some(pile));
        if size == 0 {
            return Err(MoveError::EmptyPile(pile).into());
        }
        let sum = left.map(|(one, other)| one.saturating_add(other));
        let take = take.or_else(|| size.checked_sub(sum?)).filter(|&take| take <= size);
        let take = take.ok_or(MoveError::MoreThanThereIs { pile: shown, size })?;
        // `split 8 into 7 and 1` names the size, not an amount.
        let take = if take == size && sum == Some(size) { 0 } else { take };
        if sum.is_some_and(|sum| sum != size - take) {
            return Err(MoveError::WrongSum { rest: size - take }.into());
        }
        let cut = Cut { pile, take, part: left.map_or(0, |(one, other)| one.min(other)) };
        if self.is_legal(position, cut)? {
            return Ok(cut);
        }
        let rule = &self.player_moves(position).rule;
        let when = self.blamed(position, cut);
        let can_split = !rule.splits(size, take).is_empty();
        Err(match cut.part {
            _ if self.fits(position, cut) => MoveError::Amount {
                pile: shown,
                take,
                when,
                allowed: self.allowed(position, pile)?,
            },
            1.. if rule.middle.contains(take) => MoveError::WrongParts(rule.parts),
            _ if !rule.middle.is_empty() && rule.amounts().greatest() == Some(0) => {
                MoveError::MustSplit { take: 0 }
            }
            1.. if take == 0 || rule.shrinks(size, take) => MoveError::CannotSplit { take },
            0 if can_split => MoveError::MustSplit { take },
            _ => MoveError::Amount {
                pile: shown,
                take,
                when,
                allowed: self.allowed(position, pile)?,
            },
        }
        .into())
    }

    /// The text of `when`, if it may be quoted and nothing else stands in the way of this illegal cut.
    fn blamed(&self, position: &Position, cut: Cut) -> Option<String> {
        let condition = self.condition.as_ref().filter(|_| self.fits(position, cut));
        condition.and_then(Condition::quotable)
    }

    /// The amounts that may be taken from `pile` now, unless there are too many to try.
    fn allowed(&self, position: &Position, pile: Pile) -> Result<Option<Amounts>, Refusal> {
        let (player_moves, size) = (self.player_moves(position), position.size(pile));
        if let (Some(amounts), None) = (player_moves.rule.as_subtraction(), &self.condition) {
            return Ok(Some(amounts.runs_to(size).map(|(low, high)| low..=high).collect()));
        }
        if player_moves.partial.count_to(size) > LISTED {
            return Ok(None);
        }
        let mut allowed = Vec::new();
        for take in player_moves.amounts(size).filter(|&take| take > 0) {
            if player_moves.rule.ways(size, take).next().is_some()
                && self.allows(position, pile, take)?
            {
                allowed.push(take..=take);
            }
        }
        Ok(Some(allowed.into_iter().collect()))
    }

    /// A legal move of each form that the position has.
    fn examples(&self, position: &Position) -> Result<Vec<String>, Refusal> {
        let mut cuts: Vec<Cut> = Vec::new();
        for (pile, _) in position.filled().take(EXAMPLE_PILES) {
            cuts.extend(self.first_cuts(position, pile, 2, &Watcher::default())?);
        }
        let (Some(&first), Some(&last)) = (cuts.first(), cuts.last()) else {
            return Ok(Vec::new());
        };
        let split = cuts.iter().find(|cut| cut.part > 0).map(|&cut| Move::from(cut));
        let both =
            (self.across > 1 && first.pile != last.pile).then(|| Move::from(&[first, last][..]));
        let moves = [first.into(), split.or(both).unwrap_or(last.into())];
        Ok(moves.iter().dedup().map(|example| self.write_move(position, example)).collect())
    }
}
