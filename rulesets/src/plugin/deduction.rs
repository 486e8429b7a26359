//! A deduction game from a plugin.

use std::sync::{Arc, OnceLock};

use hunsu_engine::deduction::{Code, Codes, Deduction, Listed, Reply, Space};
use hunsu_engine::{Chance, Error, Result, Watcher};
use hunsu_plugin::abi;
use rand::seq::IndexedRandom;

use super::call::{Instance, call, line, stand_in};
use crate::outline::Outline;
use crate::problem::{Fault, Flaw};
use crate::refusal::List;
use crate::refusal::Refusal;
use crate::traits::DeductionRules;
use crate::traits::find_text;

/// The most symbols in a code.
const LENGTH_LIMIT: u32 = 64;
/// The most codes, and the most replies.
const LIST_LIMIT: u32 = 1 << 20;
/// The text of the winning reply, which is the host's to give.
const FOUND: &str = "CORRECT";

impl List {
    fn find(self, texts: &[String], text: &str) -> Result<usize, Refusal> {
        find_text(texts, text).map_err(|refusal| match refusal {
            Refusal::NotAMove { nearest, examples } => {
                Refusal::NotListed { list: self, nearest, examples }
            }
            other => other,
        })
    }
}

pub(super) struct DeductionGame {
    keeper: Arc<Keeper>,
    space: Arc<Listed>,
    max_guesses: Option<u32>,
    consistent_guesses: bool,
    reply_text: abi::ReplyText,
    /// The text of each guess, made when one is first typed.
    guess_texts: OnceLock<Vec<String>>,
}

/// The part of the game that its space needs too. It is given listed codes only.
struct Keeper {
    instance: Instance,
    replies: u32,
    reply: abi::Reply,
    code_text: abi::CodeText,
}

impl Keeper {
    fn answer(&self, secrets: &[&Code], guess: &Code, into: &mut Vec<Reply>) -> Result<()> {
        self.try_answer(secrets, guess, into).map_err(|flaw| {
            let alone =
                |secret: &&&Code| self.try_answer(&[secret], guess, &mut Vec::new()).is_err();
            let culprit = secrets.iter().find(alone).map(|secret| self.text(secret));
            self.fault(flaw, self.text(guess), culprit)
        })
    }

    fn fault(&self, flaw: Flaw, guess: String, secret: Option<String>) -> Error {
        Fault::PluginReply { name: self.instance.name.clone(), flaw, secret }.at(guess, None)
    }

    fn try_answer(
        &self,
        secrets: &[&Code],
        guess: &Code,
        into: &mut Vec<Reply>,
    ) -> Result<(), Flaw> {
        let mut flat = Vec::with_capacity(secrets.len() * guess.0.len());
        for secret in secrets {
            flat.extend(secret.0.iter().copied());
        }
        let mut replies = vec![0; secrets.len()];
        // SAFETY: the state is the plugin's own, listed codes are whole, and each secret has a reply.
        call("reply", |text| unsafe {
            let (count, replies) = (secrets.len(), replies.as_mut_ptr());
            (self.reply)(self.instance.state, flat.as_ptr(), count, guess.0.as_ptr(), replies, text)
        })?;
        for (&secret, reply) in secrets.iter().zip(replies) {
            into.push(match secret.0.iter().eq(&guess.0) {
                true => Reply::FOUND,
                false => Reply(Flaw::check("reply", reply, 0..=self.replies - 1)?.into()),
            });
        }
        Ok(())
    }

    fn text(&self, code: &Code) -> String {
        // SAFETY: the state is the plugin's own, and a listed code is whole.
        call("code_text", |text| unsafe {
            (self.code_text)(self.instance.state, code.0.as_ptr(), text)
        })
        .map_or_else(stand_in, |written| line(&written))
    }
}

impl DeductionGame {
    pub fn new(instance: Instance, table: &abi::Deduction) -> Result<Self, Flaw> {
        let length = Flaw::check("length", table.length, 1..=LENGTH_LIMIT)? as usize;
        let secrets = Flaw::check("secrets", table.secrets, 1..=LIST_LIMIT)?;
        let others = Flaw::check("other_guesses", table.other_guesses, 0..=LIST_LIMIT - secrets)?;
        let list = table.list.ok_or(Flaw::Missing { field: "list" })?;
        let mut flat = vec![0; (secrets + others) as usize * length];
        // SAFETY: the state is the plugin's own, and there is room for all the codes that it declared.
        call("list", |text| unsafe { list(instance.state, flat.as_mut_ptr(), text) })?;
        let mut guesses: Vec<Code> = flat.chunks(length).map(|code| Code(code.into())).collect();
        let secrets = guesses[..secrets as usize].to_vec();
        guesses.sort_unstable();
        if let Some([code, _]) = guesses.array_windows().find(|[one, next]| one == next) {
            return Err(Flaw::Twice { code: code.0.to_vec() });
        }
        let codes = Codes::new(secrets, guesses).expect("the lists are short");

        let keeper = Arc::new(Keeper {
            instance,
            replies: Flaw::check("replies", table.replies, 1..=LIST_LIMIT)?,
            reply: table.reply.ok_or(Flaw::Missing { field: "reply" })?,
            code_text: table.code_text.ok_or(Flaw::Missing { field: "code_text" })?,
        });
        let scorer = keeper.clone();
        Ok(DeductionGame {
            keeper,
            space: Arc::new(Listed::batched(codes, move |secrets, guess, into| {
                scorer.answer(secrets, guess, into)
            })),
            max_guesses: Some(table.max_guesses).filter(|&most| most > 0),
            consistent_guesses: table.consistent_guesses != 0,
            reply_text: table.reply_text.ok_or(Flaw::Missing { field: "reply_text" })?,
            guess_texts: OnceLock::new(),
        })
    }

    /// A plugin is shown only codes that it listed.
    fn listed<'a>(&self, code: &'a Code) -> Result<&'a Code, Flaw> {
        self.space
            .codes()
            .id(code)
            .map(|_| code)
            .ok_or_else(|| Flaw::Unlisted { code: code.0.to_vec() })
    }

    fn guess_texts(&self) -> &[String] {
        let guesses = self.space.codes().guesses();
        self.guess_texts.get_or_init(|| guesses.iter().map(|code| self.keeper.text(code)).collect())
    }
}

impl Deduction for DeductionGame {
    fn reply(&self, secret: &Code, guess: &Code) -> Result<Reply> {
        self.listed(secret)
            .and(self.listed(guess))
            .map_err(|flaw| self.keeper.fault(flaw, self.code_text(guess), None))?;
        let mut replies = Vec::new();
        self.keeper.answer(&[secret], guess, &mut replies)?;
        Ok(replies[0])
    }

    fn space(&self, _: &Watcher) -> Result<Arc<dyn Space>> {
        Ok(self.space.clone())
    }

    fn random_secret(&self, chance: &mut Chance) -> Result<Code> {
        let codes = self.space.codes();
        Ok(codes.code(*codes.secrets().choose(chance).expect("there is a secret")).clone())
    }

    fn max_guesses(&self) -> Option<u32> {
        self.max_guesses
    }

    fn consistent_guesses(&self) -> bool {
        self.consistent_guesses
    }

    fn code_text(&self, code: &Code) -> String {
        self.listed(code).map_or_else(stand_in, |code| self.keeper.text(code))
    }

    fn reply_text(&self, reply: Reply) -> String {
        if reply == Reply::FOUND {
            return FOUND.into();
        }
        let Keeper { instance, replies, .. } = &*self.keeper;
        Flaw::check("reply", reply.0, 0..=u64::from(replies - 1))
            .and_then(|reply| {
                // SAFETY: the state is the plugin's own, and the reply is in its range.
                call("reply_text", |text| unsafe {
                    (self.reply_text)(instance.state, reply as u32, text)
                })
            })
            .map_or_else(stand_in, |written| line(&written))
    }
}

impl DeductionRules for DeductionGame {
    fn outline(&self) -> Outline {
        Outline::Authored { parameters: self.keeper.instance.parameters.clone() }
    }

    fn read_guess(&self, text: &str) -> Result<Code, Refusal> {
        Ok(self.space.codes().guesses()[List::Guesses.find(self.guess_texts(), text)?].clone())
    }

    fn read_secret(&self, text: &str) -> Result<Code, Refusal> {
        let codes = self.space.codes();
        let texts: Vec<_> =
            codes.secrets().iter().map(|&id| self.guess_texts()[id as usize].clone()).collect();
        Ok(codes.code(codes.secrets()[List::Secrets.find(&texts, text)?]).clone())
    }

    fn read_reply(&self, text: &str) -> Result<Reply, Refusal> {
        let replies: Vec<_> =
            (0..self.keeper.replies.into()).map(Reply).chain([Reply::FOUND]).collect();
        let texts: Vec<_> = replies.iter().map(|&reply| self.reply_text(reply)).collect();
        Ok(replies[List::Replies.find(&texts, text)?])
    }
}
