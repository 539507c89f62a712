//! A pen that waits on all its pipes, exits and requests for threads with one `epoll`.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::time::Duration;

use rustix::event::epoll::{self, EventData, EventFlags};
use rustix::io::Errno;
use rustix::process::{PidfdFlags, pidfd_open};
use rustix::time::{self, Itimerspec, TimerfdClockId, TimerfdFlags, TimerfdTimerFlags, Timespec};

use super::process::Process;
use super::spawn::{Spawned, spawn};
use super::{Kernel, syscalls};
use crate::{Event, Exit, Launch, ProcessId, Scratch, SpawnError, TICK};

/// See [`crate::Pen`].
pub struct Pen {
    kernel: Option<Kernel>,
    epoll: OwnedFd,
    timer: OwnedFd,
    members: Vec<Member>,
    /// As large as a pipe, so that one read empties it.
    buffer: Box<[MaybeUninit<u8>]>,
}

struct Member {
    process: Process,
    /// By [`Source`]; each is closed when it has no more to say.
    descriptors: [Option<OwnedFd>; SOURCES.len()],
    /// Input that did not fit in the pipe.
    unsent: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Input,
    Output,
    Errors,
    Listener,
    Exit,
}

const SOURCES: [Source; 5] = [Source::Input, Source::Output, Source::Errors, Source::Listener, Source::Exit];
const TIMER: u64 = u64::MAX;

impl Pen {
    pub fn new(kernel: Option<Kernel>) -> io::Result<Self> {
        let epoll = epoll::create(epoll::CreateFlags::CLOEXEC)?;
        let timer = time::timerfd_create(TimerfdClockId::Monotonic, TimerfdFlags::CLOEXEC)?;
        wind(&timer)?;
        epoll::add(&epoll, &timer, EventData::new_u64(TIMER), EventFlags::IN)?;
        let buffer = Box::new_uninit_slice(64 << 10);
        Ok(Self { kernel, epoll, timer, members: Vec::new(), buffer })
    }

    pub fn spawn(&mut self, launch: &Launch, scratch: Scratch) -> Result<ProcessId, SpawnError> {
        let Spawned { pid, input, output, errors, listener } = spawn(launch, scratch.path(), self.kernel)?;
        let process = Process::adopt(pid, launch.profile, self.kernel.is_some(), scratch)?;
        // On a kernel without process descriptors, an exit is noticed at the next tick.
        let exit = match pidfd_open(pid, PidfdFlags::empty()) {
            Err(Errno::NOSYS | Errno::PERM) => None,
            opened => Some(opened?),
        };
        let id = self.members.len();
        let descriptors = [Some(input), Some(output), Some(errors), listener, exit];
        for (source, descriptor) in SOURCES.into_iter().zip(&descriptors).skip(1) {
            if let Some(descriptor) = descriptor {
                epoll::add(&self.epoll, descriptor, token(id, source), EventFlags::IN)?;
            }
        }
        self.members.push(Member { process, descriptors, unsent: Vec::new() });
        Ok(id)
    }

    pub fn send(&mut self, id: ProcessId, bytes: &[u8]) -> io::Result<()> {
        let member = &mut self.members[id];
        let Some(input) = &member.descriptors[Source::Input as usize] else { return Ok(()) };
        let mut rest = bytes;
        if member.unsent.is_empty() {
            rest = &bytes[write_some(input, bytes)..];
            if !rest.is_empty() {
                epoll::add(&self.epoll, input, token(id, Source::Input), EventFlags::OUT)?;
            }
        }
        member.unsent.extend_from_slice(rest);
        Ok(())
    }

    pub fn close_input(&mut self, id: ProcessId) {
        self.close(id, Source::Input);
    }

    pub fn wait(&mut self, mut report: impl FnMut(ProcessId, Event<'_>)) -> io::Result<Duration> {
        let mut ready = [MaybeUninit::uninit(); 64];
        let ready = match epoll::wait(&self.epoll, &mut ready, None) {
            Err(Errno::INTR) => return Ok(Duration::ZERO),
            ready => ready?.0,
        };
        let mut ticks = [0; 8];
        for &mut epoll::Event { flags, data, .. } in ready {
            if data.u64() == TIMER {
                rustix::io::read(&self.timer, &mut ticks)?;
                wind(&self.timer)?;
                continue;
            }
            let (id, source) =
                (data.u64() as usize / SOURCES.len(), SOURCES[data.u64() as usize % SOURCES.len()]);
            let Member { process, descriptors, unsent } = &mut self.members[id];
            let Some(descriptor) = &descriptors[source as usize] else { continue };
            match source {
                Source::Input => {
                    unsent.drain(..write_some(descriptor, unsent));
                    if unsent.is_empty() {
                        epoll::delete(&self.epoll, descriptor)?;
                    }
                }
                Source::Output | Source::Errors => self.read(id, source, &mut report),
                Source::Listener if flags.contains(EventFlags::IN) => {
                    syscalls::answer(descriptor.as_fd(), || process.may_start_thread());
                }
                Source::Listener => self.close(id, source),
                Source::Exit => self.notice_exit(id, &mut report)?,
            }
        }
        let ticks = u64::from_ne_bytes(ticks).min(5) as u32;
        if ticks > 0 {
            for id in 0..self.members.len() {
                self.notice_exit(id, &mut report)?;
                self.enforce_limits(id, self.cpu(id), &mut report);
            }
        }
        Ok(TICK * ticks)
    }

    #[inline]
    pub fn enforce_limits(
        &mut self,
        id: ProcessId,
        cpu: Duration,
        mut report: impl FnMut(ProcessId, Event<'_>),
    ) {
        if let Some(exit) = self.members[id].process.excess(cpu) {
            self.end_as(id, exit, &mut report);
        }
    }

    pub fn cpu(&self, id: ProcessId) -> Duration {
        self.members[id].process.cpu()
    }

    pub fn peak_memory_mb(&self, id: ProcessId) -> u64 {
        self.members[id].process.peak_memory_mb
    }

    pub fn system_id(&self, id: ProcessId) -> u32 {
        self.members[id].process.number()
    }

    pub fn is_asleep(&self, id: ProcessId) -> bool {
        self.members[id].process.is_asleep()
    }

    pub fn is_mute(&self, id: ProcessId) -> bool {
        self.members[id].descriptors[Source::Output as usize].is_none()
    }

    pub fn is_empty(&self) -> bool {
        self.members.iter().all(|member| member.process.is_over())
    }

    pub fn scratch(&self, id: ProcessId) -> &Scratch {
        &self.members[id].process.scratch
    }

    pub fn end(&mut self, id: ProcessId, mut report: impl FnMut(ProcessId, Event<'_>)) {
        self.members[id].process.end();
        self.read(id, Source::Errors, &mut report);
        self.read(id, Source::Output, &mut report);
        SOURCES.into_iter().for_each(|source| self.close(id, source));
    }

    fn notice_exit(
        &mut self,
        id: ProcessId,
        report: &mut impl FnMut(ProcessId, Event<'_>),
    ) -> io::Result<()> {
        let exit = self.members[id].process.exit()?;
        exit.into_iter().for_each(|exit| self.end_as(id, exit, report));
        Ok(())
    }

    fn end_as(&mut self, id: ProcessId, exit: Exit, report: &mut impl FnMut(ProcessId, Event<'_>)) {
        self.end(id, &mut *report);
        report(id, Event::Ended(exit));
    }

    fn read(&mut self, id: ProcessId, source: Source, report: &mut impl FnMut(ProcessId, Event<'_>)) {
        let Some(pipe) = &self.members[id].descriptors[source as usize] else { return };
        match rustix::io::read(pipe, &mut *self.buffer) {
            Err(Errno::AGAIN | Errno::INTR) => {}
            Ok(([], _)) | Err(_) => self.close(id, source),
            Ok((bytes, _)) if source == Source::Output => report(id, Event::Output(bytes)),
            Ok((bytes, _)) => report(id, Event::Errors(bytes)),
        }
    }

    fn close(&mut self, id: ProcessId, source: Source) {
        if let Some(descriptor) = self.members[id].descriptors[source as usize].take() {
            // Closing is not enough while another thread's new child still has a copy.
            let _ = epoll::delete(&self.epoll, descriptor);
        }
    }
}

/// Sets the next tick at random, a [`TICK`] away on average, so that no bot can be awake just for it.
fn wind(timer: &OwnedFd) -> io::Result<()> {
    let tick = u64::from(TICK.subsec_nanos());
    let [it_interval, it_value] = [tick, tick / 2 + RandomState::new().hash_one(()) % tick];
    let [it_interval, it_value] =
        [it_interval, it_value].map(|nanos| Timespec { tv_sec: 0, tv_nsec: nanos as _ });
    time::timerfd_settime(timer, TimerfdTimerFlags::empty(), &Itimerspec { it_interval, it_value })?;
    Ok(())
}

fn token(id: ProcessId, source: Source) -> EventData {
    EventData::new_u64((id * SOURCES.len() + source as usize) as u64)
}

/// How many of the bytes need not be written again.
fn write_some(pipe: &OwnedFd, bytes: &[u8]) -> usize {
    match rustix::io::write(pipe, bytes) {
        Ok(written) => written,
        Err(Errno::AGAIN | Errno::INTR) => 0,
        Err(_) => bytes.len(),
    }
}
