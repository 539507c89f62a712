//! The NATS protocol by hand, to look into the broker and to say what no real worker would.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::{Value, json};

use super::server::Server;

pub struct Client {
    stream: BufReader<TcpStream>,
    inbox: String,
}

pub struct Message {
    pub subject: String,
    /// Empty if it wants none.
    pub reply: String,
    pub bytes: Vec<u8>,
}

impl Client {
    /// It returns once the broker has the subscriptions.
    pub fn listening(server: &Server, subjects: &[&str]) -> Self {
        let stream = TcpStream::connect(("127.0.0.1", server.port)).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        let inbox = format!("replies.{}", stream.local_addr().unwrap().port());
        let mut client = Self { stream: BufReader::new(stream), inbox: inbox.clone() };
        client.write(b"CONNECT {\"verbose\":false}\r\n");
        for (id, subject) in [&*inbox].iter().chain(subjects).enumerate() {
            client.write(format!("SUB {subject} {id}\r\n").as_bytes());
        }
        client.write(b"PING\r\n");
        while client.line() != "PONG" {}
        client
    }

    /// Any reply comes to a subject that begins with `replies`.
    pub fn send(&mut self, subject: &str, bytes: &[u8]) {
        self.write(
            &[format!("PUB {subject} {} {}\r\n", self.inbox, bytes.len()).as_bytes(), bytes, b"\r\n"]
                .concat(),
        );
    }

    /// Sends one of tiltyard's messages.
    pub fn say(&mut self, subject: &str, body: Value, load: &[u8]) {
        self.send(subject, &[format!("{}\n", json!({"version": 1, "body": body})).as_bytes(), load].concat());
    }

    /// The next message whose subject begins so.
    pub fn next(&mut self, subject: &str) -> Message {
        loop {
            let line = self.line();
            let ["MSG", its_subject, _, reply @ .., length] = &line.split(' ').collect::<Vec<_>>()[..] else {
                continue;
            };
            let mut bytes = vec![0; length.parse().unwrap()];
            self.stream.read_exact(&mut bytes).unwrap();
            if its_subject.starts_with(subject) {
                return Message { subject: (*its_subject).to_owned(), reply: reply.concat(), bytes };
            }
        }
    }

    /// JetStream's answer to a question, such as `STREAM.INFO.NAME`.
    pub fn ask(&mut self, question: &str) -> Value {
        self.send(&format!("$JS.API.{question}"), b"");
        serde_json::from_slice(&self.next("replies").bytes).unwrap()
    }

    fn write(&mut self, bytes: &[u8]) {
        self.stream.get_mut().write_all(bytes).unwrap();
    }

    fn line(&mut self) -> String {
        let mut line = String::new();
        assert!(self.stream.read_line(&mut line).unwrap() > 0, "the broker hung up");
        if line.starts_with("PING") {
            self.write(b"PONG\r\n");
        }
        line.trim_end().to_owned()
    }
}

impl Message {
    pub fn body(&self) -> Value {
        let line = self.bytes.split(|&byte| byte == b'\n').next().unwrap();
        serde_json::from_slice::<Value>(line).unwrap()["body"].take()
    }
}
