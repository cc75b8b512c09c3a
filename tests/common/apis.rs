//! The back ends that the tests draw on.

use fixedgl::{Api, Offscreen, Profile};
use std::io::Write;
use std::sync::LazyLock;

/// Both back ends, or core alone on a driver that was built without GLES, as conda-forge's Mesa is.
///
/// That is announced on stderr, and is a failure if `FIXEDGL_REQUIRE_GLES` is set.
pub fn apis() -> impl Iterator<Item = Api> + Clone {
    static HAS_GLES: LazyLock<bool> = LazyLock::new(|| {
        let Err(error) = Offscreen::new(1, 1, Profile::Gles) else { return true };
        assert!(std::env::var_os("FIXEDGL_REQUIRE_GLES").is_none(), "{error}");
        // The test harness would capture `eprintln!`.
        writeln!(std::io::stderr(), "warning: GLES is NOT being tested: {error}").ok();
        false
    });
    std::iter::once(Api::Core).chain(HAS_GLES.then_some(Api::Gles))
}
