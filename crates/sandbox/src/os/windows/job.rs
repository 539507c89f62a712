//! Job objects, by which Windows counts and ends a process with all that it has started.

use std::os::windows::io::{AsRawHandle, FromRawHandle, IntoRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::sync::Once;
use std::time::Duration;
use std::{io, ptr, thread};

use windows_sys::Win32::Foundation::*;
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::*;

use crate::{Exit, Profile, Scratch, SpawnError};

#[link(name = "ntdll")]
unsafe extern "system" {
    /// `ResumeThread` would need the first thread's handle, which `std` keeps to itself.
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// Puts the referee in a job that ends with it, for a process that is not yet in a job of its own.
pub fn prepare_referee() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        if let Ok(job) = Job::new(JOB_OBJECT_LIMIT_BREAKAWAY_OK, 0) {
            // SAFETY: it takes nothing, and gives a constant.
            let _ = job.add(unsafe { GetCurrentProcess() });
            let _ = job.0.into_raw_handle();
        }
    });
}

/// Starts a program that neither Ctrl-C nor the end of this one will end.
pub fn spawn_apart(command: &mut Command) -> io::Result<Child> {
    // Whoever started the referee may have put it in a job that nothing can leave.
    let apart = command.creation_flags(CREATE_NEW_PROCESS_GROUP | CREATE_BREAKAWAY_FROM_JOB).spawn();
    apart.or_else(|_| command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn())
}

/// A process and its children, which are killed when this is dropped or the referee ends. They are
/// measured together, since a virtual environment's `python.exe` only starts the real one.
pub struct Family {
    pub head: Child,
    job: Job,
}

impl Family {
    pub fn start(command: &mut Command, profile: Profile, _: &Scratch) -> Result<Self, SpawnError> {
        // The referee's looks enforce the real limit. This stops what is too quick for them.
        let backstop = (2 * profile.bounds().memory_mb + 512) << 20;
        // A crash must not wait for someone to close a dialogue box.
        let job =
            Job::new(JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION | JOB_OBJECT_LIMIT_JOB_MEMORY, backstop)?;
        // It is deaf to Ctrl-C, and can start nothing before it is in the job.
        let head =
            command.creation_flags(CREATE_NEW_PROCESS_GROUP | CREATE_SUSPENDED).spawn().map_err(blame)?;
        let family = Self { head, job };
        family.job.add(family.head.as_raw_handle())?;
        // SAFETY: the handle is open.
        match unsafe { NtResumeProcess(family.head.as_raw_handle()) } {
            0.. => Ok(family),
            status => Err(io::Error::other(format!("it cannot be resumed ({status:#X})")).into()),
        }
    }

    pub fn cpu(&self) -> Option<Duration> {
        let account = self.job.account()?;
        Some(Duration::from_nanos((account.TotalUserTime + account.TotalKernelTime) as u64 * 100))
    }

    /// The most bytes that they have held. The job's own figure includes what was never touched.
    pub fn memory(&self) -> Option<u64> {
        /// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room.
        #[repr(C)]
        #[derive(Default)]
        struct Members {
            assigned: u32,
            listed: u32,
            ids: [usize; 32],
        }
        let members: Members = self.job.ask(JobObjectBasicProcessIdList)?;
        Some(members.ids.iter().take(members.listed as usize).filter_map(|&id| peak_memory(id as u32)).sum())
    }

    /// A crash is given as the signal that it would be elsewhere.
    pub fn exit(&mut self) -> io::Result<Option<Exit>> {
        Ok(self.head.try_wait()?.and_then(|status| status.code()).map(|code| match code {
            STATUS_ACCESS_VIOLATION | STATUS_STACK_OVERFLOW => Exit::Signal(libc::SIGSEGV),
            STATUS_STACK_BUFFER_OVERRUN => Exit::Signal(libc::SIGABRT),
            STATUS_INTEGER_DIVIDE_BY_ZERO => Exit::Signal(libc::SIGFPE),
            STATUS_ILLEGAL_INSTRUCTION | STATUS_BREAKPOINT => Exit::Signal(libc::SIGILL),
            STATUS_CONTROL_C_EXIT => Exit::Killed,
            code => Exit::Status(code),
        }))
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.0.as_raw_handle(), 1) };
        // It may have failed to join the job.
        let _ = self.head.kill();
        let _ = self.head.wait();
        // A folder cannot be removed while a process is in it.
        let lingers = || self.job.account().is_some_and(|account| account.ActiveProcesses > 0);
        (0..1000).take_while(|_| lingers()).for_each(|_| thread::sleep(Duration::from_millis(1)));
    }
}

/// A job that kills its processes when its handle closes.
struct Job(OwnedHandle);

impl Job {
    fn new(flags: JOB_OBJECT_LIMIT, memory: u64) -> io::Result<Self> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = flags | JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        limits.JobMemoryLimit = memory.try_into().unwrap_or(usize::MAX);
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: the new handle is ours alone, and the limits are of this class and size.
        unsafe {
            let job = owned(CreateJobObjectW(ptr::null(), ptr::null()))?;
            checked(SetInformationJobObject(job.as_raw_handle(), class, (&raw const limits).cast(), size))?;
            Ok(Self(job))
        }
    }

    fn add(&self, process: HANDLE) -> io::Result<()> {
        // SAFETY: the call checks both handles.
        checked(unsafe { AssignProcessToJobObject(self.0.as_raw_handle(), process) })
    }

    fn account(&self) -> Option<JOBOBJECT_BASIC_ACCOUNTING_INFORMATION> {
        self.ask(JobObjectBasicAccountingInformation)
    }

    /// `T` is the structure of that class, and all numbers.
    fn ask<T: Default>(&self, class: JOBOBJECTINFOCLASS) -> Option<T> {
        let (job, mut answer, size) = (self.0.as_raw_handle(), T::default(), size_of::<T>() as u32);
        // SAFETY: the call writes at most `size` bytes.
        let status =
            unsafe { QueryInformationJobObject(job, class, (&raw mut answer).cast(), size, ptr::null_mut()) };
        checked(status).ok().map(|()| answer)
    }
}

fn peak_memory(id: u32) -> Option<u64> {
    let (mut counters, size) =
        (PROCESS_MEMORY_COUNTERS::default(), size_of::<PROCESS_MEMORY_COUNTERS>() as u32);
    // SAFETY: the new handle is ours alone, and the call writes at most `size` bytes.
    unsafe {
        let process = owned(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, id)).ok()?;
        checked(K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size)).ok()?;
    }
    Some(counters.PeakWorkingSetSize as u64)
}

/// Whose fault it is that a program did not start.
fn blame(error: io::Error) -> SpawnError {
    match error.raw_os_error().map(|code| code as u32) {
        Some(
            ERROR_TOO_MANY_OPEN_FILES
            | ERROR_NOT_ENOUGH_MEMORY
            | ERROR_OUTOFMEMORY
            | ERROR_SHARING_VIOLATION
            | ERROR_NO_SYSTEM_RESOURCES
            | ERROR_COMMITMENT_LIMIT,
        ) => SpawnError::Host(error),
        _ => SpawnError::Program(error),
    }
}

/// # Safety
/// The handle is null for a failure, or open and nobody else's.
unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    // SAFETY: as the caller promises.
    checked((!handle.is_null()).into()).map(|()| unsafe { OwnedHandle::from_raw_handle(handle) })
}

fn checked(succeeded: i32) -> io::Result<()> {
    if succeeded == FALSE { Err(io::Error::last_os_error()) } else { Ok(()) }
}
