//! Reaching a broker.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Result, anyhow};
use async_nats::{Client, ConnectErrorKind, ConnectOptions, Event, ServerAddr};
use tiltyard_core::{BadInput, bad_input};

use crate::Tell;
use crate::wire::SILENCE;

/// Where a broker is, and how to get in. It has no `Debug`, since it holds secrets.
pub struct Access {
    /// Its URL, or several with commas between.
    pub url: String,
    /// Who is asking.
    pub credentials: Option<Credentials>,
    /// The file of the authority that signed its certificate, in place of the system's.
    pub authority: Option<PathBuf>,
    /// The files of this machine's certificate and key.
    pub identity: Option<(PathBuf, PathBuf)>,
}

/// The ways that NATS has to sign in.
pub enum Credentials {
    /// A token.
    Token(String),
    /// A user and a password.
    Password(String, String),
    /// The text of a `.creds` file, or an NKey's seed.
    Key(String),
}

impl Access {
    pub(crate) async fn connect(&self, tell: Tell) -> Result<Client> {
        let servers = self.servers()?;
        self.options(tell)?.connect(servers).await.map_err(|error| {
            let remedy = match error.kind() {
                ConnectErrorKind::Authentication | ConnectErrorKind::AuthorizationViolation => {
                    "check --nats-creds, NATS_TOKEN, or NATS_USER and NATS_PASSWORD"
                }
                _ => "check that nats-server runs there, and with TLS also --nats-ca, --nats-cert and --nats-key",
            };
            anyhow!("cannot connect to the broker at {} ({error}): {remedy}", self.url)
        })
    }

    /// Until this has passed, the URL may hold a secret and is not to be shown.
    fn servers(&self) -> Result<Vec<ServerAddr>, BadInput> {
        if self.url.contains('@') {
            return Err(bad_input!(
                "--nats holds credentials, which every user of this machine could read: \
                 put them in NATS_TOKEN, or in NATS_USER and NATS_PASSWORD"
            ));
        }
        let parse = |url: &str| {
            let server = url.trim().parse().ok();
            server.filter(|server: &ServerAddr| ["nats", "tls"].contains(&server.scheme()))
        };
        let servers: Option<_> = self.url.split(',').map(parse).collect();
        servers.ok_or_else(|| bad_input!("--nats takes a URL such as nats://HOST:4222 or tls://HOST:4222"))
    }

    fn options(&self, tell: Tell) -> Result<ConnectOptions, BadInput> {
        let is_lost = AtomicBool::new(false);
        let mut options = ConnectOptions::new()
            .name("tiltyard")
            .ping_interval(SILENCE)
            .reconnect_delay_callback(|tries| {
                Duration::from_millis(100) * tries.saturating_sub(1).min(10) as u32
            })
            .event_callback(move |event| {
                match event {
                    Event::Disconnected if !is_lost.swap(true, Relaxed) => {
                        tell("Lost the broker; trying again.")
                    }
                    Event::Connected if is_lost.swap(false, Relaxed) => tell("The broker is back."),
                    Event::ServerError(error) => tell(&format!("warning: the broker says: {error}")),
                    _ => {}
                }
                async {}
            });
        if let Some(file) = &self.authority {
            options = options.add_root_certificates(file.clone());
        }
        if let Some((certificate, key)) = self.identity.clone() {
            options = options.add_client_certificate(certificate, key).require_tls(true);
        }
        Ok(match &self.credentials {
            None => options,
            Some(Credentials::Token(token)) => options.token(token.clone()),
            Some(Credentials::Password(user, password)) => {
                options.user_and_password(user.clone(), password.clone())
            }
            Some(Credentials::Key(seed)) if seed.trim().starts_with("SU") => {
                options.nkey(seed.trim().to_owned())
            }
            Some(Credentials::Key(text)) => options.credentials(text).map_err(|_| {
                bad_input!(
                    "--nats-creds is neither a .creds file nor a user's NKey seed: make one with nsc or nk"
                )
            })?,
        })
    }
}
