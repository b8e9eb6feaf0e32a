//! The manual shows what the command really does. `TRYCMD=overwrite cargo test` updates it.

use super::*;

#[test]
fn transcripts() {
    trycmd::TestCases::new()
        .register_bin("cat", Path::new("/bin/cat"))
        .register_bin("./faulty", &**FAULTY)
        .register_bin("minehint", Path::new(MINEHINT))
        .env("NO_COLOR", "1")
        .case("README.md")
        .case("docs/*.md");
}
