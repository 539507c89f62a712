//! Windows. Files take their permissions from their folder, so modes are ignored.

mod job;

use std::fs::{self, File};
use std::os::windows::ffi::OsStrExt;
use std::os::windows::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{io, ptr};

use windows_sys::Win32::Foundation::FILETIME;
use windows_sys::Win32::Storage::FileSystem::GetDiskFreeSpaceExW;
use windows_sys::Win32::System::SystemInformation::{GlobalMemoryStatusEx, MEMORYSTATUSEX};
use windows_sys::Win32::System::Threading::{GetCurrentThread, GetThreadTimes};

pub use self::job::{Family, prepare_referee, spawn_apart};

/// The variables that name a process's scratch folder.
pub const HOMES: [&str; 5] = ["HOME", "TMPDIR", "TEMP", "TMP", "USERPROFILE"];
/// The variables that a process needs from the referee's environment. Without the first, Python
/// cannot even seed its generator.
pub const INHERITED: [&str; 7] = [
    "SystemRoot",
    "SystemDrive",
    "windir",
    "ComSpec",
    "PATHEXT",
    "NUMBER_OF_PROCESSORS",
    "PROCESSOR_ARCHITECTURE",
];

/// The folder that holds every scratch folder. What a killed referee leaves is removed by the next.
pub struct Janitor {
    /// A file that cannot be removed while this is open. It closes before the folder goes.
    _in_use: File,
    root: tempfile::TempDir,
}

impl Janitor {
    pub fn hire() -> io::Result<Self> {
        const IN_USE: &str = "tiltyard-is-using-this";
        let others = fs::read_dir(std::env::temp_dir()).into_iter().flatten().flatten();
        let others =
            others.filter(|other| other.file_name().to_string_lossy().starts_with(super::ROOT_PREFIX));
        let folders: Vec<PathBuf> = others.map(|other| other.path()).collect();
        for abandoned in folders.iter().filter(|folder| fs::remove_file(folder.join(IN_USE)).is_ok()) {
            let _ = fs::remove_dir_all(abandoned);
        }
        let hold = |root: tempfile::TempDir| {
            let in_use =
                File::options().write(true).create_new(true).share_mode(0).open(root.path().join(IN_USE));
            in_use.map(|_in_use| Self { _in_use, root })
        };
        tempfile::Builder::new()
            .prefix(super::ROOT_PREFIX)
            .tempdir()
            .and_then(hold)
            .map_err(super::no_temporary_folder)
    }

    pub fn root(&self) -> &Path {
        self.root.path()
    }
}

/// The CPU time that the calling thread has used.
pub fn thread_cpu() -> Duration {
    let [mut created, mut ended, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: the call fills in the four times, or leaves them alone.
    unsafe { GetThreadTimes(GetCurrentThread(), &mut created, &mut ended, &mut kernel, &mut user) };
    let units = |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    Duration::from_nanos((units(kernel) + units(user)) * 100)
}

/// The bytes of memory that new processes can have.
pub fn available_memory() -> Option<u64> {
    let mut status = MEMORYSTATUSEX { dwLength: size_of::<MEMORYSTATUSEX>() as u32, ..Default::default() };
    // SAFETY: the structure says how long it is.
    (unsafe { GlobalMemoryStatusEx(&mut status) } != 0).then_some(status.ullAvailPhys)
}

/// Whether the drive that holds a folder forbids running programs from it.
pub fn forbids_programs(_: &Path) -> bool {
    false
}

/// Makes a folder and its parents, with these permissions where the system has such.
pub fn create_folder(path: &Path, _mode: u32) -> io::Result<()> {
    fs::create_dir_all(path)
}

/// Opens a file to write, leaving what is in it. A new one gets these permissions where the system has such.
pub fn create_file(path: &Path, _mode: u32) -> io::Result<File> {
    File::options().write(true).create(true).truncate(false).open(path)
}

/// Sets permissions, where the system has such.
pub fn set_mode(_: &Path, _mode: u32) -> io::Result<()> {
    Ok(())
}

/// Makes a file or folder, named by its whole path, appear at another place too. It is a copy: a
/// symbolic link takes a privilege, and through a hard one a bot's writing would reach the cache.
pub fn link(original: &Path, place: &Path) -> io::Result<()> {
    if !original.is_dir() {
        return fs::copy(original, place).map(drop);
    }
    fs::create_dir(place)?;
    fs::read_dir(original)?.try_for_each(|entry| {
        let name = entry?.file_name();
        link(&original.join(&name), &place.join(&name))
    })
}

pub fn size_on_disk(file: &fs::Metadata) -> u64 {
    file.len()
}

pub fn is_disk_full(folder: &Path) -> bool {
    let (name, mut free) = (Vec::from_iter(folder.as_os_str().encode_wide().chain([0])), 0);
    // SAFETY: the name ends in a zero, and the two other results may be declined.
    let known =
        unsafe { GetDiskFreeSpaceExW(name.as_ptr(), &mut free, ptr::null_mut(), ptr::null_mut()) } != 0;
    known && free < 1 << 20
}

/// Tries once more to remove a folder. What a virus scanner still holds goes with the janitor's.
pub fn remove_by_force(folder: &Path) {
    let _ = fs::remove_dir_all(folder);
}
