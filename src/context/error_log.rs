//! What becomes of refused calls.

use crate::vocabulary::{Misuse, warn};
use rustc_hash::FxHashSet;

#[derive(Default)]
pub(super) struct ErrorLog {
    /// The first since the caller last asked.
    pub first: Option<Misuse>,
    /// The first since a binding last asked, if one tells of them in its own words.
    pub news: Option<Option<Misuse>>,
    logged: FxHashSet<Misuse>,
}

impl ErrorLog {
    pub fn add(&mut self, misuse: Misuse) {
        match &mut self.news {
            Some(news) => _ = news.get_or_insert(misuse),
            None if self.logged.insert(misuse) => warn(&misuse, cfg!(debug_assertions)),
            None => {}
        }
        self.first.get_or_insert(misuse);
    }
}
