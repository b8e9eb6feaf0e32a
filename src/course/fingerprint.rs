//! Short names for the contents of files.

use sha2::{Digest, Sha256};

/// The same parts give the same name in every release, since the file of marks stores some.
///
/// It starts with a letter, so that no spreadsheet takes it for a number.
pub fn fingerprint(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update((part.as_ref().len() as u64).to_le_bytes());
        hash.update(part);
    }
    hash.finalize()[..12].iter().fold("x".into(), |name, byte| name + &format!("{byte:02x}"))
}

#[test]
fn it_is_pinned() {
    assert_eq!(fingerprint(["a.py", "print()"]), "xc8ae99e4822d6b8eda581f98");
}
