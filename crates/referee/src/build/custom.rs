//! Bots that speak the protocol themselves: executables, and folders whose `bot.toml` says how to run.

use std::path::{Path, PathBuf};

use tiltyard_core::text::quote;

use super::{Language, Workshop, tools};
use crate::Unfit;
use crate::bot::Command;
use crate::entry::manifest::Manifest;
use crate::entry::sources::{Sources, has_ending, is_program};

/// Programs whose absence is the host's fault. Any other unknown name is more likely a slip.
const WELL_KNOWN: [&str; 30] = [
    "bash", "bun", "cargo", "cc", "clang", "clang++", "cmake", "deno", "dotnet", "g++", "gcc", "gfortran",
    "ghc", "go", "julia", "kotlinc", "lua", "luajit", "make", "mono", "node", "ocaml", "perl", "php",
    "pypy3", "racket", "Rscript", "ruby", "rustc", "swipl",
];

/// How to run a submission that has no source and no `run`.
pub fn only_executable(sources: &Sources) -> Result<String, Unfit> {
    let mut programs = sources.files.iter().filter(|(_, file)| is_program(file));
    let why = match (programs.next(), programs.next(), sources.files.keys().next()) {
        (Some((path, _)), None, _) => return Ok(format!("./{}", path.display())),
        (Some((first, _)), Some((second, _)), _) => {
            let (first, second) = (first.display(), second.display());
            format!(
                "{first} and {second} could each be the bot: choose one with run = [\"./{first}\"] in bot.toml"
            )
        }
        (_, _, Some(file)) if has_ending(file, &["zip", "tar", "gz", "tgz", "7z", "rar"]) => {
            format!("{} is an archive: unpack it", quote(&file.to_string_lossy()))
        }
        (_, _, Some(file)) => format!(
            "{} is not a bot: a bot is .py, .java or .cpp source, an executable for this system, or a folder with bot.toml",
            quote(&file.to_string_lossy()),
        ),
        _ => "it has no files".to_owned(),
    };
    Err(Unfit::Broken(why))
}

/// Runs the manifest's `build`, and returns its `run` with the folder that holds the result.
pub fn build(
    workshop: &Workshop,
    sources: &Sources,
    manifest: &Manifest,
) -> Result<(Command, PathBuf), Unfit> {
    let step =
        (!manifest.build.is_empty()).then(|| command(workshop, sources, &manifest.build)).transpose()?;
    let mut run = command(workshop, sources, &manifest.run)?;
    let built = workshop.cached(sources, &[], |bench| step.iter().try_for_each(|step| bench.run(step)))?;
    if run.program.is_relative() {
        run.program = built.join(&run.program);
        // On Windows a compiler adds an ending to the name that it is given.
        if !run.program.is_file() && tools::on_path(run.program.as_ref()).next().is_none() {
            let program = quote(&manifest.run[0]);
            return Err(Unfit::Broken(format!(
                "bot.toml: there is no program {program} to run: check its name"
            )));
        }
    }
    Ok((run, built))
}

/// The command for a list of words. It can use the kit languages that it seems to need.
fn command(workshop: &Workshop, sources: &Sources, words: &[String]) -> Result<Command, Unfit> {
    let name = words[0].as_str();
    let own = sources.files.get(Path::new(name.trim_start_matches("./")));
    let first_line = own.and_then(|file| file.strip_prefix(b"#!")?.split(|&byte| byte == b'\n').next());
    let interpreter = first_line.map_or(name.into(), String::from_utf8_lossy);
    let named = match interpreter.rsplit(['/', ' ']).find(|word| !word.is_empty() && !word.starts_with('-')) {
        Some("python" | "python3") => Some(Language::Python),
        Some("java" | "javac") => Some(Language::Java),
        Some("g++" | "c++") => Some(Language::Cpp),
        _ => None,
    };
    let mut tools = Vec::new();
    for language in Language::ALL {
        if named == Some(language) {
            tools.insert(0, workshop.tool(language)?);
        } else if sources.ending_in(language.kit().endings).next().is_some() {
            tools.extend(workshop.tool(language).ok());
        }
    }

    let mut command = match name {
        "python" | "python3" | "java" | "g++" | "c++" if own.is_none() => tools[0].command.clone(),
        "javac" if own.is_none() => {
            Command { program: tools[0].command.program.with_file_name(name), ..Command::default() }
        }
        _ if own.is_some() || name.contains(std::path::is_separator) => {
            Command { program: Path::new(".").join(name), ..Command::default() }
        }
        _ => installed(name)?,
    };
    let env = tools.iter().flat_map(|tool| tool.command.env.clone()).filter(|(key, _)| *key != "PATH");
    command.env = env.chain([tools::path_with(tools.iter().map(|tool| &tool.command.program))]).collect();
    command.readable.extend(tools.iter().flat_map(|tool| tool.command.readable.clone()));
    Ok(command.args(&words[1..]))
}

/// A program on the host's path. Outside the system's folders, only its own file can be read.
fn installed(name: &str) -> Result<Command, Unfit> {
    match tools::on_path(name.as_ref()).next() {
        Some(proxy) if name == "rustc" => Ok(rust_compiler(proxy)),
        Some(program) => {
            Ok(Command { readable: tools::beyond_system([program.clone()]), program, ..Command::default() })
        }
        None if WELL_KNOWN.contains(&name) => {
            Err(Unfit::Missing(format!("{name} was not found: install it")))
        }
        None => Err(Unfit::Broken(format!(
            "bot.toml: there is no program {}; one that the build makes is written \"./NAME\"",
            quote(name)
        ))),
    }
}

/// rustup's `rustc` only starts the real one, which needs all of its toolchain.
fn rust_compiler(proxy: PathBuf) -> Command {
    let toolchain = tools::ask(&proxy, &["--print", "sysroot"]).map(|(path, _)| PathBuf::from(path.trim()));
    let real =
        toolchain.as_ref().map(|folder| folder.join("bin").join(proxy.file_name().unwrap_or_default()));
    let program = real.filter(|real| real.is_file()).unwrap_or(proxy);
    let readable =
        tools::beyond_system(toolchain.map(|folder| folder.join("lib")).into_iter().chain([program.clone()]));
    Command { program, readable, ..Command::default() }
}
