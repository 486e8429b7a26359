use crate::catalogue::mistake;
use crate::failure::Result;

/// What has been done, and what has been taken back.
///
/// A person's step and the computer's steps after it are taken back, and made again, together.
pub struct History<T> {
    done: Vec<Entry<T>>,
    undone: Vec<Entry<T>>,
}

struct Entry<T> {
    what: T,
    by_person: bool,
}

impl<T> Default for History<T> {
    fn default() -> Self {
        History { done: Vec::new(), undone: Vec::new() }
    }
}

impl<T> History<T> {
    pub fn steps(&self) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone {
        self.done.iter().map(|step| &step.what)
    }

    pub fn len(&self) -> usize {
        self.done.len()
    }

    pub fn has_persons_step(&self) -> bool {
        self.done.iter().any(|step| step.by_person)
    }

    pub fn push(&mut self, what: T, by_person: bool) {
        self.undone.clear();
        self.done.push(Entry { what, by_person });
    }

    /// Changes a step that was made.
    pub fn replace(&mut self, index: usize, what: T) {
        self.undone.clear();
        self.done[index].what = what;
    }

    pub fn truncate(&mut self, length: usize) {
        self.done.truncate(length);
    }

    /// Goes back to before the last step that a person made. Returns how many steps that was.
    pub fn undo(&mut self) -> Result<usize> {
        let from =
            self.done.iter().rposition(|step| step.by_person).ok_or(mistake::NothingToUndo)?;
        let count = self.done.len() - from;
        self.undone.extend(self.done.drain(from..).rev());
        Ok(count)
    }

    /// Makes again what the last `undo` took back.
    pub fn redo(&mut self) -> Result {
        self.done.push(self.undone.pop().ok_or(mistake::NothingToRedo)?);
        self.done.extend(std::iter::from_fn(|| self.undone.pop_if(|step| !step.by_person)));
        Ok(())
    }
}
