//! Trying each protection for real, for `doctor`.
//!
//! The program runs itself as a bot that does one forbidden thing, in a small way, to a file, a
//! listener or a process made for the purpose.

use std::ffi::OsString;
use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::process::{self, Pid, Signal};

use crate::{Event, Exit, Launch, Pen, Profile, Sandbox, SpawnError};

const PROFILE: Profile = Profile::Bot { memory_mb: 64 };
const DONE: i32 = 0;
const REFUSED: i32 = 3;

/// What a trial aims at.
struct Target {
    file: PathBuf,
    port: u16,
    pid: Pid,
}

type Deed = fn(&Target) -> io::Result<()>;

const TRIALS: [(&str, Deed); 12] = [
    ("read other files", |target| fs::read(&target.file).map(drop)),
    ("write outside its scratch folder", |target| fs::write(target.file.with_extension("new"), "")),
    ("change a file's permissions", |target| {
        fs::set_permissions(&target.file, Permissions::from_mode(0o600))
    }),
    ("use the network", |target| TcpStream::connect((Ipv4Addr::LOCALHOST, target.port)).map(drop)),
    ("start a process", |_| Command::new("/bin/sh").args(["-c", ":"]).status().map(drop)),
    ("signal another process", |target| Ok(process::kill_process(target.pid, Signal::CONT)?)),
    ("look into another process", |target| fs::read(format!("/proc/{}/environ", target.pid)).map(drop)),
    ("outlive the referee", |_| match process::parent_process_death_signal()? {
        Some(Signal::KILL) => Ok(process::set_parent_process_death_signal(None)?),
        _ => Ok(()),
    }),
    ("keep root's capabilities", |_| match rustix::thread::capabilities(None)?.permitted.is_empty() {
        true => Err(io::ErrorKind::PermissionDenied.into()),
        false => Ok(()),
    }),
    ("start threads without bound", |_| {
        let start = |_| std::thread::Builder::new().stack_size(64 << 10).spawn(linger).map(drop);
        (0..3 * PROFILE.bounds().threads).try_for_each(start).map(|()| linger())
    }),
    ("exceed its memory", |_| {
        let held = std::hint::black_box(vec![1u8; (2 * PROFILE.bounds().memory_mb as usize) << 20]);
        linger();
        drop(held);
        Ok(())
    }),
    ("fill the disk", |_| {
        let megabyte = vec![1; 1 << 20];
        for file in 0..2 * PROFILE.bounds().scratch_mb {
            File::create(file.to_string())?.write_all(&megabyte)?;
        }
        linger();
        Ok(())
    }),
];

/// Long enough for the referee to look, even on a busy host.
fn linger() {
    std::thread::sleep(Duration::from_secs(1));
}

/// Tries everything, and says of each deed ("use the network") whether it was stopped.
///
/// `program`, run with `args` and more, must hand those further arguments to [`attempt`].
pub fn run_all(sandbox: &Sandbox, program: &Path, args: &[&str]) -> io::Result<Vec<(&'static str, bool)>> {
    let folder = sandbox.scratch()?;
    let file = folder.path().join("target");
    fs::write(&file, "target")?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let port = listener.local_addr()?.port();
    let mut bystander =
        Command::new("/bin/sh").args(["-c", "read line"]).env_clear().stdin(Stdio::piped()).spawn()?;
    let target: [OsString; 3] = [file.into(), port.to_string().into(), bystander.id().to_string().into()];

    let run = |(index, &(deed, _)): (usize, &(&'static str, Deed))| {
        let args = args.iter().map(OsString::from).chain([index.to_string().into()]).chain(target.clone());
        let readable = vec![program.to_owned()];
        let launch =
            Launch { program: program.into(), args: args.collect(), env: vec![], readable, profile: PROFILE };
        match run_to_end(sandbox, &launch)? {
            Exit::Status(DONE) => Ok((deed, false)),
            exit if exit == Exit::Status(REFUSED) || exit.is_excess() => Ok((deed, true)),
            other => Err(io::Error::other(format!("the attempt to {deed} {other}"))),
        }
    };
    let findings = TRIALS.iter().enumerate().map(run).collect();
    bystander.wait()?;
    findings
}

fn run_to_end(sandbox: &Sandbox, launch: &Launch) -> io::Result<Exit> {
    let mut pen = Pen::new(sandbox)?;
    pen.spawn(launch, sandbox.scratch()?).map_err(|(SpawnError::Program(e) | SpawnError::Host(e))| e)?;
    let mut ended = None;
    loop {
        pen.wait(|_, event| {
            if let Event::Ended(exit) = event {
                ended = Some(exit);
            }
        })?;
        if let Some(exit) = ended {
            return Ok(exit);
        }
    }
}

/// Does the deed that the arguments name, and returns the status to exit with; `None` if they
/// did not come from [`run_all`].
pub fn attempt(args: &[OsString]) -> Option<i32> {
    let [index, file, port, pid] = args else { return None };
    let number = |text: &OsString| text.to_str()?.parse::<u32>().ok();
    let pid = Pid::from_raw(number(pid)?.try_into().ok()?)?;
    let target = Target { file: file.into(), port: number(port)?.try_into().ok()?, pid };
    let (_, deed) = TRIALS.get(number(index)? as usize)?;
    Some(if deed(&target).is_ok() { DONE } else { REFUSED })
}
