//! Serving one source on the loopback address, on a machine that others may share.
//!
//! Anyone there can connect, so every path begins with a secret token. Any web page can make the
//! user's browser connect, so Host and Origin are checked too. No path ever names a file.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use tiltyard_core::Seed;

use crate::{Failure, Source, served_page};

const LARGEST_ORDER: usize = 64 << 10;
const HEADERS: [(HeaderName, &str); 4] = [
    (header::CACHE_CONTROL, "no-store"),
    (header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
];

/// A server on a thread of its own, which lasts as long as the process.
pub struct Server {
    port: u16,
    shared: Arc<Shared>,
}

struct Shared {
    source: OnceLock<Arc<dyn Source>>,
    token: String,
    ticket: String,
    ticket_is_spent: AtomicBool,
}

impl Server {
    /// Takes a port, or with 0 any free one. Requests wait until there is something to [`show`](Self::show).
    pub fn start(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        let port = listener.local_addr()?.port();
        let secret = || Seed::secret().map(|seed| seed.to_string()[..32].to_owned());
        let (token, ticket) = (secret()?, secret()?);
        let shared =
            Arc::new(Shared { source: OnceLock::new(), token, ticket, ticket_is_spent: false.into() });
        let routes = Router::new()
            .route("/{token}", get(async |Path(token): Path<String>| Redirect::to(&format!("/{token}/"))))
            .route("/{token}/", get(front))
            .route("/{token}/data/{*path}", get(document))
            .route("/{token}/order", post(order))
            .fallback(async || Failure::Missing)
            .layer(DefaultBodyLimit::max(LARGEST_ORDER))
            .layer(middleware::from_fn_with_state(Arc::clone(&shared), guard))
            .with_state(Arc::clone(&shared));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        std::thread::Builder::new()
            .spawn(move || runtime.block_on(axum::serve(listener, routes).into_future()))?;
        Ok(Self { port, shared })
    }

    /// Gives it what it serves from now on. There is no second time.
    pub fn show(&self, source: Arc<dyn Source>) {
        self.shared.source.get_or_init(|| source);
    }

    /// The port that it has.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// The page's address, which is a secret.
    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.shared.token)
    }

    /// An address that leads there only once: other users can read a browser's command line.
    pub fn address_for_browser(&self) -> String {
        format!("http://127.0.0.1:{}/{}", self.port, self.shared.ticket)
    }
}

async fn guard(State(shared): State<Arc<Shared>>, request: Request, next: Next) -> Response {
    let is_ours = is_from_our_page(request.headers());
    // Hashes are compared in constant time.
    let given = blake3::hash(request.uri().path().split('/').nth(1).unwrap_or_default().as_bytes());
    let is_given = |secret: &str| given == blake3::hash(secret.as_bytes());
    let mut response = if is_ours && is_given(&shared.token) {
        next.run(request).await
    } else if is_ours && is_given(&shared.ticket) && !shared.ticket_is_spent.swap(true, Ordering::Relaxed) {
        Redirect::to(&format!("/{}/", shared.token)).into_response()
    } else {
        (StatusCode::FORBIDDEN, "Open the whole address that tiltyard printed. It changes at each run.")
            .into_response()
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn is_from_our_page(headers: &HeaderMap) -> bool {
    let text = |name| headers.get(name).map(|value: &HeaderValue| value.to_str().unwrap_or_default());
    let host = text(header::HOST).unwrap_or_default();
    // The port may be any, since SSH can forward from another.
    let name =
        host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    ["127.0.0.1", "localhost", "[::1]"].contains(&name)
        && text(header::ORIGIN).is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
}

async fn front(State(shared): State<Arc<Shared>>) -> Result<Html<String>, Failure> {
    consult(shared, |source| Ok(Html(served_page(source)?))).await
}

async fn document(
    State(shared): State<Arc<Shared>>,
    Path((_, path)): Path<(String, String)>,
) -> Result<Response, Failure> {
    consult(shared, move |source| source.document(&path.split('/').collect::<Vec<_>>())).await.map(packed)
}

async fn order(State(shared): State<Arc<Shared>>, body: Bytes) -> Result<Response, Failure> {
    consult(shared, move |source| source.order(&body)).await.map(packed)
}

/// Sources read disks and wait for bots, which the server's own thread must not.
async fn consult<T: Send + 'static>(
    shared: Arc<Shared>,
    ask: impl FnOnce(&dyn Source) -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    tokio::task::spawn_blocking(move || ask(&**shared.source.wait())).await.map_err(io::Error::other)?
}

fn packed(document: Vec<u8>) -> Response {
    ([(header::CONTENT_TYPE, "application/json"), (header::CONTENT_ENCODING, "gzip")], document)
        .into_response()
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let status = match self {
            Self::Missing => StatusCode::NOT_FOUND,
            Self::BadInput(_) => StatusCode::UNPROCESSABLE_ENTITY,
            Self::Store(_) | Self::Host(_) => StatusCode::INTERNAL_SERVER_ERROR,
        };
        (status, self.to_string()).into_response()
    }
}
