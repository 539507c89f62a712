//! The parts that stock bots share.

mod behaviour;
mod figures;
mod paths;
mod roshambo;
