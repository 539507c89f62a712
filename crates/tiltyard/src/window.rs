//! Getting a page in front of the user: a server, its address, and a browser if there is one.

use std::env;
use std::io::ErrorKind;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Result, anyhow};
use signal_hook::consts::{SIGINT, SIGTERM};
use tiltyard_web::{Server, Source};

use crate::console::tell;
use crate::show::shell_word;

/// How a page is served.
#[derive(clap::Args)]
#[group(id = "window")]
pub struct Window {
    /// Serve the page on this port of 127.0.0.1 [default: any free one]
    #[arg(long, value_name = "PORT", help_heading = "Page")]
    port: Option<u16>,
    /// Only print the page's address. Otherwise $BROWSER, or the desktop's browser, opens it
    #[arg(long, help_heading = "Page")]
    no_open: bool,
}

impl Window {
    /// Takes the port. That comes first, so that no work is done for a page that cannot be served.
    pub fn serve(&self) -> Result<Server> {
        let port = self.port.unwrap_or(0);
        Server::start(port).map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => {
                anyhow!("port {port} is taken: give another --port, or none for any free one")
            }
            _ => anyhow!("cannot serve on port {port} ({error}): give a --port above 1023, or none"),
        })
    }

    /// Shows the source, and tells the user how to get to it.
    pub fn open(&self, server: &Server, source: Arc<dyn Source>) {
        self.open_at(server, source, "");
    }

    /// The same, at one of its pages, such as `#/projector`.
    pub fn open_at(&self, server: &Server, source: Arc<dyn Source>, page: &str) {
        server.show(source);
        let forwarding = forwarding(server.port());
        if let Some(command) = &forwarding {
            tell(format_args!("You are connected by SSH. On your own machine, run this first:\n  {command}"));
        }
        tell(format_args!("The page is at {}{page}\nCtrl-C stops it.", server.address()));
        if !self.no_open {
            // A desktop that is reached over SSH is not the one in front of the user.
            let desktop = if forwarding.is_none() { openers() } else { &[] };
            let desktop = desktop.iter().copied().map(String::from);
            let address = server.address_for_browser() + page;
            // A browser may not return until it is closed.
            std::thread::spawn(move || {
                if !variable("BROWSER").into_iter().chain(desktop).any(|browser| launch(&browser, &address)) {
                    tell("No browser could be started here: open that address in yours.");
                }
            });
        }
    }
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.trim().is_empty())
}

/// The commands by which this desktop, if there is one, opens an address.
fn openers() -> &'static [&'static str] {
    let displays = ["DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME"];
    match env::consts::OS {
        "windows" => &["rundll32 url.dll,FileProtocolHandler"],
        "macos" => &["open"],
        _ if displays.iter().any(|name| variable(name).is_some()) => &["xdg-open", "wslview"],
        _ => &[],
    }
}

fn launch(browser: &str, address: &str) -> bool {
    let mut words = browser.split_whitespace().filter(|&word| word != "%s");
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words).arg(address).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    // It outlives the Ctrl-C that ends us.
    let status = tiltyard_sandbox::os::spawn_apart(&mut command).and_then(|mut browser| browser.wait());
    status.is_ok_and(|status| status.success())
}

/// The command that brings the port to the machine from which the user has logged in.
fn forwarding(port: u16) -> Option<String> {
    let connection = variable("SSH_CONNECTION")?;
    let [_, _, host, ssh_port] = connection.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    let login = variable("USER").map_or(host.to_owned(), |user| format!("{user}@{host}"));
    let ssh_port = if ssh_port == "22" { String::new() } else { format!("-p {} ", shell_word(ssh_port)) };
    Some(format!("ssh -N -L {port}:127.0.0.1:{port} {ssh_port}{}", shell_word(&login)))
}

/// A flag that Ctrl-C, a closed terminal or `kill` raises. A second of those ends the process at once.
pub fn stop_flag() -> Result<Arc<AtomicBool>> {
    let stop = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_default(signal, Arc::clone(&stop))?;
        signal_hook::flag::register(signal, Arc::clone(&stop))?;
    }
    // A terminal that closes may send its signal twice.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(&stop))?;
    Ok(stop)
}

pub fn wait_for(stop: &AtomicBool) {
    while !stop.load(Ordering::Relaxed) {
        std::thread::sleep(Duration::from_millis(50));
    }
}
