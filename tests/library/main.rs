//! The library as its users see it. It is one binary, since each costs a link.

mod dense;
mod fields;
#[cfg(feature = "internal")]
mod judge;
mod playing;
#[cfg(feature = "serde")]
mod stored;
