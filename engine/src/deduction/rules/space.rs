//! A deduction game with every secret and guess listed and numbered.

use super::group::Group;
use super::{Code, Reply, Symmetry};
use crate::{Error, Result, Unit, Watcher};

/// A code, by its place in [`Codes::guesses`]. Lower codes have lower numbers.
pub type Id = u32;

/// How many guesses are scored at once.
pub const LANES: usize = 64;

/// A byte for each of [`LANES`] guesses, aligned so that it loads as one vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Lanes(pub [u8; LANES]);

impl Lanes {
    /// Zero in every lane.
    pub const ZERO: Lanes = Lanes([0; LANES]);
}

/// What solvers need of a deduction game. [`Listed`](super::Listed) makes one from any scorer.
pub trait Space: Send + Sync {
    /// The secrets and the guesses.
    fn codes(&self) -> &Codes;

    /// Appends the reply that `guess` gets from each of `secrets`.
    fn replies(&self, secrets: &[Id], guess: Id, replies: &mut Vec<Reply>) -> Result<()>;

    /// No guess gets more different replies than this, the winning one included.
    ///
    /// The closer it is, the sooner a search can tell that a guess cannot be beaten.
    fn most_replies(&self) -> usize {
        usize::MAX
    }

    /// A scorer that works across guesses, if the game has one. It is many times faster.
    fn labeller(&self) -> Option<&dyn Labeller> {
        None
    }

    /// Whether a reply tells exactly this: that the secret is below the guess, above it, or found.
    fn is_ordered(&self) -> bool {
        false
    }
}

/// Scores many guesses at once, naming each reply by a byte.
pub trait Labeller: Send + Sync {
    /// How many labels there are, at most 252. They count from 0.
    fn labels(&self) -> usize;

    /// Writes a row for each secret, with a lane for each of up to [`LANES`] guesses.
    ///
    /// Two secrets get the same label from a guess exactly when they give it the same reply.
    /// Spare lanes repeat the last guess.
    fn label(&self, secrets: &[Id], guesses: &[Id], rows: &mut [Lanes]);
}

/// The lists of a [`Space`].
pub struct Codes {
    guesses: Vec<Code>,
    secrets: Vec<Id>,
    group: Option<Group>,
}

impl Codes {
    /// Numbers the codes. Every secret is also a guess, whether or not `guesses` lists it.
    pub fn new(mut secrets: Vec<Code>, mut guesses: Vec<Code>) -> Result<Self> {
        for list in [&mut secrets, &mut guesses] {
            if !list.is_sorted_by(|a, b| a < b) {
                list.sort_unstable();
                list.dedup();
            }
        }
        let limit = u64::from(Id::MAX);
        if guesses.len() as u64 > limit {
            let size = Some(guesses.len() as u128);
            return Err(Error::TooLarge { unit: Unit::Guesses, size, limit });
        }
        let mut rest = (0..).zip(&guesses);
        let id_of = |secret| rest.find(|&(_, guess)| guess == secret).map(|(id, _)| id);
        match secrets.iter().map(id_of).collect() {
            Some(secrets) => Ok(Codes { guesses, secrets, group: None }),
            None => Codes::new(secrets.clone(), [secrets, guesses].concat()),
        }
    }

    /// Lets solvers use a symmetry of the scorer. How much of it the lists keep is worked out here.
    pub fn with_symmetry(self, symmetry: Symmetry, watcher: &Watcher) -> Result<Self> {
        Ok(Codes { group: Group::new(&self.guesses, symmetry, watcher)?, ..self })
    }

    /// Every allowed guess, in ascending order.
    pub fn guesses(&self) -> &[Code] {
        &self.guesses
    }

    /// Every secret, in ascending order.
    pub fn secrets(&self) -> &[Id] {
        &self.secrets
    }

    /// The code with this number.
    pub fn code(&self, id: Id) -> &Code {
        &self.guesses[id as usize]
    }

    /// The number of a code, if it is an allowed guess.
    pub fn id(&self, code: &Code) -> Option<Id> {
        self.guesses.binary_search(code).ok().map(|at| at as Id)
    }

    pub(crate) fn ids(&self) -> Vec<Id> {
        (0..self.guesses.len() as Id).collect()
    }

    /// The symmetries of the scorer that also keep the list of guesses, if there are any.
    pub(crate) fn group(&self) -> Option<&Group> {
        self.group.as_ref()
    }
}

/// Sorts secrets into parts by their replies. Parts come in reply order and keep their own order.
pub(crate) fn parts_by(secrets: &[Id], replies: &[Reply]) -> Vec<(Reply, Vec<Id>)> {
    let mut parts = std::collections::BTreeMap::<Reply, Vec<Id>>::new();
    for (&secret, &reply) in secrets.iter().zip(replies) {
        parts.entry(reply).or_default().push(secret);
    }
    parts.into_iter().collect()
}

/// What is left to tell apart after `guess`: every part but the winning one.
pub(crate) fn open_parts(
    space: &dyn Space,
    secrets: &[Id],
    guess: Id,
) -> Result<Vec<(Reply, Vec<Id>)>> {
    let mut replies = Vec::with_capacity(secrets.len());
    space.replies(secrets, guess, &mut replies)?;
    let mut parts = parts_by(secrets, &replies);
    parts.pop_if(|(reply, _)| *reply == Reply::FOUND);
    Ok(parts)
}
