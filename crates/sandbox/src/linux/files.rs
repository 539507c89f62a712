//! What a confined process may open: Landlock.

use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use landlock::{
    ABI, Access, AccessFs, AccessNet, BitFlags, PathBeneath, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope,
    make_bitflags,
};
use rustix::fs::{FileType, Mode, OFlags};
use rustix::io::Errno;

use crate::{Launch, Profile, Unavailable};

/// The newest Landlock whose rights are used. An older kernel enforces those that it knows, and
/// seccomp closes what it lacks (truncation, device ioctls, sockets, signals) on every kernel.
const NEWEST: ABI = ABI::V6;

/// What every process may read. Not all of `/usr`, since containers keep work in `/usr/src`.
pub fn system_folders() -> &'static [PathBuf] {
    static FOLDERS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
        let kinds = ["bin", "include", "lib", "lib64", "libexec", "share"];
        let under = |root: &'static str| kinds.map(|kind| Path::new(root).join(kind));
        // Node will not start without OpenSSL's settings, which hold no keys.
        let settings = ["/etc/ld.so.cache", "/etc/localtime", "/etc/ssl/openssl.cnf"];
        let others = settings.into_iter().chain(["/dev/urandom", "/dev/random", "/nix/store"]);
        let all = ["/", "/usr", "/usr/local"].into_iter().flat_map(under).chain(others.map(PathBuf::from));
        let mut real: Vec<PathBuf> = all.filter_map(|path| path.canonicalize().ok()).collect();
        real.sort();
        real.dedup_by(|inner, outer| inner.starts_with(outer));
        real
    });
    &FOLDERS
}

/// The kernel's Landlock version.
pub fn landlock_version() -> Result<u32, Unavailable> {
    const ASK_VERSION: libc::c_uint = 1;
    // SAFETY: with this flag the kernel reads no memory and makes no descriptor.
    let version = unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, ASK_VERSION) };
    u32::try_from(version).map_err(|_| match io::Error::last_os_error().raw_os_error() {
        Some(libc::EOPNOTSUPP) => {
            Unavailable("Landlock is turned off: add it to the kernel's lsm= boot option")
        }
        _ => Unavailable("Landlock is missing: it takes Linux 5.13 or later, and in a container, Docker 23"),
    })
}

/// The rules for one process, ready for `landlock_restrict_self`.
pub fn ruleset(launch: &Launch, scratch: &Path) -> io::Result<OwnedFd> {
    let mut in_scratch = make_bitflags!(AccessFs::{
        ReadFile | ReadDir | WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer
    });
    if launch.profile == Profile::Build {
        in_scratch |= make_bitflags!(AccessFs::{Execute | MakeSym | MakeFifo});
    }
    let null = (Path::new("/dev/null"), make_bitflags!(AccessFs::{ReadFile | WriteFile | Truncate}));
    let readable = system_folders().iter().chain(&launch.readable);
    let grants = readable.map(|path| (path.as_path(), AccessFs::from_read(NEWEST)));

    let mut rules = Ruleset::default()
        .handle_access(AccessFs::from_all(NEWEST))
        .and_then(|rules| rules.handle_access(AccessNet::from_all(NEWEST)))
        .and_then(|rules| rules.scope(Scope::from_all(NEWEST)))
        .and_then(Ruleset::create)
        .map_err(io::Error::other)?;
    for (path, access) in grants.chain([null, (scratch, in_scratch)]) {
        if let Some(rule) = beneath(path, access)? {
            rules = rules.add_rule(rule).map_err(io::Error::other)?;
        }
    }
    Option::from(rules).ok_or_else(|| io::Error::other("Landlock is no longer available"))
}

/// The crate's own helper skips a path on any error, which would turn a host that is short of
/// descriptors into a bot that crashes.
fn beneath(path: &Path, mut access: BitFlags<AccessFs>) -> io::Result<Option<PathBeneath<OwnedFd>>> {
    let file = match rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()) {
        Err(Errno::NOENT | Errno::NOTDIR | Errno::ACCESS) => return Ok(None),
        opened => opened?,
    };
    if !FileType::from_raw_mode(rustix::fs::fstat(&file)?.st_mode).is_dir() {
        access &= AccessFs::from_file(NEWEST);
    }
    Ok(Some(PathBeneath::new(file, access)))
}
