//! The load generator: many rooms of scripted players on one thread.

mod plan;
mod report;
mod run;
mod script;

pub use plan::Plan;
pub use report::Report;
pub use run::LoadProgress;
pub use run::run;
