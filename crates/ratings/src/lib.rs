//! Bradley-Terry ratings with honest intervals.
