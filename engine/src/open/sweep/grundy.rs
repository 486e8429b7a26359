//! Grundy values, depth first: a position's is the least number that no child has.
//!
//! It is 0 just where the player to move loses. That still holds if an ending that they win is
//! given a 1, so misère games get their values in the same way, though no Grundy values.

use hashbrown::HashMap;

use super::Sweep;
use crate::open::{Expansion, Graph, Key, Outlook};
use crate::{Error, Meter, Result, Unit, Value, Watcher};

/// The longest dense index that is kept as an array: 256 MB. A longer one is probably sparse.
const LONGEST_INDEX: u64 = 1 << 26;
/// Looking a child up in a hash table costs about as much as this many in an array.
const HASHED_MOVE: u64 = 16;
const UNSEEN: u32 = u32::MAX;
/// The mark of a position whose children are being valued.
const OPEN: u32 = u32::MAX - 1;

/// The numbers found so far.
trait Numbers<K> {
    /// What following a move counts against the budget.
    const COST: u64;
    fn get(&self, key: &K) -> u32;
    fn set(&mut self, key: K, number: u32, meter: &mut Meter) -> Result<()>;
}

impl<K: Key> Numbers<K> for Vec<u32> {
    const COST: u64 = 1;

    #[inline]
    fn get(&self, key: &K) -> u32 {
        self[key.number().unwrap_or(0) as usize]
    }

    fn set(&mut self, key: K, number: u32, _: &mut Meter) -> Result<()> {
        self[key.number().unwrap_or(0) as usize] = number;
        Ok(())
    }
}

impl<K: Key> Numbers<K> for HashMap<K, u32> {
    const COST: u64 = HASHED_MOVE;

    #[inline]
    fn get(&self, key: &K) -> u32 {
        HashMap::get(self, key).copied().unwrap_or(UNSEEN)
    }

    fn set(&mut self, key: K, number: u32, meter: &mut Meter) -> Result<()> {
        if self.len() == self.capacity() {
            // The table doubles, and the old one is held until the new is filled.
            meter.hold(2 * self.capacity() * (key.bytes() + size_of::<u64>()))?;
        }
        self.insert(key, number);
        Ok(())
    }
}

/// The sweep, or `None` if the graph has scores, extra turns, a cycle or a drawn ending.
pub fn sweep<R: Graph>(
    graph: &R,
    roots: &[R::Key],
    moves: u64,
    watcher: &Watcher,
) -> Result<Option<Sweep>> {
    if graph.shape().scored || graph.extra_turns() {
        return Ok(None);
    }
    let mut meter = Meter::new(watcher);
    meter.hold(roots.len() * (roots.first().map_or(0, Key::bytes) + size_of::<u64>()))?;
    // Every move lowers a dense index, so taken in ascending order most roots find their children done.
    let mut stack = roots.to_vec();
    stack.sort_by_key(|root| std::cmp::Reverse(root.number()));
    let highest = stack.first().and_then(Key::number);
    match highest.filter(|&highest| graph.shape().dense && highest < LONGEST_INDEX) {
        Some(highest) => {
            meter.hold((highest as usize + 1) * size_of::<u32>())?;
            let numbers = vec![UNSEEN; highest as usize + 1];
            fill(graph, roots, stack, numbers, moves, meter, watcher)
        }
        None => fill(graph, roots, stack, HashMap::new(), moves, meter, watcher),
    }
}

fn fill<R: Graph, N: Numbers<R::Key>>(
    graph: &R,
    roots: &[R::Key],
    mut stack: Vec<R::Key>,
    mut numbers: N,
    moves: u64,
    mut meter: Meter,
    watcher: &Watcher,
) -> Result<Option<Sweep>> {
    let mut expansion = Expansion::watched(watcher, Key::bytes);
    let (mut is_normal, mut spent, mut taken) = (true, 0, Vec::new());
    while let Some(position) = stack.pop() {
        if numbers.get(&position) < OPEN {
            continue;
        }
        expansion.held = meter.held();
        expansion.refill(graph, std::slice::from_ref(&position))?;
        meter.spend(expansion.work())?;
        spent += expansion.work() as u64 * N::COST;
        if spent > moves {
            return Err(Error::TooLarge { unit: Unit::Moves, size: None, limit: moves });
        }
        let number = match expansion.outlooks().next() {
            Some(Outlook::Children(children)) => least_missing(children, &numbers, &mut taken),
            Some(Outlook::Ended(ending)) if ending.value != Value::Draw => {
                is_normal &= ending.value == Value::Loss;
                Some(u32::from(ending.value == Value::Win))
            }
            _ => return Ok(None),
        };
        numbers.set(position.clone(), number.unwrap_or(OPEN), &mut meter)?;
        if number.is_none() {
            meter.push(&mut stack, position)?;
            for child in expansion.children() {
                match numbers.get(child) {
                    OPEN => return Ok(None),
                    UNSEEN => meter.push(&mut stack, child.clone())?,
                    _ => {}
                }
            }
        }
    }
    let grundy: Vec<u32> = roots.iter().map(|root| numbers.get(root)).collect();
    let value = |&number: &u32| if number == 0 { Value::Loss } else { Value::Win };
    let values = grundy.iter().map(value).collect();
    Ok(Some(Sweep { values, grundy: is_normal.then_some(grundy) }))
}

/// The least number that no child has, unless one has none yet.
#[inline]
fn least_missing<K>(
    children: &[K],
    numbers: &impl Numbers<K>,
    taken: &mut Vec<bool>,
) -> Option<u32> {
    // The answer is at most the count of children, so all greater numbers can share one place.
    let beyond = children.len() + 1;
    taken.clear();
    taken.resize(beyond + 1, false);
    let mut greatest = 0;
    for child in children {
        let number = numbers.get(child);
        greatest = greatest.max(number);
        taken[beyond.min(number as usize)] = true;
    }
    taken.iter().position(|taken| !taken).filter(|_| greatest < OPEN).map(|least| least as u32)
}
