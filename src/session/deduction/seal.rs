//! The part of a saved round that a glance at the file must not reveal.
//!
//! It is JSON, padded and scrambled with a key that stands beside it. That stops a spoiler, not a cheat.

use hunsu_engine::Chance;
use hunsu_engine::players::Keeper;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use super::DeductionSession;
use super::memo::Notes;
use super::seats::Keeping;
use crate::failure::{Mistake, Outcome};

/// The text is padded to a multiple of this, so that its length says nothing of the secret.
const PADDING: usize = 128;

#[derive(Serialize, Deserialize)]
struct Sealed {
    boards: Vec<(Option<String>, Notes)>,
    unrecorded: bool,
    round: u64,
    hints: u32,
}

fn scramble(key: [u8; 8], bytes: &mut [u8]) {
    let mut stream = vec![0; bytes.len()];
    Chance::seed_from_u64(u64::from_le_bytes(key)).fill_bytes(&mut stream);
    bytes.iter_mut().zip(stream).for_each(|(byte, mask)| *byte ^= mask);
}

impl DeductionSession {
    pub(super) fn seal(&self, chance: &mut Chance) -> String {
        let secret = |secret| self.game.code_text(secret);
        let sealed = Sealed {
            boards: self
                .boards
                .iter()
                .map(|board| (board.secret().map(secret), board.notes.clone()))
                .collect(),
            unrecorded: self.unrecorded,
            round: self.round,
            hints: self.hints,
        };
        let mut bytes = serde_json::to_vec(&sealed).unwrap_or_default();
        bytes.resize(bytes.len().next_multiple_of(PADDING), b' ');
        let key = chance.next_u64().to_le_bytes();
        scramble(key, &mut bytes);
        hex::encode([&key[..], &bytes].concat())
    }

    pub(super) fn unseal(&mut self, text: &str) -> Outcome {
        let mut bytes = hex::decode(text).map_err(|_| Mistake::BrokenSeal)?;
        let (key, bytes) = bytes.split_first_chunk_mut().ok_or(Mistake::BrokenSeal)?;
        scramble(*key, bytes);
        let sealed: Sealed = serde_json::from_slice(bytes).map_err(|_| Mistake::BrokenSeal)?;
        if sealed.boards.len() != self.boards.len() || self.history.len() > 0 {
            return Err(Mistake::BrokenSeal.into());
        }
        for (board, (secret, notes)) in self.boards.iter_mut().zip(sealed.boards) {
            if let Some(secret) = secret {
                board.keeper = Keeping::Program(Keeper::Secret(
                    self.game.read_secret(&secret).map_err(|_| Mistake::BrokenSeal)?,
                ));
            }
            board.notes = notes;
        }
        (self.unrecorded, self.round, self.hints) = (sealed.unrecorded, sealed.round, sealed.hints);
        Ok(())
    }
}
