//! A class server that is running, and its visitors. A benchmark uses these too.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use ureq::Agent;
use ureq::http::{HeaderMap, Request};

pub const BOUNDARY: &str = "between-parts";

/// It is killed when this is dropped.
pub struct Served {
    pub child: Child,
    pub address: String,
    /// The instructor's, if this start printed one.
    pub link: Option<String>,
}

/// Someone with a token, or with none.
#[derive(Clone)]
pub struct Visitor {
    agent: Agent,
    pub address: String,
    pub token: String,
}

pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    /// Unzipped, if it was sent zipped.
    pub bytes: Vec<u8>,
}

impl Served {
    pub fn start(command: &mut Command) -> Self {
        let mut served = Self {
            child: command.stdout(Stdio::piped()).spawn().unwrap(),
            address: String::new(),
            link: None,
        };
        let mut lines = BufReader::new(served.child.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let mut next = || lines.next().expect("the server has ended");
        served.address = next().rsplit(' ').next().unwrap().to_owned();
        served.link = next().starts_with("Sign in").then(|| next().trim().to_owned());
        served
    }

    /// Whoever has this link or token.
    pub fn visitor(&self, link: &str) -> Visitor {
        let config = Agent::config_builder().http_status_as_error(false).max_redirects(0).proxy(None);
        let agent = config.input_buffer_size(16 << 10).output_buffer_size(16 << 10).build().into();
        Visitor { agent, address: self.address.clone(), token: link.rsplit('#').next().unwrap().to_owned() }
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

impl Visitor {
    pub fn try_send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Result<Answer, ureq::Error> {
        let mut request = Request::builder().method(method).uri(format!("{}{path}", self.address));
        let bearer = format!("Bearer {}", self.token);
        for (name, value) in
            headers.iter().chain(Some(&("authorization", &*bearer)).filter(|_| !self.token.is_empty()))
        {
            request = request.header(*name, *value);
        }
        let answer = if method == "GET" {
            self.agent.run(request.body(())?)
        } else {
            self.agent.run(request.body(body)?)
        };
        let (head, mut body) = answer?.into_parts();
        let mut bytes = body.with_config().limit(1 << 28).read_to_vec()?;
        if head.headers.contains_key("content-encoding") {
            flate2::read::GzDecoder::new(&std::mem::take(&mut bytes)[..]).read_to_end(&mut bytes)?;
        }
        Ok(Answer { status: head.status.as_u16(), headers: head.headers, bytes })
    }

    pub fn get(&self, path: &str) -> Answer {
        self.try_send("GET", path, &[], &[]).unwrap()
    }

    /// Each file is a field, a name and a content.
    pub fn try_upload(&self, path: &str, files: &[(&str, &str, &[u8])]) -> Result<Answer, ureq::Error> {
        let mut body = Vec::new();
        for (field, name, content) in files {
            let head = format!(
                "--{BOUNDARY}\r\nContent-Disposition: form-data; name=\"{field}\"; filename=\"{name}\"\r\n\r\n"
            );
            body.extend([head.as_bytes(), content, b"\r\n"].concat());
        }
        body.extend(format!("--{BOUNDARY}--\r\n").bytes());
        self.try_send(
            "POST",
            path,
            &[("content-type", &format!("multipart/form-data; boundary={BOUNDARY}"))],
            &body,
        )
    }

    pub fn hand_in(&self, python: &str) -> Answer {
        self.try_upload("/api/versions", &[("files", "bot.py", python.as_bytes())]).unwrap()
    }

    /// The links that this roster gives, in order of name.
    pub fn enrol(&self, roster: &str) -> Vec<String> {
        self.try_upload("/roster", &[("roster", "roster.csv", roster.as_bytes())])
            .unwrap()
            .is(200)
            .between("<code>", "<")
    }
}

impl Answer {
    #[track_caller]
    pub fn is(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{}\n{:?}", self.text(), self.headers);
        self
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_slice(&self.is(200).bytes).unwrap()
    }

    /// Every stretch of the text between these two.
    pub fn between(&self, before: &str, after: &str) -> Vec<String> {
        self.text().split(before).skip(1).map(|rest| rest.split(after).next().unwrap().to_owned()).collect()
    }
}
