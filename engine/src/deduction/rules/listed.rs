//! A ready-made [`Space`] for games that bring only lists and a scorer.

use super::{Code, Codes, Id, Reply, Space};
use crate::Result;

type Scorer = dyn Fn(&[&Code], &Code, &mut Vec<Reply>) -> Result<()> + Send + Sync;

/// A [`Space`] made of lists and any scorer.
pub struct Listed {
    codes: Codes,
    scorer: Box<Scorer>,
}

impl Listed {
    /// From a scorer of one secret and one guess, in that order.
    pub fn plain(
        codes: Codes,
        reply: impl Fn(&Code, &Code) -> Result<Reply> + Send + Sync + 'static,
    ) -> Self {
        Listed::batched(codes, move |secrets, guess, replies| {
            for secret in secrets {
                replies.push(reply(secret, guess)?);
            }
            Ok(())
        })
    }

    /// From a scorer that appends the reply of each of many secrets to one guess.
    pub fn batched(
        codes: Codes,
        replies: impl Fn(&[&Code], &Code, &mut Vec<Reply>) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        Listed { codes, scorer: Box::new(replies) }
    }
}

impl Space for Listed {
    fn codes(&self) -> &Codes {
        &self.codes
    }

    fn replies(&self, secrets: &[Id], guess: Id, replies: &mut Vec<Reply>) -> Result<()> {
        let secrets: Vec<&Code> = secrets.iter().map(|&id| self.codes.code(id)).collect();
        (self.scorer)(&secrets, self.codes.code(guess), replies)
    }
}
