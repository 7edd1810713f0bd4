//! Something that a panel has worked out, kept for as long as what it came from stays the same.

pub struct Memo<K, T>(Option<(K, T)>);

impl<K, T> Default for Memo<K, T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, T> Memo<K, T> {
    pub fn get(&mut self, key: K, work_out: impl FnOnce() -> T) -> &T {
        self.0.take_if(|(known, _)| *known != key);
        &self.0.get_or_insert_with(|| (key, work_out())).1
    }
}
