//! A process's three pipes, each with a thread that does the blocking.

use std::io::{self, Read, Write};
use std::process::Child;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use crate::Event;

/// The reads that may wait for the pen. A process that floods its pipes is held up behind them.
const BACKLOG: usize = 4;
/// How long the pipes of a dead process may stay open, as they do if a child of its has escaped.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
enum Stream {
    Output,
    Errors,
}

/// What one read gave: no bytes when the pipe has closed.
type Chunk = (Stream, Vec<u8>);

pub struct Pipes {
    input: Option<Sender<Vec<u8>>>,
    chunks: Receiver<Chunk>,
    /// By [`Stream`].
    open: [bool; 2],
}

impl Pipes {
    /// Takes over a child's pipes. The calling thread is unparked whenever there is something to pass on.
    pub fn of(child: &mut Child) -> io::Result<Self> {
        let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(io::ErrorKind::NotConnected.into());
        };
        let ((input, unsent), (read, chunks)) = (mpsc::channel::<Vec<u8>>(), mpsc::sync_channel(BACKLOG));
        start(move || drop(unsent.iter().try_for_each(|bytes| stdin.write_all(&bytes))))?;
        start(reader(Stream::Output, stdout, read.clone()))?;
        start(reader(Stream::Errors, stderr, read))?;
        Ok(Self { input: Some(input), chunks, open: [true; 2] })
    }

    pub fn send(&self, bytes: &[u8]) {
        if let Some(input) = &self.input {
            let _ = input.send(bytes.to_vec());
        }
    }

    /// Closes the input, after what has been sent.
    pub fn close_input(&mut self) {
        self.input = None;
    }

    pub fn is_mute(&self) -> bool {
        !self.open[Stream::Output as usize]
    }

    pub fn are_closed(&self) -> bool {
        self.open == [false; 2]
    }

    /// Reports one read if there is one, so that no flood keeps the pen from its other work.
    pub fn pass_on(&mut self, report: impl FnMut(Event<'_>)) -> bool {
        !self.are_closed() && self.chunks.try_recv().map(|chunk| self.take(chunk, report)).is_ok()
    }

    /// Reports all that a dead process wrote.
    pub fn drain(&mut self, mut report: impl FnMut(Event<'_>)) {
        self.close_input();
        let deadline = Instant::now() + PATIENCE;
        while !self.are_closed() {
            let left = deadline.checked_duration_since(Instant::now());
            match left.and_then(|left| self.chunks.recv_timeout(left).ok()) {
                Some(chunk) => self.take(chunk, &mut report),
                None => self.open = [false; 2],
            }
        }
    }

    fn take(&mut self, (stream, mut bytes): Chunk, mut report: impl FnMut(Event<'_>)) {
        self.open[stream as usize] = !bytes.is_empty();
        if cfg!(windows) {
            // Lines end alike in every replay. JSON needs no bare carriage return.
            bytes.retain(|&byte| byte != b'\r');
        }
        match stream {
            _ if bytes.is_empty() => {}
            Stream::Output => report(Event::Output(&bytes)),
            Stream::Errors => report(Event::Errors(&bytes)),
        }
    }
}

fn start(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().stack_size(128 << 10).spawn(work).map(drop)
}

fn reader(stream: Stream, mut pipe: impl Read, chunks: SyncSender<Chunk>) -> impl FnOnce() {
    let pen = thread::current();
    move || {
        let mut buffer = vec![0; 64 << 10];
        loop {
            let length = match pipe.read(&mut buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                read => read.unwrap_or(0),
            };
            let sent = chunks.send((stream, buffer[..length].to_vec()));
            pen.unpark();
            if length == 0 || sent.is_err() {
                break;
            }
        }
    }
}
