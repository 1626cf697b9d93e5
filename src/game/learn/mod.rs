//! Agents that learn, and their training.

pub mod agent_file;
mod flood;
pub mod genetic;
pub mod q;
pub mod q_training;
pub mod survey;
pub mod training;
pub mod utility;
