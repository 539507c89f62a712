//! What counts as part of a submission, the same where it is unpacked and where it is built.

/// The most that its files may hold.
pub const MOST_MB: u64 = 128;
/// The most files that it may have.
pub const MOST_FILES: usize = 5000;
/// The most folders within folders.
pub const MOST_DEPTH: usize = 32;

/// Whether a file or folder of this name is one that operating systems and tools leave about.
pub fn is_litter(name: &str) -> bool {
    let known = ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "Icon\r"];
    name.starts_with('.') || name.ends_with('~') || known.contains(&name)
}
