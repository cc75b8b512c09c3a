//! What becomes of refused calls.

use crate::vocabulary::{Misuse, warn};

#[derive(Default)]
pub(super) struct ErrorLog {
    /// The first since the caller last asked.
    pub first: Option<Misuse>,
    /// The first since a binding last asked, if one tells of them in its own words.
    pub news: Option<Option<Misuse>>,
    /// One for each faulty line of the caller's, and so only a few.
    logged: Vec<Misuse>,
}

impl ErrorLog {
    pub fn add(&mut self, misuse: Misuse) {
        match &mut self.news {
            Some(news) => _ = news.get_or_insert(misuse),
            None if self.logged.contains(&misuse) => {}
            None => {
                self.logged.push(misuse);
                warn(&misuse, cfg!(debug_assertions));
            }
        }
        self.first.get_or_insert(misuse);
    }
}
