//! One module a command: its arguments, and `run`.

pub mod appeal;
pub mod audit;
pub mod autograder;
pub mod check;
pub mod coach;
pub mod compare;
pub mod completions;
pub mod disqualify;
pub mod doctor;
pub mod games;
pub mod grade;
pub mod handout;
pub mod integrity;
pub mod library;
pub mod map;
pub mod new;
pub mod perft;
pub mod play;
pub mod play_match;
pub mod profile;
pub mod replay;
pub mod report;
pub mod standings;
pub mod tournament;
pub mod tune;
pub mod view;
