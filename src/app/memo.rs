//! Something that a panel has worked out, kept for as long as what it came from stays the same.

pub struct Memo<K, T> {
    key_and_value: Option<(K, T)>,
}

impl<K, T> Default for Memo<K, T> {
    fn default() -> Self {
        Self {
            key_and_value: None,
        }
    }
}

impl<K: PartialEq, T> Memo<K, T> {
    /// Calls `work_out` only if the key is not the one of the last call.
    pub fn get(&mut self, key: K, work_out: impl FnOnce() -> T) -> &T {
        if let Some((last_key, _)) = &self.key_and_value
            && *last_key != key
        {
            self.key_and_value = None;
        }
        let (_, value) = self.key_and_value.get_or_insert_with(|| (key, work_out()));
        value
    }
}
