//! Tests under a cap on memory, which needs a process of its own.

/// Gives false in that process. In any other it runs the current test there, and asserts that it passes.
pub fn ran_under_a_cap() -> bool {
    if std::env::var_os("CAPPED").is_some() {
        return false;
    }
    let status = std::process::Command::new("sh")
        .args(["-c", r#"ulimit -v 4000000 && exec "$0" --exact "$1" --nocapture"#])
        .arg(std::env::current_exe().unwrap())
        .arg(std::thread::current().name().unwrap())
        .env("CAPPED", "1")
        .status();
    assert!(status.unwrap().success());
    true
}
