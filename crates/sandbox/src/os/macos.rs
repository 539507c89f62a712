//! Measuring processes and the host on macOS.

use std::ffi::{CStr, c_int};
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;
use std::{mem, ptr};

use rustix::process::Pid;

/// The variables that a process needs from the referee's environment: they choose Apple's tools.
pub const INHERITED: [&str; 2] = ["DEVELOPER_DIR", "SDKROOT"];

/// The CPU time of all its threads, past and present.
pub fn process_cpu(pid: Pid) -> Option<Duration> {
    let (usage, [nanos, per_ticks]) = (usage(pid)?, *TIMEBASE);
    Some(Duration::from_nanos((usage.ri_user_time + usage.ri_system_time) * nanos / per_ticks))
}

/// The most memory that it has held, as Activity Monitor counts it: what is compressed too.
pub fn peak_memory(pid: Pid) -> Option<u64> {
    usage(pid).map(|usage| usage.ri_lifetime_max_phys_footprint.max(usage.ri_phys_footprint))
}

/// The bytes of memory that new processes can have. The system keeps little free, and reports what
/// it could make free as a percentage.
pub fn available_memory() -> Option<u64> {
    Some(sysctl(c"hw.memsize")? / 100 * sysctl(c"kern.memorystatus_level")?).filter(|&bytes| bytes > 0)
}

/// Whether the drive that holds a folder forbids running programs from it.
pub fn forbids_programs(folder: &Path) -> bool {
    rustix::fs::statfs(folder).is_ok_and(|disk| disk.f_flags & libc::MNT_NOEXEC as u32 != 0)
}

/// Times are in ticks of the kernel's clock: so many nanoseconds for so many ticks.
static TIMEBASE: LazyLock<[u64; 2]> = LazyLock::new(|| {
    unsafe extern "C" {
        fn mach_timebase_info(fraction: *mut [u32; 2]) -> c_int;
    }
    // Rosetta reports an Intel processor's clock, while the kernel counts in Apple's 24 MHz.
    if sysctl(c"sysctl.proc_translated") == Some(1) {
        return [125, 3];
    }
    let mut fraction = [1, 1];
    // SAFETY: the call fills in two 32-bit numbers.
    unsafe { mach_timebase_info(&mut fraction) };
    fraction.map(u64::from)
});

fn usage(pid: Pid) -> Option<libc::rusage_info_v4> {
    // SAFETY: the structure is all numbers, and is the one that this version asks the call to fill in.
    unsafe {
        let mut usage: libc::rusage_info_v4 = mem::zeroed();
        let status = libc::proc_pid_rusage(pid.as_raw_pid(), libc::RUSAGE_INFO_V4, (&raw mut usage).cast());
        (status == 0).then_some(usage)
    }
}

/// A setting of 32 or 64 bits; every Mac is little-endian.
fn sysctl(name: &CStr) -> Option<u64> {
    let (mut value, mut size) = (0u64, size_of::<u64>());
    // SAFETY: the call writes at most `size` bytes.
    let status =
        unsafe { libc::sysctlbyname(name.as_ptr(), (&raw mut value).cast(), &mut size, ptr::null_mut(), 0) };
    (status == 0).then_some(value)
}
