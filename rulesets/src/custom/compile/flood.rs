//! Builds the terms that say which places can be reached from others.
//!
//! Renumbering the places does not change what a flood means. So it is stored in the least of its
//! mirrorings and turnings, and floods that are images of each other become one term. That is what
//! lets the symmetries of a game with groups be proved.

use super::terms::{Built, FALSE, Flood, Id, TRUE, Term, Terms};

impl Terms {
    /// For each place of a board with these numbers of rows and columns, whether a flood reaches it.
    pub fn flood(&mut self, mut flood: Flood, extent: [usize; 2]) -> Built<Vec<Id>> {
        self.spend(flood.open.len() + flood.steps.len())?;
        let Flood { sources, open, steps } = &mut flood;
        steps.retain(|&(from, to, passes)| ![open[from], open[to], passes].contains(&FALSE));
        for (source, &open) in sources.iter_mut().zip(&*open) {
            *source = if open == FALSE { FALSE } else { *source };
        }
        if sources.iter().all(|&source| source == FALSE) {
            return Ok(flood.sources);
        }
        let numberings = numberings(extent);
        let images: Vec<Flood> = numberings.iter().map(|to| renumbered(&flood, to)).collect();
        let least = images.iter().min().expect("doing nothing is a numbering");
        let fitting: Vec<_> = (0..images.len()).filter(|&at| images[at] == *least).collect();
        let id = self.intern(Term::Flood(least.clone().into()), [0, 1])?;
        let reached = |place: usize| {
            if flood.sources[place] == TRUE || flood.open[place] == FALSE {
                return Ok(flood.open[place]);
            }
            let image = fitting.iter().map(|&at| numberings[at][place]).min().unwrap_or(place);
            self.intern(Term::Reached(id, image), [0, 1])
        };
        (0..flood.open.len()).map(reached).collect()
    }
}

/// For each mirroring and turning of a grid, where it takes each place.
fn numberings([rows, columns]: [usize; 2]) -> Vec<Vec<usize>> {
    let count = if rows == columns { 8 } else { 4 };
    let image = |motion: usize, place: usize| {
        let (row, column) = (place / columns, place % columns);
        let row = if motion & 1 == 0 { row } else { rows - 1 - row };
        let column = if motion & 2 == 0 { column } else { columns - 1 - column };
        if motion & 4 == 0 { row * columns + column } else { column * columns + row }
    };
    (0..count).map(|motion| (0..rows * columns).map(|at| image(motion, at)).collect()).collect()
}

fn renumbered(flood: &Flood, numbers: &[usize]) -> Flood {
    let mut image = flood.clone();
    for (place, &number) in numbers.iter().enumerate() {
        image.sources[number] = flood.sources[place];
        image.open[number] = flood.open[place];
    }
    for (from, to, _) in &mut image.steps {
        (*from, *to) = (numbers[*from], numbers[*to]);
    }
    image.steps.sort_unstable();
    image
}
