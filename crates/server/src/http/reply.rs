//! What a page answers, and the headers that go with it.

use std::fs::File;
use std::io::Read;

use axum::body::Body;
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use futures_util::stream;

use crate::app::App;
use crate::error::Result;
use crate::pages::door::apology;
use crate::token::Token;

const POLICY: &str = "default-src 'none'; style-src 'self'; script-src 'self'; img-src data:; connect-src 'self'; \
                      form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
const HEADERS: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::CACHE_CONTROL, "no-store"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
];
const COOKIE_SECONDS: u32 = 120 * 24 * 3600;

pub enum Reply {
    Page(String),
    /// The page of `view`, which has its own policy inside it.
    Viewer(String),
    /// Gzipped JSON for that.
    Document(Vec<u8>),
    /// With its media type.
    Text(&'static str, String),
    /// A name that holds nothing from a user, and the content.
    Download(String, Body),
    SeeOther(String),
    /// Signs in or out, and goes home.
    Cookie(Option<Token>),
}

impl Reply {
    pub fn json(value: &impl serde::Serialize) -> Result<Self> {
        Ok(Self::Text("application/json", serde_json::to_string(value)? + "\n"))
    }

    pub fn file(name: &str, mut file: File) -> Self {
        let chunks = std::iter::from_fn(move || {
            let mut chunk = Vec::new();
            (&mut file)
                .take(64 << 10)
                .read_to_end(&mut chunk)
                .map(|size| (size > 0).then_some(chunk))
                .transpose()
        });
        Self::Download(name.to_owned(), Body::from_stream(stream::iter(chunks)))
    }
}

/// Browsers share a host's cookies among its ports, so each server has its own name. Over TLS, the prefix keeps
/// other hosts of the domain from setting it.
pub fn cookie_name(app: &App) -> String {
    let prefix = if is_secure(app) { "__Host-" } else { "" };
    format!("{prefix}tiltyard-{}", &blake3::hash(app.address.as_bytes()).to_hex()[..8])
}

fn is_secure(app: &App) -> bool {
    app.address.starts_with("https:")
}

pub fn respond(app: &App, reply: Result<Reply>, is_for_program: bool) -> Response {
    let mut response = match reply {
        Ok(Reply::Page(html)) => Html(html).into_response(),
        Ok(Reply::Viewer(html)) => {
            ([(header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'")], Html(html)).into_response()
        }
        Ok(Reply::Document(packed)) => {
            ([(header::CONTENT_TYPE, "application/json"), (header::CONTENT_ENCODING, "gzip")], packed)
                .into_response()
        }
        Ok(Reply::Text(kind, text)) => {
            ([(header::CONTENT_TYPE, format!("{kind}; charset=utf-8"))], text).into_response()
        }
        Ok(Reply::Download(name, content)) => {
            let disposition = format!("attachment; filename=\"{name}\"");
            let headers = [
                (header::CONTENT_TYPE, "application/octet-stream"),
                (header::CONTENT_DISPOSITION, &disposition),
            ];
            (headers, content).into_response()
        }
        Ok(Reply::SeeOther(path)) => Redirect::to(&path).into_response(),
        Ok(Reply::Cookie(token)) => {
            let (value, age) = token.as_ref().map_or(("", 0), |token| (token.secret(), COOKIE_SECONDS));
            let (name, secure) = (cookie_name(app), if is_secure(app) { "; Secure" } else { "" });
            let cookie = format!("{name}={value}; Path=/; Max-Age={age}; HttpOnly; SameSite=Lax{secure}");
            ([(header::SET_COOKIE, cookie)], Redirect::to("/")).into_response()
        }
        Err(error) if is_for_program => (error.status(), error.in_public() + "\n").into_response(),
        Err(error) => (error.status(), Html(apology(app, &error))).into_response(),
    };
    let challenge =
        (response.status() == StatusCode::UNAUTHORIZED).then_some((header::WWW_AUTHENTICATE, "Bearer"));
    for (name, value) in HEADERS.into_iter().chain(challenge) {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
