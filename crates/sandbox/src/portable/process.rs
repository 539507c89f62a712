//! One unconfined process and its children: its clock, its memory and its end.

use std::io;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::pipes::Pipes;
use crate::os::system::{Family, HOMES, INHERITED};
use crate::pen::CPU_BETWEEN_LOOKS;
use crate::{Exit, Launch, Profile, Scratch, SpawnError};

/// Not every system tells whether a process waits for a core. So it is taken to be asleep if it had
/// under a twentieth of one for this long, which is three steps of Windows' CPU clock.
const SLEEP_WINDOW: Duration = Duration::from_millis(50);

pub struct Process {
    /// Dropping it ends the processes, which must come before their folder is removed.
    family: Option<Family>,
    pub pipes: Pipes,
    pub scratch: Scratch,
    pub number: u32,
    pub peak_memory_mb: u64,
    profile: Profile,
    /// As of the last look at its memory, or of its end.
    cpu: Duration,
    /// When the present window began, and its CPU time then.
    window: Option<(Instant, Duration)>,
    asleep: bool,
}

impl Process {
    pub fn start(launch: &Launch, scratch: Scratch) -> Result<Self, SpawnError> {
        let folder = scratch.path();
        let mut command = Command::new(folder.join(&launch.program));
        command.args(&launch.args).current_dir(folder).env_clear();
        command.envs(INHERITED.iter().filter_map(|key| Some((key, std::env::var_os(key)?))));
        command.envs(launch.env.iter().cloned()).envs(HOMES.iter().map(|key| (key, folder)));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut family = Family::start(&mut command, launch.profile, &scratch)?;
        Ok(Self {
            pipes: Pipes::of(&mut family.head)?,
            number: family.head.id(),
            peak_memory_mb: 0,
            family: Some(family),
            scratch,
            profile: launch.profile,
            cpu: Duration::ZERO,
            window: None,
            asleep: false,
        })
    }

    pub fn send(&mut self, bytes: &[u8]) {
        (self.window, self.asleep) = (None, false);
        self.pipes.send(bytes);
    }

    pub fn is_over(&self) -> bool {
        self.family.is_none()
    }

    /// Whether it is most likely about to end.
    pub fn is_closing(&self) -> bool {
        !self.is_over() && self.pipes.are_closed()
    }

    pub fn cpu(&self) -> Duration {
        self.family.as_ref().and_then(Family::cpu).unwrap_or(self.cpu)
    }

    pub fn is_asleep(&self) -> bool {
        !self.is_over() && self.asleep
    }

    pub fn watch_for_sleep(&mut self, cpu: Duration) {
        let (start, before) = *self.window.get_or_insert((Instant::now(), cpu));
        let passed = start.elapsed();
        if passed >= SLEEP_WINDOW {
            self.asleep = cpu.saturating_sub(before) < passed / 20;
            self.window = Some((start + passed, cpu));
        }
    }

    /// The limit that it has passed, if any.
    pub fn excess(&mut self, cpu: Duration) -> Option<Exit> {
        // A coarse clock can miss the work that filled the memory.
        let is_due = cpu >= self.cpu + CPU_BETWEEN_LOOKS || self.asleep;
        let family = self.family.as_ref().filter(|_| is_due)?;
        self.cpu = cpu;
        let used_mb = family.memory()?.div_ceil(1 << 20);
        self.peak_memory_mb = self.peak_memory_mb.max(used_mb);
        (used_mb > self.profile.bounds().memory_mb).then_some(Exit::Memory { used_mb })
    }

    /// How it ended, if it has just done so.
    pub fn exit(&mut self) -> io::Result<Option<Exit>> {
        self.family.as_mut().map_or(Ok(None), Family::exit)
    }

    pub fn end(&mut self) {
        self.cpu = self.cpu();
        self.family = None;
    }
}
