//! Finds out what is wrong with an answer, or with the program that wrote it.
//!
//! ```text
//! cases ──► program ──► comparison ──► faults ──► shrink, experiments ──► findings ──► report
//!                       (the layout)   evidence ──► model (the logic) ──┘
//! ```

pub mod cases;
mod cause;
mod children;
mod comparison;
mod evidence;
mod experiments;
mod explain;
mod fault;
mod finding;
mod investigation;
mod leftovers;
mod line_kind;
mod model;
mod modelling;
mod piece;
mod pipes;
mod program;
mod report;
mod runner;
mod scope;
mod shrink;
pub mod spelling;
mod table;
#[cfg(test)]
mod tests;
mod transcript;
mod trial;

pub use self::comparison::Comparison;
pub use self::explain::explain_answer;
pub use self::finding::Finding;
pub use self::investigation::Investigation;
pub use self::model::Model;
pub use self::piece::Pieces;
pub use self::program::Program;
pub use self::report::Report;
