//! Many short lists in one array, as a graph keeps its edges.

#[derive(Clone, Debug)]
pub(super) struct Lists<T> {
    /// Where each list begins, and then where the last one ends.
    starts: Vec<u32>,
    /// Those past the last list are the one that is being written.
    pub(super) items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }
}

impl<T: Copy> Lists<T> {
    /// `count` lists, from items that each come with the number of theirs. A counting sort.
    pub(super) fn grouped(count: usize, items: impl Iterator<Item = (u32, T)> + Clone) -> Self
    where
        T: Default,
    {
        let mut starts = vec![0; count + 1];
        items.clone().for_each(|(list, _)| starts[list as usize] += 1);
        (0..count).for_each(|list| starts[list + 1] += starts[list]);
        let mut sorted = vec![T::default(); starts[count] as usize];
        items.for_each(|(list, item)| {
            starts[list as usize] -= 1;
            sorted[starts[list as usize] as usize] = item;
        });
        Self { starts, items: sorted }
    }

    /// The lists of all `parts`, in order.
    pub(super) fn joined<'a>(parts: impl Iterator<Item = &'a Self> + Clone) -> Self
    where
        T: 'a,
    {
        let mut all = Self::default();
        all.items.reserve_exact(parts.clone().map(|part| part.items.len()).sum());
        for part in parts {
            all.starts.extend(part.starts[1..].iter().map(|end| all.items.len() as u32 + end));
            all.items.extend_from_slice(&part.items);
        }
        all
    }

    /// Ends the list that is being written.
    pub(super) fn close(&mut self) {
        self.starts.push(self.items.len() as u32);
    }

    pub(super) fn clear(&mut self) {
        self.starts.truncate(1);
        self.items.clear();
    }

    #[inline(always)]
    pub(super) fn get(&self, list: usize) -> &[T] {
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[T]> + Clone {
        self.starts.windows(2).map(|ends| &self.items[ends[0] as usize..ends[1] as usize])
    }
}
