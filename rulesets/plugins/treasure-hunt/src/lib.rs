//! Treasure hunt: an example of a deduction game. The secret is a square of a map, and the reply to
//! a guess is how many steps away it is.

use std::ffi::CStr;
use std::sync::Arc;

use hunsu_plugin::engine::deduction::{Code, Codes, Deduction, Listed, Reply, Space};
use hunsu_plugin::engine::{Chance, Result, Watcher};
use hunsu_plugin::{DeductionPlugin, Parameter, Plugin};
use rand::RngExt;

hunsu_plugin::export!(deduction: TreasureHunt);

#[derive(Clone, Copy)]
pub struct TreasureHunt {
    width: u32,
    height: u32,
    /// Whether a step may be diagonal.
    king_steps: bool,
}

impl Plugin for TreasureHunt {
    const NAME: &CStr = c"treasure-hunt";
    const ABOUT: &CStr =
        c"Name a square, such as c4, and hear how many steps away the treasure is.";
    const PARAMETERS: &[Parameter] = &[
        Parameter::number(c"width", 8, 1..=26),
        Parameter::number(c"height", 8, 1..=99),
        Parameter::choice(c"steps", c"straight king"),
    ];

    fn new(values: &[i64]) -> Result<Self, String> {
        if values[..2] == [1, 1] {
            return Err("a map of one square hides nothing".into());
        }
        Ok(TreasureHunt {
            width: values[0] as u32,
            height: values[1] as u32,
            king_steps: values[2] == 1,
        })
    }
}

impl TreasureHunt {
    fn steps(&self, across: u32, down: u32) -> u32 {
        if self.king_steps { across.max(down) } else { across + down }
    }
}

fn square(column: u32, row: u32) -> Code {
    Code([column, row].into_iter().collect())
}

impl DeductionPlugin for TreasureHunt {
    /// Reply 0 is one step.
    fn replies(&self) -> u32 {
        self.steps(self.width - 1, self.height - 1)
    }
}

impl Deduction for TreasureHunt {
    fn reply(&self, secret: &Code, guess: &Code) -> Result<Reply> {
        let apart = |at: usize| secret.0[at].abs_diff(guess.0[at]);
        Ok(match self.steps(apart(0), apart(1)) {
            0 => Reply::FOUND,
            steps => Reply(u64::from(steps - 1)),
        })
    }

    fn space(&self, _: &Watcher) -> Result<Arc<dyn Space>> {
        let game = *self;
        let column = |column| (0..game.height).map(move |row| square(column, row));
        let squares = (0..game.width).flat_map(column).collect();
        let codes = Codes::new(squares, Vec::new())?;
        Ok(Arc::new(Listed::plain(codes, move |secret, guess| game.reply(secret, guess))))
    }

    fn random_secret(&self, chance: &mut Chance) -> Result<Code> {
        Ok(square(chance.random_range(0..self.width), chance.random_range(0..self.height)))
    }

    fn max_guesses(&self) -> Option<u32> {
        None
    }

    fn consistent_guesses(&self) -> bool {
        false
    }

    fn code_text(&self, code: &Code) -> String {
        format!("{}{}", char::from(b'a' + code.0[0] as u8), code.0[1] + 1)
    }

    fn reply_text(&self, reply: Reply) -> String {
        if reply == Reply::FOUND { "0".into() } else { (reply.0 + 1).to_string() }
    }
}
