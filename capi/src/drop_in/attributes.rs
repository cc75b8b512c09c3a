//! The attribute lists of GLX and EGL.

use crate::pointers::In;

/// The integers from `list` on. Only as many may be taken as the list holds.
pub fn integers(list: In<i32>) -> impl Iterator<Item = i32> {
    (0..).map_while(move |index| list.skip(index).array().ok()).map(|[integer]| integer)
}

/// Names with their values, in a list that ends with the name `END`.
#[derive(Clone, Default)]
pub struct Attributes<const END: i32>(Vec<[i32; 2]>);

impl<const END: i32> Attributes<END> {
    /// Null is an empty list.
    pub fn read(list: In<i32>) -> Self {
        let mut integers = integers(list);
        let pair = || Some([integers.next().filter(|&name| name != END)?, integers.next()?]);
        Self(std::iter::from_fn(pair).collect())
    }

    pub fn get(&self, name: i32) -> Option<i32> {
        self.0.iter().rfind(|pair| pair[0] == name).map(|pair| pair[1])
    }

    pub fn without(mut self, is_dropped: impl Fn(i32) -> bool) -> Self {
        self.0.retain(|&[name, _]| !is_dropped(name));
        self
    }

    /// A copy in which `pairs` replace any of the same names.
    pub fn with(&self, pairs: &[[i32; 2]]) -> Self {
        let mut copy = self.clone().without(|name| pairs.iter().any(|pair| pair[0] == name));
        copy.0.extend(pairs);
        copy
    }

    /// Calls `function` with the list as C has it.
    pub fn pass<T>(&self, function: impl FnOnce(In<i32>) -> T) -> T {
        function(In::to(&[self.0.as_flattened(), &[END]].concat()))
    }
}
