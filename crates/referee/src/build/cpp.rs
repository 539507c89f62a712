//! C++ bots.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use memchr::memmem;
use tiltyard_core::LAYER;
use tiltyard_sandbox::os;

use super::bench::{Bench, host};
use super::kit::{Kit, RULES, Ready};
use super::tools::{self, Tool};
use crate::Unfit;
use crate::bot::Command;
use crate::entry::sources::Sources;

pub const KIT: Kit = Kit {
    name: "C++",
    endings: &["cpp", "cc", "cxx"],
    files: &[
        ("include/tiltyard.hpp", include_str!("../../../../kits/cpp/tiltyard.hpp")),
        ("fork.cpp", include_str!("../../../../kits/cpp/fork.cpp")),
        ("json.cpp", include_str!("../../../../kits/cpp/json.cpp")),
        ("trace.cpp", include_str!("../../../../kits/cpp/trace.cpp")),
        ("main.cpp", include_str!("../../../../kits/cpp/main.cpp")),
    ],
    find_tool,
    prepare,
    build,
    run,
};

pub const WITH_HEADERS: [&str; 6] = ["cpp", "cc", "cxx", "hpp", "hh", "h"];

const COMPILE: [&str; 5] = ["-std=c++17", "-O2", "-pipe", "-pthread", "-c"];
/// For the bot's own files: line numbers, and a clean crash where a function ends without `return`.
const EXPLAIN: [&str; 3] = ["-g1", "-fsanitize=return", "-fsanitize-undefined-trap-on-error"];
const DEBUGGABLE: [&str; 2] = ["-O0", "-g2"];
/// For a course's file that is not C++17: the courses used older compilers.
const OLDER: [&str; 2] = ["-std=gnu++14", "-fpermissive"];
/// What `trace.o` needs after it. The kit has no such file where that does not link.
const TRACING: [&str; 2] = ["-lbacktrace", "-Wl,--wrap=__cxa_throw"];
const PROGRAM: &str = if cfg!(windows) { ".bot.exe" } else { ".bot" };
/// Starts the program in the kit, whether or not the bot has a `main`. Apple's linker cannot wrap.
const ENTER_KIT: &str = if cfg!(target_os = "macos") { "-Wl,-e,___wrap_main" } else { "-Wl,--wrap=main" };
/// On Windows it is the linker that gives a program the stack that it has elsewhere.
const STACK: Option<&str> = if cfg!(windows) { Some("-Wl,--stack,8388608") } else { None };

/// Ways to link, best first: loading libraries is most of a short match's cost. The first that
/// works is kept in the kit's folder, as a file of options for the compiler.
const LINKINGS: [&str; 3] = ["-static", "-static-libstdc++ -static-libgcc", ""];
const LINK_OPTIONS: &str = "link-options";

/// What a bot may define: each function's name and parameters in an object file, and in source.
const FUNCTIONS: [(&str, &str, &str); 4] = [
    ("_Z3act", "RN8tiltyard4TurnE", "act(tiltyard::Turn& turn)"),
    ("_Z8on_start", "RN8tiltyard4TurnE", "on_start(tiltyard::Turn& turn)"),
    ("_Z7on_tell", "RN8tiltyard4TurnE", "on_tell(tiltyard::Turn& turn)"),
    ("_Z6on_end", "RKN8tiltyard4JsonE", "on_end(const tiltyard::Json& scores)"),
];

/// How an object file names `Turn::fork`, and the members of `Fork`.
const FORKING: [&str; 2] = ["8tiltyard4Turn4fork", "8tiltyard4Fork"];

fn find_tool() -> Result<Tool, String> {
    let describe = |program: PathBuf| {
        // A compiler cache wants to write outside the sandbox; the real compiler is further on.
        let real = os::real_path(&program).ok().filter(|real| !real.to_string_lossy().ends_with("ccache"))?;
        let version = tools::ask(&program, &["--version"])?.0.lines().next()?.to_owned();
        let prefix = real.parent()?.parent()?;
        // The kit is written for the C++ runtime of GCC and Clang, which Microsoft's is not.
        let target = Some(tools::ask(&program, &["-dumpmachine"])?.0).filter(|it| !it.contains("msvc"))?;
        let folders =
            ["bin", "include", "lib", "lib64", "libexec", target.trim()].map(|name| prefix.join(name));
        let (readable, env) = (tools::beyond_system(folders), vec![tools::path_with([&real])]);
        Some(Tool { version, command: Command { program, env, readable, ..Command::default() } })
    };
    tools::candidates("TILTYARD_CXX", &["g++", "clang++", "c++"]).into_iter().find_map(describe).ok_or_else(
        || {
            let how =
                tools::how_to_install("apt install g++", "xcode-select --install", "g++, from msys2.org");
            format!("no working C++17 compiler was found: install one ({how}), or name it in TILTYARD_CXX")
        },
    )
}

fn prepare(tool: &Tool, bench: &mut Bench) -> Result<(), Unfit> {
    // Before glibc 2.34 a static program with threads links and then crashes, so each way is run.
    const PROBE: &str = "#include <thread>\nint main() { std::thread([] {}).join(); }\n";
    fs::write(bench.folder().join("probe.cpp"), PROBE).map_err(host)?;
    let compiler = || tool.command.clone();
    bench.run(&compiler().args(COMPILE).args([
        "-Iinclude",
        "fork.cpp",
        "json.cpp",
        "main.cpp",
        "probe.cpp",
    ]))?;
    if cfg!(target_os = "linux") {
        bench.run(&compiler().args(COMPILE).args(["trace.cpp"]))?;
        match bench.run(&compiler().args(["-pthread", "trace.o", "probe.o", "-o", "probe"]).args(TRACING)) {
            Err(Unfit::Broken(_)) => fs::remove_file(bench.folder().join("trace.o")).map_err(host)?,
            linked => linked?,
        }
    }
    let mut outcome = Ok(());
    for options in LINKINGS {
        fs::write(bench.folder().join(LINK_OPTIONS), format!("-pthread {options}")).map_err(host)?;
        outcome = bench.run(&compiler().args([&format!("@{LINK_OPTIONS}"), "probe.o", "-o", "probe"]));
        // The last way needs no trying, which a scratch folder on a noexec drive would not allow.
        if options.is_empty() {
            break;
        }
        outcome = outcome.and_then(|()| {
            os::set_mode(&bench.folder().join("probe"), 0o700).map_err(host)?;
            bench.run(&Command { program: "./probe".into(), ..compiler() })
        });
        if !matches!(outcome, Err(Unfit::Broken(_))) {
            break;
        }
    }
    outcome
}

fn build(kit: &Ready, bench: &mut Bench, sources: &Sources, entry: Option<&str>) -> Result<(), Unfit> {
    let entry = entry.map(|entry| sources.find(entry, KIT.endings)).transpose()?;
    let compiler = || kit.tool.command.clone().reading(&kit.folder);
    // A course's layer has a file of all that its students take for granted.
    let prelude = entry.filter(|entry| entry.starts_with(LAYER)).map(|_| format!("{LAYER}/prelude.hpp"));
    let (mut objects, mut code) = (Vec::new(), Vec::new());
    // On Windows a layer has no weak definitions: it comes last, and the first of two is taken.
    let layer_yields = cfg!(windows) && prelude.is_some();
    let mut files = files_to_compile(sources, entry)?;
    files.sort_by_key(|path| layer_yields && path.starts_with(LAYER));
    for path in files {
        let object = format!(".{}.o", objects.len());
        let relative = format!("-fdebug-prefix-map={}=.", bench.folder().display());
        let include =
            [OsString::from("-I."), "-I".into(), kit.folder.join("include").into(), relative.into()];
        // A name that begins with a dash or an at sign would be taken for an option.
        let plain = path.to_string_lossy().starts_with(char::is_alphanumeric);
        let file = if plain { path.clone() } else { Path::new(".").join(path) };
        let compile = compiler().args(COMPILE).args(EXPLAIN).args(include).args([file]).args(["-o", &object]);
        let compile = compile.args(DEBUGGABLE.into_iter().filter(|_| kit.for_debugger));
        let compile = compile.args(prelude.iter().flat_map(|prelude| ["-include", prelude]));
        bench.run(&compile).or_else(|unfit| match unfit {
            Unfit::Broken(_) if prelude.is_some() => bench.run(&compile.args(OLDER)).or(Err(unfit)),
            unfit => Err(unfit),
        })?;
        code.extend(fs::read(bench.folder().join(&object)).map_err(host)?);
        objects.push(object);
    }

    let has = |symbol: &str| memmem::find(&code, symbol.as_bytes()).is_some();
    for (name, parameters, right) in FUNCTIONS {
        // With a `const` too many or too few it is another function, which would never be called.
        let near_misses = ["RN8tiltyard", "RKN8tiltyard", "N8tiltyard"];
        if !has(&format!("{name}{parameters}"))
            && near_misses.iter().any(|start| has(&format!("{name}{start}")))
        {
            return Err(Unfit::Broken(format!("a function has the wrong parameter: write {right}")));
        }
    }
    let (has_act, has_main) = (has(&[FUNCTIONS[0].0, FUNCTIONS[0].1].concat()), has("main\0"));
    let speaks_protocol = sources.files.values().any(|file| memmem::find(file, b"ready").is_some());
    // On macOS the order of the files is the order in which their globals are made.
    let first = has_act.then(|| kit.folder.join("main.o"));
    let mut link = compiler().args(first).args(&objects).args([kit.folder.join("json.o")]).args(STACK);
    if has_act {
        link = link.args([ENTER_KIT]);
        if kit.folder.join("trace.o").exists() {
            link = link.args([kit.folder.join("trace.o")]).args(TRACING);
        }
    } else if !(has_main && speaks_protocol) {
        return Err(Unfit::Broken(NO_ACT.to_owned()));
    }
    if FORKING.into_iter().any(has) {
        // The rules are a shared library, which a static program cannot load.
        link = link.args(["fork.o", RULES].map(|file| kit.folder.join(file))).args(["-pthread"]);
    } else {
        let mut options = OsString::from("@");
        options.push(kit.folder.join(LINK_OPTIONS));
        link = link.args([options]);
    }
    bench.run(&link.args(layer_yields.then_some("-Wl,--allow-multiple-definition")).args(["-o", PROGRAM]))
}

const NO_ACT: &str = "it has no function `act`. The smallest bot is:\n\
    #include \"tiltyard.hpp\"\n\
    tiltyard::Json act(tiltyard::Turn& turn) { return turn.rng.choice(turn.legal); }";

fn run(kit: &Ready, built: &Path, _: Option<PathBuf>) -> io::Result<Command> {
    let (rules, Command { program: compiler, readable, .. }) = (kit.folder.join(RULES), &kit.tool.command);
    // Only on Linux does a program record where its libraries were when it was linked.
    let env = match std::env::consts::OS {
        "windows" => vec![tools::path_with([&rules, compiler])],
        "macos" => vec![("DYLD_LIBRARY_PATH", kit.folder.clone().into())],
        _ => Vec::new(),
    };
    Ok(Command { program: built.join(PROGRAM), env, readable: readable.clone(), ..Command::default() }
        .reading(&rules))
}

/// Every source file, but for other versions of the bot than `entry`.
fn files_to_compile<'a>(sources: &'a Sources, entry: Option<&PathBuf>) -> Result<Vec<&'a PathBuf>, Unfit> {
    let mut files: Vec<_> = sources.ending_in(KIT.endings).map(|(path, _)| path).collect();
    files.retain(|path| !is_included(path, sources));
    files.retain(|path| entry.is_none_or(|entry| entry == *path || !defines_act(&sources.files[*path])));
    let mut bots = files.iter().filter(|path| defines_act(&sources.files[**path])).map(|path| path.display());
    match (bots.next(), bots.next()) {
        (Some(first), Some(second)) => Err(Unfit::Broken(format!(
            "{first} and {second} could each be the bot: choose one with entry = \"{first}\" in bot.toml"
        ))),
        _ => Ok(files),
    }
}

/// Whether another file includes this one, so that compiling it too would define everything twice.
fn is_included(path: &Path, sources: &Sources) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let endings = [format!("\"{name}\""), format!("/{name}\""), format!("<{name}>"), format!("/{name}>")];
    let includes = |line: &str| {
        line.trim_start().starts_with("#include") && endings.iter().any(|end| line.contains(end))
    };
    let others = sources.ending_in(&WITH_HEADERS).filter(|(other, _)| *other != path);
    others.filter_map(|(_, file)| str::from_utf8(file).ok()).any(|text| text.lines().any(includes))
}

/// Whether a line begins a definition of `act`, as opposed to declaring it or being a comment.
fn defines_act(source: &[u8]) -> bool {
    let begins = |line: &str| line.trim_start().trim_start_matches("tiltyard::").starts_with("Json act(");
    String::from_utf8_lossy(source).lines().any(|line| begins(line) && !line.trim_end().ends_with(");"))
}
