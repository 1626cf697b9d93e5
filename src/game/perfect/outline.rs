//! How much edge a body has, and for how long. Edge that lasts is what later routes must go round.

/// The places beside one. An index past the last place stands for a wall.
pub type Beside = [u32; 4];

/// The sum, over the steps in which the tail would melt away, of the sides between body and free places.
///
/// That equals the sum, over neighbouring places, of the difference in how long each stays body.
#[derive(Debug, Clone, Default)]
pub struct Outline {
    stamps: Vec<u32>,
    /// The sum for the present body, by how many of its cells are already gone.
    remaining: Vec<i64>,
    overwritten: Vec<(u32, u32)>,
}

impl Outline {
    /// A place's stamp is its latest place in the body from the tail, from 1 to `length`, or 0.
    pub fn measure(&mut self, places: &[Beside], stamps: &[u32], length: usize) {
        self.stamps.clear();
        self.stamps.extend(&stamps[..places.len()]);
        self.remaining.clear();
        self.remaining.resize(length + 1, 0);
        for (beside, &stamp) in places.iter().zip(stamps).filter(|(_, stamp)| **stamp > 0) {
            for &older in beside.iter().filter_map(|&other| self.stamps.get(other as usize)) {
                self.remaining[stamp as usize] += 1;
                self.remaining[older.min(stamp) as usize] -= 1;
            }
        }
        let (mut sides, mut sum) = (0, 0);
        for entry in self.remaining.iter_mut().rev() {
            sides += std::mem::replace(entry, sum);
            sum += sides;
        }
    }

    /// The mean number of sides, once the head has gone through the places of `route` and eaten at the last.
    pub fn after(&mut self, places: &[Beside], route: impl ExactSizeIterator<Item = u32>) -> f64 {
        let (length, gone) = (self.remaining.len() as u32 - 1, route.len() as u32 - 1);
        let mut sum = self.remaining[gone.min(length) as usize];
        for (stamp, place) in (length + 1..).zip(route) {
            let old = std::mem::replace(&mut self.stamps[place as usize], stamp);
            self.overwritten.push((place, old));
            for other in places[place as usize].iter().filter_map(|&other| self.stamps.get(other as usize)) {
                let difference = |stamp: u32| i64::from(stamp.max(gone).abs_diff(gone.max(*other)));
                sum += difference(stamp) - difference(old);
            }
        }
        self.overwritten.drain(..).rev().for_each(|(place, old)| self.stamps[place as usize] = old);
        sum as f64 / f64::from(length)
    }
}

/// From 0 to 1. A body's shape matters least on an empty board and on a full one.
pub fn crowding(length: usize, cells: usize) -> f64 {
    let share = length as f64 / cells as f64;
    4.0 * share * (1.0 - share)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;
    use crate::grid::Grid;

    #[test]
    fn it_agrees_with_counting_the_sides_at_every_step() {
        let (grid, mut random, mut outline) = (Grid::new(6, 5), Random::new(1), Outline::default());
        let index = |cell| if grid.contains(cell) { grid.index(cell) as u32 } else { u32::MAX };
        let places: Vec<Beside> = grid.cells().map(|cell| cell.neighbours().map(index)).collect();
        for _ in 0..200 {
            let (length, steps) = (1 + random.below(20), 1 + random.below(20));
            let path: Vec<u32> = (0..length + steps).map(|_| random.below(30) as u32).collect();
            let mut stamps = [0; 30];
            (1..).zip(&path[..length]).for_each(|(stamp, &place)| stamps[place as usize] = stamp);
            outline.measure(&places, &stamps, length);
            let sides = |body: &[u32]| {
                let inside = (0..30).filter(|place| body.contains(place));
                inside
                    .flat_map(|place| places[place as usize])
                    .filter(|other| *other < 30 && !body.contains(other))
                    .count()
            };
            let counted: usize = (steps - 1..path.len()).map(|gone| sides(&path[gone..])).sum();
            for _ in 0..2 {
                assert_eq!(outline.after(&places, path[length..].iter().copied()), counted as f64 / length as f64);
            }
        }
    }
}
