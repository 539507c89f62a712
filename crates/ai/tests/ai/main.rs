//! The parts that stock bots share.

mod behaviour;
mod figures;
mod matrix;
mod paths;
mod planning;
mod roshambo;
mod travel;
