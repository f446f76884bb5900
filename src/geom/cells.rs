//! A raster as a grid of cells: one node in the middle of each, and a rim of nodes beyond them.

use super::{Field, Raster, Rect};

/// The number of the patch that no cell is in.
const NO_PATCH: u32 = u32::MAX;

impl<T> Raster<T> {
    /// The columns and rows within the rim.
    pub fn cell_counts(&self) -> [usize; 2] {
        [self.columns() - 2, self.rows() - 2]
    }

    pub fn cell_area(&self) -> Rect {
        let [width, height] = self.cell_counts();
        Rect::new(0.0, 0.0, width as f64, height as f64)
    }

    /// The nodes within the rim, row by row.
    pub fn inner(&self) -> impl Iterator<Item = usize> + Clone + use<T> {
        let columns = self.columns();
        (1..self.rows() - 1).flat_map(move |row| row * columns + 1..(row + 1) * columns - 1)
    }

    /// The neighbours of a node within the rim: first by its sides, then by its corners.
    pub fn neighbours(&self, node: usize) -> [usize; 8] {
        let (above, below) = (node - self.columns(), node + self.columns());
        [node - 1, node + 1, above, below, above - 1, above + 1, below - 1, below + 1]
    }

    /// The neighbours by its sides of a node within the rim, that are within it too.
    pub fn beside(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        self.neighbours(node).into_iter().take(4).filter(|&next| !self.is_rim(next))
    }

    /// Each pair of cells that share a side, with the left or upper one first.
    pub fn sides(&self) -> impl Iterator<Item = [usize; 2]> {
        let pairs = self.inner().flat_map(|node| [[node, node + 1], [node, node + self.columns()]]);
        pairs.filter(|&[_, next]| !self.is_rim(next))
    }

    pub fn node_of(&self, [column, row]: [usize; 2]) -> usize {
        (row + 1) * self.columns() + column + 1
    }

    /// The column and row of a node within the rim.
    pub fn cell_of(&self, node: usize) -> [usize; 2] {
        [node % self.columns() - 1, node / self.columns() - 1]
    }

    /// Each row as text.
    pub fn written(&self, code: impl Fn(usize) -> char) -> Vec<String> {
        let codes: Vec<char> = self.inner().map(code).collect();
        codes.chunks(self.cell_counts()[0]).map(String::from_iter).collect()
    }

    /// Numbers the patches of cells that are joined by their sides and of one `class`, and gives the
    /// nodes of each. Cells with no class are in none.
    pub fn patches<C: PartialEq>(
        &self,
        class: impl Fn(usize) -> Option<C>,
    ) -> (Raster<u32>, Vec<Vec<u32>>) {
        let (mut numbers, mut patches) = (self.map(|_, _| NO_PATCH), Vec::new());
        for first in self.inner() {
            let own = if numbers[first] == NO_PATCH { class(first) } else { None };
            if own.is_none() {
                continue;
            }
            let (mut nodes, mut done) = (vec![first as u32], 0);
            numbers[first] = patches.len() as u32;
            while let Some(&node) = nodes.get(done) {
                for &next in &self.neighbours(node as usize)[..4] {
                    if numbers[next] == NO_PATCH && !self.is_rim(next) && class(next) == own {
                        numbers[next] = patches.len() as u32;
                        nodes.push(next as u32);
                    }
                }
                done += 1;
            }
            patches.push(nodes);
        }
        (numbers, patches)
    }
}

impl<T: PartialEq> Raster<T> {
    /// How far each cell lies from the grid's edge, or from a cell that touches another value.
    pub fn depths(&self) -> Field {
        let is_edge = |node: usize| {
            self.is_rim(node)
                || self.neighbours(node)[..4].iter().any(|&next| self[next] != self[node])
        };
        Field::distance_from(&self.map(|node, _| is_edge(node)))
    }
}
