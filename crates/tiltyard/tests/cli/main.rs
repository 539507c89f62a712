//! The real program, with real compilers and the real sandbox, used as a user would.

mod bad_input;
mod builds;
mod clock;
mod coach;
mod completions;
mod courses;
mod crowds;
mod drawings;
mod examples;
mod forfeits;
mod forks;
mod formats;
mod grading;
mod kits;
mod menu;
mod pages;
mod portable;
mod replays;
mod report;
mod resume;
mod roles;
mod sandbox;
mod torch;
mod tournament;
mod workbench;
mod yard;
