//! A real `nats-server`, on a loopback port of its own. The benchmarks use it too.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;

pub struct Server {
    pub process: Child,
    pub port: u16,
}

impl Server {
    /// It keeps its data in the folder. Port -1 is any that is free.
    pub fn start(folder: &Path, port: i32, settings: &str) -> Self {
        let (config, log) = (folder.join("nats.conf"), folder.join("nats.log"));
        fs::create_dir_all(folder).unwrap();
        fs::write(&config, format!("host: 127.0.0.1\nport: {port}\n{settings}")).unwrap();
        let path = format!("{}:/usr/sbin", std::env::var("PATH").unwrap_or_default());
        let mut command = Command::new("nats-server");
        command.env("PATH", path).arg("--config").arg(config).current_dir(folder);
        let process = command.stderr(File::create(&log).unwrap()).spawn();
        let mut server = Self { process: process.expect("scripts/test installs nats-server"), port: 0 };
        for _ in 0..6000 {
            let said = fs::read_to_string(&log).unwrap();
            assert!(server.process.try_wait().unwrap().is_none(), "{said}");
            if said.contains("Server is ready") {
                let (_, port) = said.split_once("client connections on 127.0.0.1:").unwrap();
                server.port = port.lines().next().unwrap().parse().unwrap();
                return server;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        panic!("nats-server did not start");
    }

    /// The flag that leads to it.
    pub fn flag(&self) -> String {
        format!("--nats nats://127.0.0.1:{}", self.port)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

pub const JETSTREAM: &str = "jetstream { store_dir: data }\n";
