//! Strings that are handed to C. Programs keep them past their context, so they are never freed.

use fixedgl::lock;
use std::ffi::{CStr, CString};
use std::sync::Mutex;

/// A lasting copy of `text`. Equal texts share one, and a process meets only a handful.
pub fn lasting(text: &str) -> &'static CStr {
    static KEPT: Mutex<Vec<&CStr>> = Mutex::new(Vec::new());
    let mut kept = lock(&KEPT);
    kept.iter().copied().find(|known| known.to_bytes() == text.as_bytes()).unwrap_or_else(|| {
        let copy = Box::leak(CString::new(text).unwrap_or_default().into_boxed_c_str());
        kept.push(copy);
        copy
    })
}
