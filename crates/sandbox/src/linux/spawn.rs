//! Starting a process that is confined before its first instruction.
//!
//! This is `posix_spawn` with more steps: the child borrows the referee's memory until `execve`, so
//! a start costs the same however large the referee has grown. In return, everything under
//! [`Child::run`] must be system calls only: no allocation, lock or panic.

use std::ffi::{CString, OsStr, c_char, c_int, c_void};
use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::ptr;

use rustix::io::Errno;
use rustix::net::{self, RecvAncillaryMessage, SendAncillaryMessage};
use rustix::pipe::{PipeFlags, pipe_with};
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::bpf::Filter;
use super::{Kernel, files, syscalls};
use crate::os::system::{HOMES, is_shortage};
use crate::{Bounds, Launch, Profile, SpawnError};

/// A running process, and the referee's ends of its descriptors.
pub struct Spawned {
    pub pid: Pid,
    pub input: OwnedFd,
    pub output: OwnedFd,
    pub errors: OwnedFd,
    /// Where seccomp asks about new threads.
    pub listener: Option<OwnedFd>,
}

/// Starts the program in the scratch folder, confined if there is a `kernel` to do it.
pub fn spawn(launch: &Launch, scratch: &Path, kernel: Option<Kernel>) -> Result<Spawned, SpawnError> {
    check_own_limits(launch)?;
    let name = launch.program.as_os_str();
    let args = c_strings([name].into_iter().chain(launch.args.iter().map(|arg| &**arg)))?;
    let homes = HOMES.map(|key| (key, scratch.as_os_str()));
    let env = launch.env.iter().map(|(key, value)| (*key, &**value)).chain(homes);
    let env = c_strings(env.map(|(key, value)| [OsStr::new(key), value].join(OsStr::new("="))))?;

    let (stdin, input) = pipe_with(PipeFlags::CLOEXEC)?;
    let (output, stdout) = pipe_with(PipeFlags::CLOEXEC)?;
    let (errors, stderr) = pipe_with(PipeFlags::CLOEXEC)?;
    for ours in [&input, &output, &errors] {
        rustix::io::ioctl_fionbio(ours, true)?;
    }
    let (mut confinement, mut post) = (None, None);
    if let Some(Kernel { asks, .. }) = kernel {
        let (family, kind) = (net::AddressFamily::UNIX, net::SocketType::STREAM);
        let pair = asks.then(|| net::socketpair(family, kind, net::SocketFlags::CLOEXEC, None));
        let (ours, theirs) = pair.transpose()?.unzip();
        post = ours;
        confinement = Some(Confinement {
            ruleset: files::ruleset(launch, scratch)?,
            filter: syscalls::filter(launch.profile, asks),
            post: theirs.map(|socket| (socket, launch.profile.bounds().open_files as c_int)),
        });
    }
    let mut child = Child {
        parent: process::getpid(),
        args: pointers(&args),
        env: pointers(&env),
        folder: CString::new(scratch.as_os_str().as_bytes())?,
        stdio: [stdin, stdout, stderr],
        limits: limits(launch, kernel.is_some()),
        confinement,
        failure: None,
    };

    let pid = child.start()?;
    let listener = match child.failure {
        None => post.map(receive_descriptor).transpose().map_err(SpawnError::from),
        Some(failure) => Err(failure.into_error()),
    };
    match listener {
        Ok(listener) => Ok(Spawned { pid, input, output, errors, listener }),
        Err(error) => {
            let _ = process::kill_process(pid, Signal::KILL);
            let _ = rustix::io::retry_on_intr(|| process::waitpid(Some(pid), WaitOptions::empty()));
            Err(error)
        }
    }
}

/// A process gets no more than the referee may have, and must not be blamed for what that costs it.
fn check_own_limits(launch: &Launch) -> io::Result<()> {
    let least =
        if launch.profile == Profile::Build { Profile::Bot { memory_mb: 512 } } else { launch.profile };
    let Bounds { memory_mb, file_mb, .. } = least.bounds();
    let needs = [
        (Resource::Data, memory_mb << 20, 'd', "memory"),
        (Resource::Fsize, file_mb << 20, 'f', "the size of files"),
        // The listener is handed over on the first number that the process cannot have.
        (Resource::Nofile, u64::from(launch.profile.bounds().open_files) + 1, 'n', "open files"),
    ];
    match needs
        .iter()
        .find(|(resource, need, ..)| process::getrlimit(*resource).maximum.is_some_and(|most| most < *need))
    {
        Some((_, _, flag, what)) => Err(io::Error::other(format!(
            "your own limit on {what} is below a bot's: raise `ulimit -H{flag}`"
        ))),
        None => Ok(()),
    }
}

fn limits(launch: &Launch, confined: bool) -> Vec<(Resource, Rlimit)> {
    let bounds = launch.profile.bounds();
    let mut limits = vec![
        // The referee's looks enforce the real limit, and so can name the cause. This stops what is
        // too quick for them, with room for what is reserved and never touched: thread stacks.
        (Resource::Data, (2 * bounds.memory_mb + 8 * bounds.threads as u64) << 20),
        // At 1, unlike 0, the kernel does not start the host's crash reporter either.
        (Resource::Core, 1),
    ];
    if confined {
        limits.push((Resource::Fsize, bounds.file_mb << 20));
        limits.push((Resource::Nofile, bounds.open_files.into()));
    }
    let within_ours =
        |resource, limit: u64| Some(limit.min(process::getrlimit(resource).maximum.unwrap_or(limit)));
    let fixed = |(resource, limit)| {
        let limit = within_ours(resource, limit);
        (resource, Rlimit { current: limit, maximum: limit })
    };
    // The same depth of recursion on every host. A compiler may raise it.
    let stack =
        Rlimit { current: within_ours(Resource::Stack, 8 << 20), ..process::getrlimit(Resource::Stack) };
    limits.into_iter().map(fixed).chain([(Resource::Stack, stack)]).collect()
}

/// All that the child needs, made ready by the parent.
struct Child {
    parent: Pid,
    args: Vec<*const c_char>,
    env: Vec<*const c_char>,
    folder: CString,
    stdio: [OwnedFd; 3],
    limits: Vec<(Resource, Rlimit)>,
    confinement: Option<Confinement>,
    /// Written by the child if it does not reach the program.
    failure: Option<Failure>,
}

struct Confinement {
    ruleset: OwnedFd,
    filter: Filter,
    /// The socket that takes the listener to the referee, and the one number that the filter lets send.
    post: Option<(OwnedFd, c_int)>,
}

#[derive(Clone, Copy)]
enum Failure {
    Setup(Errno),
    Execute(Errno),
}

impl Failure {
    fn into_error(self) -> SpawnError {
        match self {
            Self::Execute(errno) if !is_shortage(errno) => SpawnError::Program(errno.into()),
            Self::Execute(errno) | Self::Setup(errno) => SpawnError::Host(errno.into()),
        }
    }
}

impl Child {
    /// Returns once the child has become the program, or has failed to.
    fn start(&mut self) -> io::Result<Pid> {
        extern "C" fn enter(child: *mut c_void) -> c_int {
            // SAFETY: `start` passes itself, and its thread sleeps until this process executes or ends.
            let child = unsafe { &mut *child.cast::<Child>() };
            child.failure = Some(child.run());
            127
        }

        let mut stack = Box::<[u128]>::new_uninit_slice(4096);
        let top = stack.as_mut_ptr_range().end.cast();
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        // SAFETY: the stack is aligned and outlives the child's use of it. Signals are blocked, so
        // none of our handlers can run in the child, on our memory.
        let (pid, error) = unsafe {
            let (mut all, mut before) = (MaybeUninit::uninit(), MaybeUninit::uninit());
            libc::sigfillset(all.as_mut_ptr());
            libc::pthread_sigmask(libc::SIG_SETMASK, all.as_ptr(), before.as_mut_ptr());
            let started =
                (libc::clone(enter, top, flags, ptr::from_mut(self).cast()), io::Error::last_os_error());
            libc::pthread_sigmask(libc::SIG_SETMASK, before.as_ptr(), ptr::null_mut());
            started
        };
        Pid::from_raw(pid.max(0)).ok_or(error)
    }

    /// Runs in the child, and returns only on failure.
    fn run(&mut self) -> Failure {
        if let Err(errno) = self.prepare() {
            return Failure::Setup(errno);
        }
        for _ in 0..100 {
            // SAFETY: both lists end in a null pointer, and their strings outlive the call.
            let failed =
                checked(unsafe { libc::execve(self.args[0], self.args.as_ptr(), self.env.as_ptr()) });
            match failed {
                // Another thread's child still holds a descriptor with which the file was written.
                Ok(()) | Err(Errno::TXTBSY) => std::thread::sleep(std::time::Duration::from_millis(10)),
                Err(errno) => return Failure::Execute(errno),
            }
        }
        Failure::Execute(Errno::TXTBSY)
    }

    fn prepare(&mut self) -> Result<(), Errno> {
        // Out of reach of the terminal's Ctrl-C, and dead as soon as the starting thread is.
        process::setsid()?;
        process::set_parent_process_death_signal(Some(Signal::KILL))?;
        if process::getppid() != Some(self.parent) {
            return Err(Errno::SRCH);
        }
        process::chdir(&*self.folder)?;
        reset_signals();
        for (number, pipe) in (0..).zip(&self.stdio) {
            // SAFETY: this changes only the child's own table of descriptors.
            checked(unsafe { libc::dup2(pipe.as_raw_fd(), number) })?;
        }
        if let Some(confinement) = &self.confinement {
            confinement.restrict_files()?;
        }
        for &(resource, limit) in &self.limits {
            process::setrlimit(resource, limit)?;
        }
        self.confinement.as_mut().map_or(Ok(()), Confinement::restrict_calls)
    }
}

impl Confinement {
    fn restrict_files(&self) -> Result<(), Errno> {
        let none = CapabilitySet::empty();
        rustix::thread::set_capabilities(
            None,
            CapabilitySets { effective: none, permitted: none, inheritable: none },
        )?;
        // This also keeps root from getting its capabilities back at `execve`.
        rustix::thread::set_no_new_privs(true)?;
        // SAFETY: these take no pointers, and change only the child.
        unsafe {
            checked(libc::syscall(libc::SYS_landlock_restrict_self, self.ruleset.as_raw_fd(), 0))?;
            // Whatever the referee inherited from its shell stays behind.
            checked(libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC))?;
            match &self.post {
                Some((socket, number)) if socket.as_raw_fd() != *number => {
                    checked(libc::dup3(socket.as_raw_fd(), *number, libc::O_CLOEXEC))?;
                }
                _ => {}
            }
            // The listener needs a free number below the limit that is about to be set.
            if self.post.is_some() {
                libc::close(3);
            }
        }
        Ok(())
    }

    fn restrict_calls(&mut self) -> Result<(), Errno> {
        self.filter.set_pid(process::getpid().as_raw_pid());
        let listener = self.filter.install(self.post.is_some()).map_err(Errno::from_raw_os_error)?;
        let Some((_, number)) = self.post else { return Ok(()) };
        // SAFETY: both descriptors stay open until `execve`.
        let (socket, listener) =
            unsafe { (BorrowedFd::borrow_raw(number), [BorrowedFd::borrow_raw(listener)]) };
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut control = net::SendAncillaryBuffer::new(&mut space);
        control.push(SendAncillaryMessage::ScmRights(&listener));
        net::sendmsg(socket, &[IoSlice::new(b"L")], &mut control, net::SendFlags::empty()).map(drop)
    }
}

fn receive_descriptor(socket: OwnedFd) -> io::Result<OwnedFd> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut control = net::RecvAncillaryBuffer::new(&mut space);
    let flags = net::RecvFlags::CMSG_CLOEXEC | net::RecvFlags::DONTWAIT;
    net::recvmsg(socket, &mut [IoSliceMut::new(&mut [0])], &mut control, flags)?;
    let descriptor = control.drain().find_map(|message| match message {
        RecvAncillaryMessage::ScmRights(mut descriptors) => descriptors.next(),
        _ => None,
    });
    descriptor.ok_or(Errno::MFILE.into())
}

/// Gives the child default handling and an empty mask. Ignoring a signal first discards a Ctrl-C
/// that came before the child had left the terminal's group.
fn reset_signals() {
    // SAFETY: the child has its own handlers and mask, and no handler of ours is installed.
    unsafe {
        for signal in 1..32 {
            libc::signal(signal, libc::SIG_IGN);
            libc::signal(signal, libc::SIG_DFL);
        }
        let mut none = MaybeUninit::uninit();
        libc::sigemptyset(none.as_mut_ptr());
        libc::sigprocmask(libc::SIG_SETMASK, none.as_ptr(), ptr::null_mut());
    }
}

fn checked(result: impl Into<i64>) -> Result<(), Errno> {
    if result.into() >= 0 {
        return Ok(());
    }
    Err(Errno::from_io_error(&io::Error::last_os_error()).unwrap_or(Errno::INVAL))
}

fn c_strings(texts: impl Iterator<Item = impl AsRef<OsStr>>) -> Result<Vec<CString>, SpawnError> {
    let c_string =
        |text: &OsStr| CString::new(text.as_bytes()).map_err(|error| SpawnError::Program(error.into()));
    texts.map(|text| c_string(text.as_ref())).collect()
}

fn pointers(strings: &[CString]) -> Vec<*const c_char> {
    strings.iter().map(|string| string.as_ptr()).chain([ptr::null()]).collect()
}
