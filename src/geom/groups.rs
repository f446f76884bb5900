//! Which numbered things have been joined to each other (union-find).

#[derive(Default)]
pub struct Groups {
    parents: Vec<usize>,
}

impl Groups {
    /// Joins the groups of two things, and says whether they were apart.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        self.parents.extend(self.parents.len()..=a.max(b));
        let [a, b] = [a, b].map(|thing| self.root(thing));
        self.parents[a] = b;
        a != b
    }

    fn root(&mut self, mut thing: usize) -> usize {
        while self.parents[thing] != thing {
            self.parents[thing] = self.parents[self.parents[thing]];
            thing = self.parents[thing];
        }
        thing
    }
}
