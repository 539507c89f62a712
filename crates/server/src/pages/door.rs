//! Signing in and out, and what every page needs.

use askama::Template;
use axum::http::StatusCode;

use super::{Frame, render, to_desk, to_student};
use crate::app::App;
use crate::error::{Error, Result};
use crate::http::{Reply, Visit, Who, identify};
use crate::token::Token;

#[derive(Template)]
#[template(path = "join.html")]
struct Join<'a> {
    frame: Frame<'a>,
}

#[derive(Template)]
#[template(path = "apology.html")]
struct Apology<'a> {
    frame: Frame<'a>,
    heading: &'a str,
    text: String,
}

pub fn home(visit: &Visit) -> Result<Reply> {
    Ok(match visit.who {
        Who::Nobody => Reply::SeeOther("/join".to_owned()),
        Who::Student(account) => to_student(account),
        Who::Instructor => to_desk(),
    })
}

pub fn sign_in_form(visit: &Visit) -> Result<Reply> {
    render(Join { frame: visit.frame() })
}

pub fn sign_in(visit: &Visit) -> Result<Reply> {
    let refuse = |text: &str| Err(Error::Refused(StatusCode::UNAUTHORIZED, text.to_owned()));
    match Token::find(visit.form.text("link")) {
        None => refuse("That is not a whole link: copy all of it, up to its last character."),
        Some(token) if identify(visit.app, &token)? == Who::Nobody => refuse(
            "That link has been revoked, or is another server's. Your instructor can give you a new one.",
        ),
        token => Ok(Reply::Cookie(token)),
    }
}

pub fn sign_out(_: &Visit) -> Result<Reply> {
    Ok(Reply::Cookie(None))
}

pub fn style(_: &Visit) -> Result<Reply> {
    Ok(Reply::Text("text/css", tiltyard_web::style_sheet() + include_str!("../../browser/style.css")))
}

pub fn script(_: &Visit) -> Result<Reply> {
    Ok(Reply::Text("text/javascript", include_str!("../../browser/script.js").to_owned()))
}

pub fn apology(app: &App, error: &Error) -> String {
    let heading = match error.status() {
        StatusCode::UNAUTHORIZED => "Not signed in",
        StatusCode::NOT_FOUND => "Not found",
        status if status.is_server_error() => "That failed",
        _ => "Refused",
    };
    let frame = Frame { title: app.title(), who: Who::Nobody, seal: "" };
    Apology { frame, heading, text: error.in_public() }.render().expect("a string takes every write")
}
