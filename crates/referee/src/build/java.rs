//! Java bots.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use super::bench::Bench;
use super::kit::{Kit, Ready, entry_point};
use super::tools::{self, Tool};
use crate::Unfit;
use crate::bot::Command;
use crate::entry::sources::Sources;

pub const KIT: Kit = Kit {
    name: "Java",
    endings: &["java"],
    files: &[
        ("src/Bot.java", include_str!("../../../../kits/java/tiltyard/Bot.java")),
        ("src/Build.java", include_str!("../../../../kits/java/tiltyard/Build.java")),
        ("src/Fork.java", include_str!("../../../../kits/java/tiltyard/Fork.java")),
        ("src/Inbox.java", include_str!("../../../../kits/java/tiltyard/Inbox.java")),
        ("src/Json.java", include_str!("../../../../kits/java/tiltyard/Json.java")),
        ("src/JsonReader.java", include_str!("../../../../kits/java/tiltyard/JsonReader.java")),
        ("src/Rng.java", include_str!("../../../../kits/java/tiltyard/Rng.java")),
        ("src/Run.java", include_str!("../../../../kits/java/tiltyard/Run.java")),
        ("src/Sim.java", include_str!("../../../../kits/java/tiltyard/Sim.java")),
        ("src/Students.java", include_str!("../../../../kits/java/tiltyard/Students.java")),
        ("src/Trace.java", include_str!("../../../../kits/java/tiltyard/Trace.java")),
        ("src/Turn.java", include_str!("../../../../kits/java/tiltyard/Turn.java")),
    ],
    find_tool,
    prepare,
    build,
    run,
};

/// One collector thread for a bot's one core, and no files
/// outside the scratch folder. The optimising compiler stays on: its threads count as the bot's
/// time, but a search runs half as fast without it. Inlining the kit's parser and forks into a search
/// would be half of that compiler's work in a short match.
const FLAGS: [&str; 13] = [
    "-XX:+UseSerialGC",
    "-Xss8m",
    "-XX:CompileCommand=quiet",
    "-XX:CompileCommand=dontinline,tiltyard.Fork::*",
    "-XX:CompileCommand=dontinline,tiltyard.Json::write*",
    "-XX:CompileCommand=dontinline,tiltyard.JsonReader::*",
    "-XX:CompileCommand=dontinline,tiltyard.Sim::*",
    "-XX:-UsePerfData",
    "-XX:+DisableAttachMechanism",
    "-XX:+DisplayVMOutputToStderr",
    "-Dfile.encoding=UTF-8",
    "-Djava.awt.headless=true",
    "-Djava.io.tmpdir=.",
];

fn find_tool() -> Result<Tool, String> {
    tools::candidates("TILTYARD_JAVA", &["java"]).iter().find_map(|java| describe(java)).ok_or_else(|| {
        let how = tools::how_to_install("apt install default-jdk-headless", "from adoptium.net", "from adoptium.net");
        format!(
            "no working JDK for Java 11 or later was found: install one ({how}), or name its java in TILTYARD_JAVA"
        )
    })
}

fn describe(java: &Path) -> Option<Tool> {
    // Its folder's name may be in any script. The setting was renamed in Java 19.
    let [old, new] = ["-Dsun.stderr.encoding=UTF-8", "-Dstderr.encoding=UTF-8"];
    let (_, settings) = tools::ask(java, &[old, new, "-XshowSettings:properties", "-version"])?;
    let property =
        |name: &str| settings.lines().find_map(|line| line.trim().strip_prefix(name)?.strip_prefix(" = "));
    let (home, version) = (PathBuf::from(property("java.home")?), property("java.version")?);
    let tool = |name| home.join("bin").join(name).with_extension(env::consts::EXE_EXTENSION);
    if property("java.specification.version")?.parse::<u32>().ok()? < 11 || !tool("javac").exists() {
        return None;
    }
    // Distributions move a JDK's settings to /etc and leave links.
    let mut paths = vec![home.clone()];
    links_under(&home.join("conf"), &mut paths);
    links_under(&home.join("lib"), &mut paths);
    let command = Command {
        program: tool("java"),
        readable: tools::beyond_system(paths),
        // A heap that starts alike on every host, and large enough that a search seldom collects.
        heap_flags: Some(|mb| [format!("-Xms{}m", mb.min(32)), format!("-Xmx{mb}m")]),
        ..Command::default()
    };
    Some(Tool { version: version.to_owned(), command: command.args(FLAGS) })
}

fn links_under(folder: &Path, links: &mut Vec<PathBuf>) {
    if folder.is_symlink() {
        return links.push(folder.to_owned());
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        links_under(&entry.path(), links);
    }
}

fn prepare(tool: &Tool, bench: &mut Bench) -> Result<(), Unfit> {
    let javac = ["-m", "jdk.compiler/com.sun.tools.javac.Main", "-d", ".", "-XDstringConcat=inline"];
    bench.run(&compiler(tool).args(javac).args(KIT.files.iter().map(|(name, _)| name)))
}

fn build(kit: &Ready, bench: &mut Bench, _: &Sources, entry: Option<&str>) -> Result<(), Unfit> {
    let command =
        compiler(&kit.tool).args(["-cp".as_ref(), kit.folder.as_os_str(), "tiltyard.Build".as_ref()]);
    bench.run(&command.args(entry).reading(&kit.folder))
}

fn run(kit: &Ready, built: &Path, rules: Option<PathBuf>) -> io::Result<Command> {
    let (uses_kit, class) = entry_point(built)?;
    let class_path =
        env::join_paths([&kit.folder, &built.join(".classes"), built]).map_err(io::Error::other)?;
    let java = kit.tool.command.clone().args(["-cp".into(), class_path]).reading(&kit.folder);
    Ok(java.args(uses_kit.then_some("tiltyard.Run")).args([class]).args(rules.filter(|_| uses_kit)))
}

/// A JVM for a short job.
fn compiler(tool: &Tool) -> Command {
    tool.command.clone().args(["-Xms128m", "-XX:TieredStopAtLevel=1"])
}
