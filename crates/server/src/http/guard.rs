//! What every request goes through before its page: who is asking, from where, and whether they may.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use axum::Router;
use axum::extract::{FromRequestParts, RawPathParams, Request};
use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use axum::response::Response;
use axum::routing::{MethodFilter, on};
use serde_json::json;
use tokio::sync::Semaphore;

use super::form::{Form, MOST_KB_AT_ONCE};
use super::reply::{cookie_name, respond};
use super::table::{Body, ROUTES, Route, Rule};
use super::{Reply, Visit, Who};
use crate::app::App;
use crate::error::{Error, Result};
use crate::lock;
use crate::monitor::log;
use crate::time::now;
use crate::token::Token;

/// One student's further requests wait, so that nobody can take up every thread.
const MOST_EACH: usize = 3;
const SMALL_BODY: usize = 16 << 10;
const LARGEST_ROSTER_MB: u32 = 16;

struct Guard {
    app: &'static App,
    turns: Mutex<HashMap<Who, Arc<Semaphore>>>,
    /// The memory for bodies that are arriving, in kB.
    room: Semaphore,
}

pub fn router(app: &'static App) -> Router {
    let guard = Guard { app, turns: Mutex::default(), room: Semaphore::new(MOST_KB_AT_ONCE) };
    let guard: &Guard = Box::leak(Box::new(guard));
    let add = |router: Router, route: &'static Route| {
        let method = if route.body.is_some() { MethodFilter::POST } else { MethodFilter::GET };
        router.route(route.path, on(method, move |request| guard.answer(route, request)))
    };
    let missing = move || async move { respond(app, Err(Error::Missing), false) };
    ROUTES.iter().fold(Router::new(), add).fallback(missing).method_not_allowed_fallback(missing)
}

impl Guard {
    async fn answer(&'static self, route: &'static Route, request: Request) -> Response {
        let (app, start, mut who) = (self.app, Instant::now(), Who::Nobody);
        let reply = self.admit(route, request, &mut who).await;
        if let Err(error @ (Error::Host(_) | Error::DiskFull)) = &reply {
            app.metrics.note_failure(route.path, error);
        }
        let is_for_program = route.path.starts_with("/api/") || route.path.contains("/data/");
        let response = respond(app, reply, is_for_program);
        let status = response.status().as_u16();
        app.metrics.note_response(status, start.elapsed());
        if route.body.is_some() {
            let who = match who {
                Who::Nobody => json!(null),
                Who::Student(id) => json!(id),
                Who::Instructor => json!("instructor"),
            };
            log(
                "request",
                json!({ "route": route.path, "who": who, "status": status, "ms": start.elapsed().as_millis() as u64 }),
            );
        }
        response
    }

    async fn admit(&'static self, route: &'static Route, request: Request, who: &mut Who) -> Result<Reply> {
        let (app, (mut head, body)) = (self.app, request.into_parts());
        let parts = RawPathParams::from_request_parts(&mut head, &()).await.map_err(|_| Error::Missing)?;
        let parts = parts.iter().map(|(name, part)| (name.to_owned(), part.to_owned())).collect();
        if route.body.is_some() && !is_from_here(app, &head.headers) {
            return Err(forbidden(
                "This form came from another site. Open the server's own page, and send it from there.",
            ));
        }
        // No browser sends this header by itself, so another site cannot borrow it as it can a cookie.
        let bearer = text(&head.headers, header::AUTHORIZATION).and_then(Token::find);
        let token = bearer.clone().or_else(|| cookie(app, &head.headers));
        let seal = token.as_ref().map(Token::seal);
        let form = Form::of_query(head.uri.query().unwrap_or_default());
        let shown_seal = seal.map(|seal| seal.to_string()).unwrap_or_default();
        let mut visit = Visit { app, who: Who::Nobody, seal: shown_seal, at: now(), form, parts };
        let allowed;
        (visit, allowed) = aside(move || {
            visit.who = token.map_or(Ok(Who::Nobody), |token| identify(app, &token))?;
            let allowed = apply(route.rule, &visit);
            Ok((visit, allowed))
        })
        .await?;
        *who = visit.who;
        allowed?;

        let turns = matches!(who, Who::Student(_)).then(|| {
            Arc::clone(lock(&self.turns).entry(*who).or_insert_with(|| Arc::new(Semaphore::new(MOST_EACH))))
        });
        // An upload takes all but one, which leaves a student one upload at a time, and their pages.
        let needed = if route.body == Some(Body::Files) { MOST_EACH as u32 - 1 } else { 1 };
        let turn = match turns {
            Some(turns) => Some(turns.acquire_many_owned(needed).await.map_err(Error::host)?),
            None => None,
        };
        // Not earlier, or requests that wait behind each other could outlast a deadline.
        visit.at = now();
        let mut room = None;
        if let Some(kind) = route.body {
            let most = match kind {
                Body::Small => SMALL_BODY,
                Body::Files if *who == Who::Instructor => (LARGEST_ROSTER_MB as usize) << 20,
                Body::Files => (app.setup.settings.upload_mb as usize) << 20,
            };
            (visit.form, room) = Form::read(&head.headers, body, most, &self.room).await?;
            let is_sealed = blake3::Hash::from_hex(visit.form.text("seal")).ok() == seal;
            if route.rule != Rule::Anyone && bearer.is_none() && !is_sealed {
                return Err(forbidden(
                    "This form is out of date, or not this server's. Reload its page, and send it again.",
                ));
            }
        }
        // A client may leave, but its page goes on being made, and so keeps its turn.
        aside(move || {
            let _held = (turn, room);
            (route.page)(&visit)
        })
        .await
    }
}

/// Pages read disks, which the thread that serves connections must not.
async fn aside<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(Error::host)?
}

pub fn identify(app: &App, token: &Token) -> Result<Who> {
    app.records.read(|book| {
        Ok(match book.holder_of(token)? {
            Some(id) => Who::Student(id),
            None if book.term()?.instructor == Some(token.hash()) => Who::Instructor,
            None => Who::Nobody,
        })
    })
}

fn apply(rule: Rule, visit: &Visit) -> Result<()> {
    let is_allowed = match (rule, visit.who) {
        (Rule::Anyone, _) => true,
        (_, Who::Nobody) => {
            let text = "You are not signed in, or your link has been revoked. Your instructor can give you a new one.";
            return Err(Error::Refused(StatusCode::UNAUTHORIZED, text.to_owned()));
        }
        (Rule::Member, _) => true,
        (rule, Who::Instructor) => rule != Rule::Student,
        (Rule::Student, Who::Student(_)) => true,
        (Rule::Author, Who::Student(id)) => visit.part("account").ok() == Some(id),
        (Rule::Player, Who::Student(id)) => {
            visit.app.records.read(|book| book.accounts_in(visit.part("match")?))?.contains(&Some(id))
        }
        (Rule::Instructor, Who::Student(_)) => false,
    };
    match visit.who {
        _ if is_allowed => Ok(()),
        Who::Instructor => Err(forbidden("Only a student can do this: enrol yourself, and use that link.")),
        _ => Err(forbidden("This is not yours, or is no longer kept.")),
    }
}

/// A program sends neither header.
fn is_from_here(app: &App, headers: &HeaderMap) -> bool {
    match (text(headers, HeaderName::from_static("sec-fetch-site")), text(headers, header::ORIGIN)) {
        (Some(site), _) => ["same-origin", "none"].contains(&site),
        (None, Some(origin)) => {
            origin == app.address
                || origin.split_once("://").is_some_and(|(_, host)| Some(host) == text(headers, header::HOST))
        }
        (None, None) => true,
    }
}

fn cookie(app: &App, headers: &HeaderMap) -> Option<Token> {
    let name = cookie_name(app);
    let lines =
        headers.get_all(header::COOKIE).into_iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
    lines.into_iter().find_map(|line| {
        Token::find(line.split(';').find_map(|pair| pair.trim().strip_prefix(&name)?.strip_prefix('='))?)
    })
}

fn text(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

fn forbidden(text: &str) -> Error {
    Error::Refused(StatusCode::FORBIDDEN, text.to_owned())
}
