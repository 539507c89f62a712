//! Python bots.

use std::io;
use std::path::{Path, PathBuf};

use super::bench::Bench;
use super::kit::{Kit, Ready, entry_point};
use super::tools::{self, Tool};
use crate::Unfit;
use crate::bot::Command;
use crate::entry::sources::Sources;

pub const KIT: Kit = Kit {
    name: "Python",
    endings: &["py"],
    files: &[
        ("tiltyard/__init__.py", include_str!("../../../../kits/python/tiltyard/__init__.py")),
        ("tiltyard/_arrays.py", include_str!("../../../../kits/python/tiltyard/_arrays.py")),
        ("tiltyard/_build.py", include_str!("../../../../kits/python/tiltyard/_build.py")),
        ("tiltyard/_calls.py", include_str!("../../../../kits/python/tiltyard/_calls.py")),
        ("tiltyard/_command.py", include_str!("../../../../kits/python/tiltyard/_command.py")),
        ("tiltyard/_debug.py", include_str!("../../../../kits/python/tiltyard/_debug.py")),
        ("tiltyard/_doubts.py", include_str!("../../../../kits/python/tiltyard/_doubts.py")),
        ("tiltyard/_editor.py", include_str!("../../../../kits/python/tiltyard/_editor.py")),
        ("tiltyard/_fork.py", include_str!("../../../../kits/python/tiltyard/_fork.py")),
        ("tiltyard/_results.py", include_str!("../../../../kits/python/tiltyard/_results.py")),
        ("tiltyard/_run.py", include_str!("../../../../kits/python/tiltyard/_run.py")),
        ("tiltyard/_wire.py", include_str!("../../../../kits/python/tiltyard/_wire.py")),
        ("tiltyard/game/__init__.py", include_str!("../../../../kits/python/tiltyard/game/__init__.py")),
        ("tiltyard/game/_chance.py", include_str!("../../../../kits/python/tiltyard/game/_chance.py")),
        ("tiltyard/game/_drawing.py", include_str!("../../../../kits/python/tiltyard/game/_drawing.py")),
        ("tiltyard/game/_fork.py", include_str!("../../../../kits/python/tiltyard/game/_fork.py")),
        ("tiltyard/game/_host.py", include_str!("../../../../kits/python/tiltyard/game/_host.py")),
        ("tiltyard/game/_match.py", include_str!("../../../../kits/python/tiltyard/game/_match.py")),
        ("tiltyard/game/_rules.py", include_str!("../../../../kits/python/tiltyard/game/_rules.py")),
        ("tiltyard/game/_strict.py", include_str!("../../../../kits/python/tiltyard/game/_strict.py")),
    ],
    find_tool,
    prepare,
    build,
    run,
};

/// Prints the version, the interpreter, and then all that it reads. A virtual environment's own
/// folder is not among these, since it may well be the folder of submissions.
const DESCRIBE: &str = r#"
import os, site, sys
assert sys.version_info >= (3, 9)
print(sys.version.split()[0], sys.executable, *site.getsitepackages(), sep="\n")
print(os.path.dirname(os.__file__), os.path.join(sys.prefix, "pyvenv.cfg"), sep="\n")
for folder in ("lib", "lib64"):
    print(os.path.join(sys.base_prefix, folder), os.path.join(sys.base_exec_prefix, folder), sep="\n")
"#;

/// The same seed must give the same match, a bot has one core, and a breakpoint that was left in
/// should not lose a tournament.
const ENV: [(&str, &str); 6] = [
    ("PYTHONBREAKPOINT", "0"),
    ("PYTHONHASHSEED", "0"),
    ("PYTHONUTF8", "1"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
    ("PYTHONNOUSERSITE", "1"),
    ("OMP_NUM_THREADS", "1"),
];

fn find_tool() -> Result<Tool, String> {
    tools::pythons().into_iter().find_map(describe).ok_or_else(|| {
        let how = tools::how_to_install("apt install python3", "from python.org", "from python.org");
        format!(
            "no working Python 3.9 or later was found: install one ({how}), or name it in TILTYARD_PYTHON"
        )
    })
}

pub fn tool_of_venv(venv: &Path) -> Result<Tool, String> {
    ["bin/python", "Scripts/python.exe"].into_iter().find_map(|name| describe(venv.join(name))).ok_or_else(
        || {
            let venv = venv.display();
            format!("{venv} has no working Python 3.9 or later: make it again, with python3 -m venv")
        },
    )
}

fn describe(candidate: PathBuf) -> Option<Tool> {
    let (answer, _) = tools::ask(&candidate, &["-I", "-X", "utf8", "-c", DESCRIBE])?;
    let (version, paths) = answer.split_once('\n')?;
    let program = PathBuf::from(paths.lines().next()?);
    let readable = tools::beyond_system(paths.lines().map(PathBuf::from));
    let env = ENV.map(|(key, value)| (key, value.into())).into();
    Some(Tool {
        version: version.to_owned(),
        command: Command { program, env, readable, ..Command::default() },
    })
}

fn prepare(tool: &Tool, bench: &mut Bench) -> Result<(), Unfit> {
    bench.run(&tool.command.clone().args([
        "-m",
        "compileall",
        "-q",
        "--invalidation-mode",
        "unchecked-hash",
        ".",
    ]))
}

fn build(kit: &Ready, bench: &mut Bench, sources: &Sources, entry: Option<&str>) -> Result<(), Unfit> {
    let entry = entry.map(|entry| sources.find(entry, KIT.endings)).transpose()?;
    bench.run(&call(kit, "_build").args(entry))
}

fn run(kit: &Ready, built: &Path, rules: Option<PathBuf>) -> io::Result<Command> {
    Ok(match entry_point(built)? {
        (true, file) => call(kit, "_run").args([built.as_os_str(), file.as_ref()]).args(rules),
        (false, file) => kit.tool.command.clone().args([built.join(file)]),
    })
}

/// Runs `main` of one of the kit's modules. The kit takes the working directory's place on the
/// import path, so that none of the bot's files can stand in for a module that the kit imports.
pub fn call(kit: &Ready, module: &str) -> Command {
    let code =
        format!("import sys;sys.path[0]=sys.argv[1];import tiltyard.{module} as m;m.main(*sys.argv[2:])");
    kit.tool.command.clone().args(["-c", &code]).args([&kit.folder]).reading(&kit.folder)
}
