//! Backward induction on a grid, whole rows at a time.
//!
//! Fixing the last coordinate cuts the table into slabs that lie one after another. A move along
//! that axis leads to the same place in an earlier slab, so all such moves are taken at once, as a
//! maximum of slabs; then the slab is solved in the same way along the remaining axes. Steps with
//! no upper end ("take any amount") share one running maximum, so they cost the same as one step.

use super::Indexed;
use super::worth::Worth;
use crate::meter::{Countdown, STRETCH, reserve};
use crate::open::graph::{Axis, Census, Grid, too_large};
use crate::{Meter, Progress, Result, Unit, Watcher};

/// The most points in a table, whatever the memory.
const POINT_LIMIT: u64 = 1 << 36;
/// A point takes about this much less time than a move of an explored graph.
const POINTS_PER_MOVE: u64 = 16;

/// A bound on the number of moves from any point up to `root`.
pub(super) fn longest_game(grid: &Grid, root: u64) -> u64 {
    grid.strides().map(|(axis, stride)| axis.most.min(root / stride)).sum()
}

pub(super) fn solve<S: Worth>(
    grid: &Grid,
    root: u64,
    budget: u64,
    watcher: &Watcher,
) -> Result<Indexed<S>> {
    let limit = budget.saturating_mul(POINTS_PER_MOVE).min(POINT_LIMIT);
    if root >= limit {
        return Err(too_large(Unit::Positions, limit));
    } else if longest_game(grid, root) > S::LONGEST {
        return Err(too_large(Unit::Positions, S::LONGEST));
    }
    let axes = || grid.strides().filter(|&(axis, stride)| axis.most > 0 && stride <= root);
    let top = |axis: &Axis, stride| root / stride % (axis.most + 1);
    let points = axes().last().map_or(1, |(axis, stride)| (top(axis, stride) + 1) * stride);
    let running: u64 = axes().map(|(axis, stride)| stride * endless(axis).count() as u64).sum();
    let flags: u64 = axes().map(|(axis, stride)| top(axis, stride)).sum();
    watcher.fits((points + running).saturating_mul(size_of::<S>() as u64).saturating_add(flags))?;

    let mut lines = Vec::new();
    for (axis, stride) in axes() {
        lines.push(Line::new(axis, stride as usize, top(axis, stride) as usize, watcher)?);
    }
    let mut sweep = Sweep {
        stuck: S::beyond(&grid.stuck.into()),
        census: Census::default(),
        countdown: Countdown::of_steps(POINTS_PER_MOVE),
        done: 0,
        points,
        watcher,
    };
    let mut worths = Vec::new();
    reserve(&mut worths, points as usize)?;
    let stretch = (STRETCH * POINTS_PER_MOVE) as usize;
    while worths.len() < points as usize {
        worths.resize((worths.len() + stretch).min(points as usize), S::UNSET);
        watcher.check()?;
    }
    sweep.slabs(&mut lines, &mut worths, true)?;
    Ok(Indexed { worths, census: sweep.census })
}

/// The least step of each range that runs to the end of the axis.
fn endless(axis: &Axis) -> impl Iterator<Item = usize> {
    let wide = axis.steps.iter().filter(|steps| steps.end() > steps.start());
    wide.filter(|steps| *steps.end() == axis.most).map(|steps| *steps.start() as usize)
}

/// An axis, prepared for the sweep.
struct Line<S> {
    stride: usize,
    /// The least and greatest step of each other range.
    bounded: Vec<(usize, usize)>,
    /// For each endless range, its least step and the maximum of the slabs that it reaches.
    running: Vec<(usize, Vec<S>)>,
    /// Which coordinates the root leads to, up to its own. A point is reachable if each of its
    /// coordinates is, since moves along different axes do not affect one another.
    reached: Vec<bool>,
}

impl<S: Worth> Line<S> {
    fn new(axis: &Axis, stride: usize, top: usize, watcher: &Watcher) -> Result<Self> {
        let ranges =
            axis.steps.iter().map(|steps| (*steps.start() as usize, *steps.end() as usize));
        let mut reached = vec![false; top + 1];
        reached[top] = true;
        // For each range, the nearest reached coordinate that is at least its least step above.
        let mut sources: Vec<_> = ranges.clone().map(|range| (range, usize::MAX)).collect();
        let mut meter = Meter::new(watcher);
        for at in (0..top).rev() {
            for ((least, most), source) in &mut sources {
                if reached.get(at + *least) == Some(&true) {
                    *source = at + *least;
                }
                reached[at] |= *source <= at + *most;
            }
            meter.spend(sources.len() + 1)?;
        }
        let is_bounded =
            |&(least, most): &(usize, usize)| least == most || most < axis.most as usize;
        Ok(Line {
            stride,
            bounded: ranges.filter(is_bounded).collect(),
            running: endless(axis).map(|least| (least, vec![S::UNSET; stride])).collect(),
            reached,
        })
    }
}

struct Sweep<'a, S> {
    stuck: S,
    census: Census,
    countdown: Countdown,
    done: u64,
    points: u64,
    watcher: &'a Watcher,
}

impl<S: Worth> Sweep<'_, S> {
    /// Turns each entry of `block` from the best child along later axes into the point's worth.
    /// It recurses once for each axis, of which a `u64` has room for 64.
    fn slabs(&mut self, lines: &mut [Line<S>], block: &mut [S], reached: bool) -> Result<()> {
        let (line, inner) = match lines {
            [] => {
                block[0] = self.stuck.parent();
                self.census.add(block[0].value(), 1);
                return Ok(());
            }
            [line] => return self.row(line, block, reached),
            [inner @ .., line] => (line, inner),
        };
        let stride = line.stride;
        for (_, best) in &mut line.running {
            best.fill(S::UNSET);
        }
        // Points beyond the root's coordinate cannot be reached, and are left unset.
        block[line.reached.len() * stride..].fill(S::UNSET);
        for at in 0..line.reached.len() {
            let (earlier, later) = block.split_at_mut(at * stride);
            let slab = &mut later[..stride];
            let back = |step: usize| &earlier[(at - step) * stride..][..stride];
            for (least, best) in line.running.iter_mut().filter(|(least, _)| *least <= at) {
                raise(best, back(*least));
                raise(slab, best);
                self.spend(stride)?;
            }
            for step in line.bounded.iter().flat_map(|&(least, most)| least..most.min(at) + 1) {
                raise(slab, back(step));
                self.spend(stride)?;
            }
            self.slabs(inner, slab, reached && line.reached[at])?;
        }
        Ok(())
    }

    /// The same along the first axis, where a slab is one point.
    fn row(&mut self, line: &mut Line<S>, row: &mut [S], reached: bool) -> Result<()> {
        let mut census = Census::default();
        for (_, best) in &mut line.running {
            best[0] = S::UNSET;
        }
        row[line.reached.len()..].fill(S::UNSET);
        for (at, &counts) in line.reached.iter().enumerate() {
            let (mut best, mut work) = (row[at], 1);
            for (least, running) in line.running.iter_mut().filter(|(least, _)| *least <= at) {
                running[0] = running[0].max(row[at - *least]);
                best = best.max(running[0]);
            }
            for &(least, most) in line.bounded.iter().filter(|(least, _)| *least <= at) {
                let children = &row[at.saturating_sub(most)..=at - least];
                best = children.iter().copied().fold(best, S::max);
                work += children.len();
            }
            row[at] = if best == S::UNSET { self.stuck } else { best }.parent();
            census.add(row[at].value(), u64::from(reached & counts));
            self.done += 1;
            self.spend(work)?;
        }
        self.census = [self.census, census].into_iter().sum();
        Ok(())
    }

    #[inline]
    fn spend(&mut self, work: usize) -> Result<()> {
        if !self.countdown.is_due_after(work) {
            return Ok(());
        }
        let (done, total) = (self.done, Some(self.points));
        self.watcher.report(Progress::Count { unit: Unit::Positions, done, total });
        self.watcher.check()
    }
}

#[inline]
fn raise<S: Worth>(best: &mut [S], others: &[S]) {
    for (best, &other) in best.iter_mut().zip(others) {
        *best = other.max(*best);
    }
}
