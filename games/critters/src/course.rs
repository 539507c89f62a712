//! The course's API.

pub const COURSE: Option<tiltyard_core::Course> = None;
