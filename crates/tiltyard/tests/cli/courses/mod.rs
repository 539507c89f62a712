//! Bots written for the original courses, handed in as students hand them in.

mod critters;
mod ece141;
mod folders;
mod greenfoot;
mod pokemon;
mod torch;
