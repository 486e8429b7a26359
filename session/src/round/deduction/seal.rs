//! The part of a saved round that a glance at the file must not reveal.
//!
//! It is JSON, padded and scrambled with a key that stands beside it. That stops a spoiler, not a cheat.

use hunsu_engine::Chance;
use hunsu_engine::players::Keeper;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use super::DeductionRound;
use super::boards::{Board, Keeping};
use super::memo::Notes;
use crate::catalogue::mistake::BrokenSeal;
use crate::context::Context;
use crate::failure::Result;
use crate::store::records::Entry;

/// The text is padded to a multiple of this, so that its length says nothing of the secret.
const PADDING: usize = 128;

#[derive(Serialize, Deserialize)]
struct Sealed {
    boards: Vec<(Option<String>, Notes)>,
    #[serde(flatten)]
    entry: Entry,
}

fn scramble(key: [u8; 8], bytes: &mut [u8]) {
    let mut stream = vec![0; bytes.len()];
    Chance::seed_from_u64(u64::from_le_bytes(key)).fill_bytes(&mut stream);
    bytes.iter_mut().zip(stream).for_each(|(byte, mask)| *byte ^= mask);
}

impl DeductionRound {
    pub(super) fn seal(&self, context: &Context) -> String {
        let hidden = |board: &Board| {
            (board.secret().map(|secret| self.game.code_text(secret)), board.notes.clone())
        };
        let sealed = Sealed { boards: self.boards.iter().map(hidden).collect(), entry: self.entry };
        let mut bytes = serde_json::to_vec(&sealed).unwrap_or_default();
        bytes.resize(bytes.len().next_multiple_of(PADDING), b' ');
        let key = context.host.chance().next_u64().to_le_bytes();
        scramble(key, &mut bytes);
        hex::encode([&key[..], &bytes].concat())
    }

    pub(super) fn unseal(&mut self, text: &str) -> Result {
        let mut bytes = hex::decode(text).map_err(|_| BrokenSeal)?;
        let (key, bytes) = bytes.split_first_chunk_mut().ok_or(BrokenSeal)?;
        scramble(*key, bytes);
        let sealed: Sealed = serde_json::from_slice(bytes).map_err(|_| BrokenSeal)?;
        if sealed.boards.len() != self.boards.len() || self.history.len() > 0 {
            return Err(BrokenSeal.into());
        }
        for (board, (secret, notes)) in self.boards.iter_mut().zip(sealed.boards) {
            if let Some(secret) = secret {
                let secret = self.game.read_secret(&secret).map_err(|_| BrokenSeal)?;
                board.keeper = Keeping::Program(Keeper::Secret(secret));
            }
            board.notes = notes;
        }
        self.entry = sealed.entry;
        Ok(())
    }
}
