//! What a confined process may ask of the kernel: the seccomp allow-list.
//!
//! Absent on purpose: sockets; `chmod`, `chown`, `utime` and extended attributes, which Landlock
//! does not govern; `truncate` and `fallocate`; `ptrace` and its kin; file locks, keyrings, System V
//! and `memfd` memory, `inotify` and `io_uring`, which join processes; `setsid`, priorities and
//! affinity; and every way for a bot to have itself sent SIGKILL, which would void a lost match
//! (`timer_create`, `F_SETSIG`, `setrlimit`).

use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::sync::OnceLock;

use libc::*;

use super::bpf::Verdict::{Allow, Ask, Fail, Ignore};
use super::bpf::{Filter, OWN_PID, Rules, arg};
use crate::{Profile, Unavailable};

#[rustfmt::skip]
const HARMLESS: &[c_long] = &[
    // Descriptors that it has, and paths that Landlock judges.
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev, SYS_lseek,
    SYS_close, SYS_dup, SYS_dup3, SYS_pipe2, SYS_ftruncate, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs,
    SYS_fstatfs, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_readlinkat, SYS_faccessat,
    SYS_faccessat2, SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_umask, SYS_execve,
    SYS_recvfrom, SYS_recvmsg, SYS_sendto, SYS_shutdown, SYS_getsockname, SYS_getsockopt,
    // Its own memory, threads and signals.
    SYS_brk, SYS_munmap, SYS_mprotect, SYS_mremap, SYS_msync, SYS_membarrier, SYS_futex, SYS_set_robust_list,
    SYS_set_tid_address, SYS_rseq, SYS_sched_yield, SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn,
    SYS_rt_sigpending, SYS_rt_sigsuspend, SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_restart_syscall, SYS_exit,
    SYS_exit_group, SYS_wait4, SYS_waitid,
    // Time and waiting.
    SYS_nanosleep, SYS_clock_getres, SYS_gettimeofday, SYS_times, SYS_getrusage, SYS_getitimer, SYS_setitimer,
    SYS_timerfd_create, SYS_timerfd_settime, SYS_eventfd2, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait,
    SYS_ppoll, SYS_pselect6,
    // Facts.
    SYS_getpid, SYS_gettid, SYS_getppid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getresuid,
    SYS_getresgid, SYS_getgroups, SYS_capget, SYS_uname, SYS_sysinfo, SYS_getrandom, SYS_getcpu,
    SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler, SYS_sched_get_priority_min,
    SYS_sched_get_priority_max,
];

/// Older forms of those, which Arm never had.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const HARMLESS_X86: &[c_long] = &[
    SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename,
    SYS_renameat, SYS_creat, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_create, SYS_epoll_wait,
    SYS_alarm, SYS_pause, SYS_time, SYS_getpgrp, SYS_getrlimit, SYS_arch_prctl,
];

/// `renameat`, which Arm's C library uses and the `libc` crate does not always name.
#[cfg(target_arch = "aarch64")]
const SYS_RENAMEAT_ARM: c_long = 38;

/// The filter for a profile. With `asks`, the referee is asked before each new thread or process.
pub fn filter(profile: Profile, asks: bool) -> Filter {
    static ASSEMBLED: [OnceLock<Filter>; 4] = [const { OnceLock::new() }; 4];
    let index = 2 * usize::from(profile == Profile::Build) + usize::from(asks);
    ASSEMBLED[index].get_or_init(|| assemble(profile, asks)).clone()
}

fn assemble(profile: Profile, asks: bool) -> Filter {
    let mut rules = Rules::default();
    rules.always(HARMLESS, Allow);
    #[cfg(target_arch = "x86_64")]
    rules.always(HARMLESS_X86, Allow);
    #[cfg(target_arch = "aarch64")]
    rules.always(&[SYS_RENAMEAT_ARM], Allow);
    files(&mut rules, profile);
    memory(&mut rules);
    processes(&mut rules, profile, asks);
    rules.assemble()
}

fn files(rules: &mut Rules, profile: Profile) {
    let mut open = |call, flags| {
        // Before its third version, Landlock lets a file that is opened for reading be truncated.
        rules.when(call, &[arg(flags).bits(O_WRONLY | O_RDWR | O_TRUNC).is(O_TRUNC)], Fail(EACCES));
        rules.when(call, &[arg(flags).bits(O_ACCMODE).is_not(O_WRONLY | O_RDWR)], Allow);
    };
    open(SYS_openat, 2);
    #[cfg(target_arch = "x86_64")]
    open(SYS_open, 1);

    rules.allow_if_among(SYS_fcntl, arg(1), &[F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL]);
    rules.allow_if_among(SYS_ioctl, arg(1), &[FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|code| code as i32));
    rules.always(&[SYS_ioctl], Fail(ENOTTY));
    // A scratch folder is thrown away, so flushing it would only slow the neighbours.
    rules.always(&[SYS_fsync, SYS_fdatasync], Ignore);
    rules.always(&[SYS_copy_file_range], Fail(ENOSYS));
    rules.always(&[SYS_fallocate], Fail(EOPNOTSUPP));

    // Java's files and Python's asyncio need a socket pair. Unlike datagrams, these reach nobody.
    for kind in [SOCK_STREAM, SOCK_SEQPACKET] {
        rules.when(SYS_socketpair, &[arg(0).is(AF_UNIX), arg(1).bits(0xF).is(kind)], Allow);
    }
    // For handing over the listener, on a descriptor that the process can never have again.
    rules.when(SYS_sendmsg, &[arg(0).is(profile.bounds().open_files as i32)], Allow);

    if profile == Profile::Build {
        // Linkers, `cp` and `make` give up if these fail. What a build leaves is made executable.
        rules.always(&[SYS_fchmod, SYS_fchmodat, SYS_utimensat], Ignore);
        rules.always(&[SYS_symlinkat, SYS_linkat, SYS_mknodat], Allow);
        #[cfg(target_arch = "x86_64")]
        {
            rules.always(&[SYS_chmod], Ignore);
            rules.always(&[SYS_symlink, SYS_link], Allow);
        }
    }
}

fn memory(rules: &mut Rules) {
    // RLIMIT_DATA counts neither shared anonymous mappings nor those that look like a stack.
    let shared = MAP_SHARED | MAP_ANONYMOUS;
    rules.when(SYS_mmap, &[arg(3).bits(shared).is_not(shared), arg(3).bits(MAP_GROWSDOWN).is(0)], Allow);
    // The rest is a hint, or could push a rival's libraries out of memory.
    let advice = [MADV_DONTNEED, MADV_FREE, MADV_DONTFORK, MADV_HUGEPAGE, MADV_NOHUGEPAGE, MADV_DONTDUMP];
    rules.allow_if_among(SYS_madvise, arg(2), &advice);
    rules.always(&[SYS_madvise], Fail(EINVAL));
}

fn processes(rules: &mut Rules, profile: Profile, asks: bool) {
    let counted = if asks { Ask } else { Allow };
    let namespaces = CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC | CLONE_NEWUSER;
    let never = namespaces | CLONE_NEWPID | CLONE_NEWNET | CLONE_PARENT;
    if profile == Profile::Build {
        rules.when(SYS_clone, &[arg(0).bits(never).is(0), arg(0).bits(CSIGNAL).is_not(SIGKILL)], counted);
        #[cfg(target_arch = "x86_64")]
        rules.always(&[SYS_fork, SYS_vfork], counted);
        // `posix_spawn` resets its ids to what they are; compilers enlarge their stacks.
        rules.always(&[SYS_setresuid, SYS_setresgid], Allow);
        for resource in [RLIMIT_STACK, RLIMIT_NOFILE] {
            rules.when(SYS_prlimit64, &[arg(0).is(0), arg(1).is(resource as i32)], Allow);
        }
    } else {
        let thread = CLONE_THREAD | CLONE_FILES;
        rules.when(SYS_clone, &[arg(0).bits(never | thread).is(thread)], counted);
    }
    rules.when(SYS_prlimit64, &[arg(0).is(0), arg(2).is(0), arg(2).high_half().is(0)], Allow);
    rules.when(SYS_kill, &[arg(0).is(OWN_PID), arg(1).is_not(SIGKILL)], Allow);
    rules.when(SYS_tgkill, &[arg(0).is(OWN_PID), arg(2).is_not(SIGKILL)], Allow);
    rules.allow_if_among(SYS_prctl, arg(0), &[PR_SET_NAME, PR_GET_NAME, PR_GET_PDEATHSIG]);
    // A negative clock without the per-thread bit is the CPU clock of some process, by its id.
    let not_a_rivals = arg(0).bits(i32::MIN | 4).is_not(i32::MIN);
    rules.when(SYS_clock_gettime, &[not_a_rivals], Allow);
    rules.when(SYS_clock_nanosleep, &[not_a_rivals], Allow);
}

/// Whether a filter can ask the referee; an error if there can be no filter at all.
pub fn can_ask() -> Result<bool, Unavailable> {
    // A filter binds the thread that installs it, for good, so a thread is spent on the attempt.
    let attempt = || {
        let mut filter = Filter::open();
        rustix::thread::set_no_new_privs(true).ok()?;
        match filter.install(true) {
            Ok(listener) => {
                // SAFETY: the kernel has just made this descriptor, and nothing else has it.
                drop(unsafe { OwnedFd::from_raw_fd(listener) });
                Some(true)
            }
            Err(_) => filter.install(false).ok().map(|_| false),
        }
    };
    let outcome = std::thread::Builder::new().spawn(attempt).ok().and_then(|thread| thread.join().ok());
    outcome
        .flatten()
        .ok_or(Unavailable("seccomp filters are refused: it takes a kernel with CONFIG_SECCOMP_FILTER"))
}

/// Answers one waiting request for a thread or process. A request whose thread has died is dropped.
pub fn answer(listener: BorrowedFd<'_>, grant: impl FnOnce() -> bool) {
    // SAFETY: the struct is plain integers, and the kernel wants it zeroed.
    let mut request: seccomp_notif = unsafe { std::mem::zeroed() };
    // SAFETY: this ioctl fills in exactly that struct.
    if unsafe { ioctl(listener.as_raw_fd(), SECCOMP_IOCTL_NOTIF_RECV, &mut request) } != 0 {
        return;
    }
    let (error, flags) = if grant() { (0, SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32) } else { (-EAGAIN, 0) };
    let reply = seccomp_notif_resp { id: request.id, val: 0, error, flags };
    // SAFETY: this ioctl reads exactly that struct.
    unsafe { ioctl(listener.as_raw_fd(), SECCOMP_IOCTL_NOTIF_SEND, &reply) };
}
