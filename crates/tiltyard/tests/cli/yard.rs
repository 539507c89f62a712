//! A folder to work in, and the program to run there.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

pub const RANDOM_PY: &str = "def act(turn):\n    return turn.rng.choice(turn.legal)\n";
pub const RANDOM_CPP: &str = "#include \"tiltyard.hpp\"\n\
    tiltyard::Json act(tiltyard::Turn& turn) { return turn.rng.choice(turn.legal); }\n";
pub const RANDOM_JAVA: &str = "import tiltyard.*;\n\
    public class MyBot implements Bot {\n    public Object act(Turn turn) { return turn.rng.choice(turn.legal); }\n}\n";

/// Python that runs its arguments with Landlock hidden, as an old container runtime does.
pub const WITHOUT_LANDLOCK: &str = "import ctypes, os, struct, sys\n\
    steps = [(0x20, 0, 0, 0), (0x15, 0, 1, 444), (6, 0, 0, 0x50000 | 38), (6, 0, 0, 0x7FFF0000)]\n\
    code = ctypes.create_string_buffer(b''.join(struct.pack('HBBI', *step) for step in steps))\n\
    prctl = ctypes.CDLL(None).prctl\n\
    assert prctl(38, 1, 0, 0, 0) == prctl(22, 2, struct.pack('HP', 4, ctypes.addressof(code)), 0, 0) == 0\n\
    os.execv(sys.argv[1], sys.argv[1:])";

pub struct Yard(tempfile::TempDir);

/// A command that has ended.
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Yard {
    pub fn new() -> Self {
        let yard = Self(tempfile::tempdir().unwrap());
        fs::create_dir(yard.path("tmp")).unwrap();
        yard
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    /// Makes a bot's folder from a file in `tests/bots` and its parameters.
    pub fn bot(&self, folder: &str, file: &str, params: &str) -> &Self {
        let source = fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/bots").join(file)).unwrap();
        self.write(&format!("{folder}/{file}"), source)
            .write(&format!("{folder}/bot.toml"), format!("[params]\n{params}"))
    }

    /// `tiltyard` with these words. `examples/...` means the project's.
    pub fn command(&self, words: &str) -> Command {
        let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        let word = |word: &str| if word.starts_with("examples/") { project.join(word) } else { word.into() };
        let mut command = Command::new(env!("CARGO_BIN_EXE_tiltyard"));
        command.args(words.split_whitespace().map(word));
        self.prepare(command)
    }

    /// The same, run by a shell once that has done this, such as `ulimit -n 20`. It may set `UNDER` to a command to run under.
    pub fn command_after(&self, script: &str, words: &str) -> Command {
        let (plain, mut shell) = (self.command(words), Command::new("sh"));
        shell
            .args(["-c", &format!("{script} && exec $UNDER \"$0\" \"$@\"")])
            .arg(plain.get_program())
            .args(plain.get_args());
        self.prepare(shell)
    }

    /// Gives a command the folder, and the cache that all tests share.
    pub fn prepare(&self, mut command: Command) -> Command {
        command.current_dir(self.0.path()).env("TMPDIR", self.path("tmp")).stdin(Stdio::null());
        command.env("TILTYARD_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        command
    }

    pub fn run(&self, words: &str) -> Ran {
        Ran::of(&mut self.command(words))
    }

    /// The one line that a successful command prints with `--json`.
    pub fn json(&self, words: &str) -> Value {
        self.run(&format!("{words} --json")).succeeds().json()
    }

    pub fn start(&self, words: &str) -> Running {
        Running(self.command(words).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
    }

    /// The live processes whose working directory is one of this yard's scratch folders.
    pub fn bot_processes(&self) -> Vec<Pid> {
        let scratch = self.path("tmp").canonicalize().unwrap();
        let processes = fs::read_dir("/proc").unwrap().flatten();
        let ours = processes.filter(|entry| {
            fs::read_link(entry.path().join("cwd")).is_ok_and(|cwd| cwd.starts_with(&scratch))
        });
        ours.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)).collect()
    }

    /// The first file of this name that a bot has made in its scratch folder, once there is one.
    pub fn await_scratch_file(&self, name: &str) -> PathBuf {
        let inside =
            |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let find = || {
            inside(self.path("tmp"))
                .flat_map(inside)
                .map(|folder| folder.join(name))
                .find(|file| file.exists())
        };
        wait_for(name, find)
    }

    pub fn has_scratch_folders(&self) -> bool {
        fs::read_dir(self.path("tmp")).unwrap().next().is_some()
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!err.contains("panicked"), "{command:?}\n{err}");
        Self { status: output.status.code().unwrap(), out, err }
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        assert_eq!(self.status, 0, "{}{}", self.out, self.err);
        self
    }

    /// Insists on this exit status, and on each of these pieces in the message.
    #[track_caller]
    pub fn fails(self, status: i32, pieces: &[&str]) -> Self {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        assert_contains(&self.err, pieces);
        self
    }

    pub fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

/// A process that the test started, and ends whatever happens.
pub struct Running(pub Child);

impl Running {
    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.0), signal).unwrap();
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[track_caller]
pub fn assert_contains(text: &str, pieces: &[&str]) {
    for piece in pieces {
        assert!(text.contains(piece), "{piece:?} is not in:\n{text}");
    }
}

/// Polls until there is something. The deadline only keeps a failure from hanging.
#[track_caller]
pub fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(60), "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// One field of each object in a list, as text.
pub fn column(list: &Value, key: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    list.as_array().unwrap().iter().map(|item| text(&item[key])).collect()
}

/// A seat's forfeit as `kind: message`, or nothing.
pub fn forfeit(seat: &Value) -> String {
    let part = |key: &str| seat["forfeit"][key].as_str();
    part("kind").zip(part("message")).map(|(kind, message)| format!("{kind}: {message}")).unwrap_or_default()
}

/// Every file within a folder.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}
