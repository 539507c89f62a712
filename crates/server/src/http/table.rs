//! Every route, with its rule. There is no other way to add one.

use self::Body::{Files, Small};
use self::Rule::{Anyone, Author, Instructor, Member, Player, Student};
use super::{Reply, Visit};
use crate::error::Result;
use crate::pages::{api, desk, door, enrolment, finals, handing_in, matches, student};

/// Who may use a route.
#[derive(Clone, Copy, PartialEq)]
pub enum Rule {
    Anyone,
    /// Whoever is signed in.
    Member,
    /// Any student, on their own behalf.
    Student,
    /// The student who is `{account}`, and the instructor.
    Author,
    /// The students who played in `{match}`, and the instructor.
    Player,
    Instructor,
}

/// How much a route's body may hold.
#[derive(Clone, Copy, PartialEq)]
pub enum Body {
    Small,
    Files,
}

type Page = fn(&Visit) -> Result<Reply>;

pub struct Route {
    /// A route that has one is for POST, and any other for GET.
    pub body: Option<Body>,
    pub path: &'static str,
    pub rule: Rule,
    pub page: Page,
}

const fn get(path: &'static str, rule: Rule, page: Page) -> Route {
    Route { body: None, path, rule, page }
}

const fn post(path: &'static str, rule: Rule, body: Body, page: Page) -> Route {
    Route { body: Some(body), path, rule, page }
}

pub static ROUTES: &[Route] = &[
    get("/health", Anyone, api::health),
    get("/metrics", Anyone, api::metrics),
    get("/style.css", Anyone, door::style),
    get("/script.js", Anyone, door::script),
    get("/", Anyone, door::home),
    get("/join", Anyone, door::sign_in_form),
    post("/join", Anyone, Small, door::sign_in),
    post("/leave", Member, Small, door::sign_out),
    get("/ladder/", Member, matches::ladder),
    get("/ladder/data/{*path}", Member, matches::ladder_document),
    get("/api/me", Student, api::identity),
    post("/api/versions", Student, Files, api::hand_in),
    get("/api/versions/{number}", Student, api::version),
    post("/versions", Student, Files, handing_in::hand_in),
    post("/active", Student, Small, handing_in::choose),
    post("/challenges", Student, Small, student::challenge),
    get("/students/{account}", Author, student::page),
    get("/students/{account}/versions/{number}", Author, handing_in::download),
    get("/matches/{match}/", Player, matches::viewer),
    get("/matches/{match}/data/{*path}", Player, matches::viewer_document),
    get("/matches/{match}/replay", Player, matches::download),
    get("/desk", Instructor, desk::page),
    get("/log", Instructor, desk::log),
    post("/roster", Instructor, Files, enrolment::enrol),
    post("/deadline", Instructor, Small, desk::set_deadline),
    post("/ladder", Instructor, Small, desk::set_ladder),
    post("/erase", Instructor, Small, desk::erase_term),
    post("/students/{account}/link", Instructor, Small, enrolment::new_link),
    post("/students/{account}/revoke", Instructor, Small, enrolment::revoke),
    post("/students/{account}/extension", Instructor, Small, desk::extend),
    post("/students/{account}/disqualify", Instructor, Small, desk::disqualify),
    post("/students/{account}/erase", Instructor, Small, desk::erase_student),
    post("/final", Instructor, Small, finals::start),
    get("/final/files/{name}", Instructor, finals::download),
    get("/final/pages/{section}/", Instructor, finals::pages),
    get("/final/pages/{section}/data/{*path}", Instructor, finals::document),
];

/// The method and path of every route, so that a test can hold each to a rule.
pub fn routes() -> impl Iterator<Item = (&'static str, &'static str)> {
    ROUTES.iter().map(|route| (if route.body.is_some() { "POST" } else { "GET" }, route.path))
}
