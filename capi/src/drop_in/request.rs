//! Who serves a request for a desktop context. GLX and EGL share the rule, and its bits.

use crate::constants::VERSION;
use crate::log;

pub const CORE_PROFILE: i32 = 1;
const COMPATIBILITY_PROFILE: i32 = 2;

pub const DEBUG_FLAG: i32 = 1;
pub const FORWARD_COMPATIBLE_FLAG: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Server {
    /// The layer, on a core or ES context of the driver's.
    Layer,
    /// The program wants no fixed function, or asks for nonsense, which the driver knows to refuse.
    Driver,
    /// It wants fixed function in a later version than ours.
    Nobody,
}

pub fn server(major: Option<i32>, minor: Option<i32>, profile: Option<i32>, flags: i32) -> Server {
    let version = [major.unwrap_or(1), minor.unwrap_or(0)];
    let exists = matches!(version, [1, 0..=5] | [2, 0..=1] | [3, 0..=3] | [4, 0..=6]);
    let is_desktop = matches!(profile, None | Some(CORE_PROFILE | COMPATIBILITY_PROFILE));
    if !exists || !is_desktop || flags & FORWARD_COMPATIBLE_FLAG != 0 {
        return Server::Driver;
    }
    let is_legacy = match profile {
        Some(COMPATIBILITY_PROFILE) => true,
        Some(_) => version < [3, 0],
        None => version < [3, 1],
    };
    if !is_legacy {
        Server::Driver
    } else if version <= VERSION.map(|part| part as i32) {
        Server::Layer
    } else {
        let ([major, minor], [our_major, our_minor]) = (version, VERSION);
        log::note(format_args!(
            "refused a legacy context of OpenGL {major}.{minor}: this is {our_major}.{our_minor}"
        ));
        Server::Nobody
    }
}

/// Tells why a request that the driver would have granted is refused.
pub fn complain_of_old_driver() {
    log::complain("the driver is too old: OpenGL 3.3 or OpenGL ES 3.0 is needed");
}

#[cfg(test)]
mod tests {
    use super::{Server::*, *};

    #[test]
    fn only_legacy_requests_are_ours() {
        let ask = |major, minor, profile, flags| server(Some(major), Some(minor), profile, flags);
        let [core, compatibility, es] = [1, 2, 4].map(Some);
        assert_eq!(server(None, None, None, 0), Layer);
        assert_eq!([ask(1, 5, core, DEBUG_FLAG), ask(1, 1, compatibility, 0)], [Layer; 2]);
        assert_eq!([ask(3, 3, None, 0), ask(3, 1, None, 0), ask(3, 0, core, 0)], [Driver; 3]);
        assert_eq!([ask(2, 0, es, 0), ask(1, 6, None, 0), ask(3, 0, None, 2)], [Driver; 3]);
        assert_eq!([ask(3, 0, None, 0), ask(3, 3, compatibility, 0)], [Nobody; 2]);
    }
}
