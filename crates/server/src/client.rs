//! A student's side of the routes under `/api`.

use std::net::IpAddr;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use serde::de::DeserializeOwned;
use tiltyard_core::text::{quote, shorten};
use tiltyard_core::{Files, bad_input};
use ureq::http::{Response, Uri};
use ureq::{Agent, Body};

use crate::token::Token;
use crate::{Handed, Identity, archive};

const PATIENCE: Duration = Duration::from_secs(30);

/// Talks to one server, as one student.
pub struct Client {
    agent: Agent,
    origin: String,
    bearer: String,
    is_exposed: bool,
}

impl Client {
    /// `server` may be the address of any of its pages, and `secret` a token or a whole link.
    pub fn new(server: &str, secret: &str) -> Result<Self> {
        let typed = server.trim().split('#').next().unwrap_or_default();
        let uri: Uri = typed.parse().unwrap_or_default();
        let (Some(scheme @ ("http" | "https")), Some(authority)) = (uri.scheme_str(), uri.authority()) else {
            return Err(bad_input!(
                "{} is no server's address: it begins with https:// or http://",
                quote(typed)
            )
            .into());
        };
        let token = Token::find(secret)
            .ok_or_else(|| anyhow!("that is not one whole token: copy all of your private link"))?;
        let host = authority.host().trim_matches(['[', ']']);
        let is_local = host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback());
        // It fails only if there is one already.
        #[expect(
            deprecated,
            reason = "ring lacks post-quantum ciphers, but the other provider is minutes of C to build"
        )]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let config = Agent::config_builder().http_status_as_error(false).max_redirects(0);
        let config = config.timeout_connect(Some(PATIENCE)).timeout_global(Some(20 * PATIENCE));
        let config = if is_local { config.proxy(None) } else { config };
        Ok(Self {
            agent: config.build().into(),
            origin: format!("{scheme}://{authority}"),
            bearer: format!("Bearer {}", token.secret()),
            is_exposed: scheme == "http" && !is_local,
        })
    }

    /// Whether others on the network could read the token.
    pub fn is_exposed(&self) -> bool {
        self.is_exposed
    }

    /// Whose token it is.
    pub fn identity(&self) -> Result<Identity> {
        self.get("me")
    }

    /// Adds a version. Once this returns, the server has it for good.
    pub fn hand_in(&self, files: &Files, identity: &Identity) -> Result<Handed> {
        if files.is_empty() {
            bail!("there is no file in that: name your bot's file or folder");
        }
        self.hand_in_zip(&archive::of_files(files)?, identity)
    }

    /// The same for a bot that is zipped already.
    pub fn hand_in_zip(&self, zip: &[u8], Identity { upload_mb, .. }: &Identity) -> Result<Handed> {
        if zip.len() > (*upload_mb as usize) << 20 {
            bail!(
                "zipped, the bot is over {upload_mb} MB, the most that the server takes: leave out what is not needed"
            );
        }
        let request =
            self.agent.post(format!("{}/api/versions", self.origin)).header("authorization", &self.bearer);
        self.read(request.content_type("application/zip").send(zip))
    }

    /// A version as it now stands.
    pub fn version(&self, number: u32) -> Result<Handed> {
        self.get(&format!("versions/{number}"))
    }

    fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        self.read(
            self.agent
                .get(format!("{}/api/{path}", self.origin))
                .header("authorization", &self.bearer)
                .call(),
        )
    }

    fn read<T: DeserializeOwned>(&self, answer: Result<Response<Body>, ureq::Error>) -> Result<T> {
        let origin = &self.origin;
        let lost = |error| anyhow!("cannot reach {origin} ({error}): check the address and your connection");
        let mut answer = answer.map_err(lost)?;
        let (status, text) = (answer.status(), answer.body_mut().read_to_string().map_err(lost)?);
        match answer.body().mime_type() {
            Some("application/json") if status.is_success() => serde_json::from_str(&text)
                .map_err(|error| anyhow!("cannot read the server's answer ({error}): upgrade tiltyard")),
            Some("text/plain") if status.is_client_error() || status.is_server_error() => {
                bail!("{}", shorten(text.trim(), 1000))
            }
            _ => bail!(
                "{origin} answers {status}, and not as a tiltyard server: check the address, or try again later"
            ),
        }
    }
}
