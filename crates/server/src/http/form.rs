//! A request's body, read within bounds of size, time and memory.

use std::convert::Infallible;
use std::time::Duration;

use axum::body::Body;
use axum::http::{HeaderMap, StatusCode, header};
use futures_util::{StreamExt, stream};
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::{Instant, timeout_at};

use crate::error::{Error, Result};
use crate::records::Upload;

/// For all the bodies that are arriving.
pub const MOST_KB_AT_ONCE: usize = 96 << 10;
/// A body has this long, and a second more for each [`SLOWEST`] bytes that have come.
const GRACE: Duration = Duration::from_secs(10);
const SLOWEST: usize = 50_000;
/// A form may have as many other fields again.
const MOST_FILES: usize = 200;
/// For a form's own lines, beyond the files in it.
const WRAPPING: usize = 64 << 10;

#[derive(Default)]
pub struct Form {
    fields: Vec<(String, String)>,
    /// With the names of their fields.
    files: Vec<(String, Upload)>,
}

type Room = Option<SemaphorePermit<'static>>;

impl Form {
    pub fn of_query(query: impl AsRef<[u8]>) -> Self {
        Self { fields: form_urlencoded::parse(query.as_ref()).into_owned().collect(), files: Vec::new() }
    }

    /// A field without the spaces around it. One that is missing is empty.
    pub fn text(&self, name: &str) -> &str {
        self.fields.iter().find(|(own, _)| own == name).map_or("", |(_, value)| value.trim())
    }

    pub fn files(&self, field: &str) -> Vec<&Upload> {
        self.files.iter().filter(|(own, _)| own == field).map(|(_, file)| file).collect()
    }

    /// Also gives its share of `room`, to be held for as long as the form is.
    pub async fn read(
        headers: &HeaderMap,
        body: Body,
        most: usize,
        room: &'static Semaphore,
    ) -> Result<(Self, Room)> {
        let (bytes, room) = receive(headers, body, most, room).await?;
        let kind = headers.get(header::CONTENT_TYPE).and_then(|kind| kind.to_str().ok()).unwrap_or_default();
        let form = match kind.split(';').next().unwrap_or_default().trim().to_ascii_lowercase().as_str() {
            "application/x-www-form-urlencoded" if bytes.len() <= WRAPPING => Self::of_query(bytes),
            "multipart/form-data" => Self::of_parts(kind, bytes).await?,
            "application/zip" => {
                let file = Upload { name: "bot.zip".to_owned(), content: bytes };
                Self { fields: Vec::new(), files: vec![("files".to_owned(), file)] }
            }
            _ => return Err(malformed("it is neither a form nor a zip")),
        };
        if form.files.iter().map(|(_, file)| file.content.len()).sum::<usize>() > most {
            return Err(too_large(most));
        }
        Ok((form, room))
    }

    async fn of_parts(kind: &str, bytes: Vec<u8>) -> Result<Self> {
        let boundary = multer::parse_boundary(kind).map_err(malformed)?;
        let mut parts = multer::Multipart::new(stream::iter([Ok::<_, Infallible>(bytes)]), boundary);
        let mut form = Self::default();
        for _ in 0..=2 * MOST_FILES {
            let Some(part) = parts.next_field().await.map_err(malformed)? else { return Ok(form) };
            let (field, name) =
                (part.name().unwrap_or_default().to_owned(), part.file_name().map(str::to_owned));
            let content = part.bytes().await.map_err(malformed)?;
            match name {
                // That is how a browser sends a field in which no file was chosen.
                Some(name) if name.is_empty() && content.is_empty() => {}
                Some(name) => form.files.push((field, Upload { name, content: content.into() })),
                None => form.fields.push((field, String::from_utf8_lossy(&content).into_owned())),
            }
            if form.files.len() > MOST_FILES {
                break;
            }
        }
        Err(Error::too_large(format!("That is over {MOST_FILES} files: put them in one zip.")))
    }
}

async fn receive(
    headers: &HeaderMap,
    body: Body,
    most: usize,
    room: &'static Semaphore,
) -> Result<(Vec<u8>, Room)> {
    let declared = headers.get(header::CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok());
    let allowed = most + most.min(WRAPPING);
    if declared.is_some_and(|length: usize| length > allowed) {
        return Err(too_large(most));
    }
    let (start, mut chunks, mut bytes, mut held) =
        (Instant::now(), body.into_data_stream(), Vec::new(), Room::None);
    loop {
        let earned = start + GRACE + Duration::from_secs((bytes.len() / SLOWEST) as u64);
        let chunk =
            timeout_at(earned.min(Instant::now() + 3 * GRACE), chunks.next()).await.map_err(|_| {
                Error::Refused(
                    StatusCode::REQUEST_TIMEOUT,
                    "That came too slowly: try again on a better connection.".into(),
                )
            })?;
        let Some(chunk) = chunk.transpose().map_err(malformed)? else { return Ok((bytes, held)) };
        if bytes.len() + chunk.len() > allowed {
            return Err(too_large(most));
        }
        bytes.extend(&chunk);
        // Small forms need no share, so that uploads cannot keep them out.
        let wanted = (bytes.len().saturating_sub(WRAPPING) >> 10)
            - held.as_ref().map_or(0, SemaphorePermit::num_permits);
        let more = room.try_acquire_many(wanted as u32).map_err(|_| {
            Error::Refused(
                StatusCode::SERVICE_UNAVAILABLE,
                "Many uploads are arriving: try again in a moment.".into(),
            )
        })?;
        match &mut held {
            Some(held) => held.merge(more),
            None => held = Some(more),
        }
    }
}

fn too_large(most: usize) -> Error {
    Error::too_large(match most >> 20 {
        0 => "That is too much text for this form: shorten it.".to_owned(),
        mb => format!("That is over {mb} MB, the most that the server takes: leave out what is not needed."),
    })
}

fn malformed(cause: impl std::fmt::Display) -> Error {
    let cause = tiltyard_core::text::shorten(&cause.to_string(), 200).into_owned();
    Error::Refused(
        StatusCode::BAD_REQUEST,
        format!("That did not arrive whole, or cannot be read ({cause}): send it again."),
    )
}
