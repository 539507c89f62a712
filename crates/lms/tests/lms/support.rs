//! Making downloads and grades, and looking at what came of them.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use tiltyard_lms::{Download, Error, Grade, Sheet, Student, Submission, System};

pub const BOT: &[u8] = b"def act(turn):\n    return turn.legal[0]\n";

pub type Entries<'a> = &'a [(&'a str, &'a [u8])];

pub fn zip(entries: Entries) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn tar(entries: Entries) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, content) in entries {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        tar.append_data(&mut header, name, *content).unwrap();
    }
    tar.into_inner().unwrap()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A scratch folder, in which everything is unpacked to `a/b/into`, so that an escape stays within it.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn out(&self) -> PathBuf {
        self.path("a/b/into")
    }

    pub fn file(&self, name: &str, content: &[u8]) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    pub fn folder(&self, name: &str, entries: Entries) -> PathBuf {
        entries.iter().for_each(|(path, content)| _ = self.file(&format!("{name}/{path}"), content));
        self.path(name)
    }

    pub fn unpack(&self, path: &Path) -> Result<Download, Error> {
        Download::unpack(path, &self.out())
    }

    pub fn download(&self, entries: Entries) -> Download {
        self.unpack(&self.file("download.zip", &zip(entries))).unwrap()
    }

    pub fn one(&self, name: &str, content: &[u8]) -> Submission {
        tiltyard_lms::unpack_one(&self.file(name, content), &self.out()).unwrap()
    }
}

/// Everything under a folder but folders, in order.
pub fn tree(root: &Path) -> Vec<String> {
    let mut paths = Vec::new();
    let mut folders = vec![root.to_owned()];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
            assert!(!entry.file_type().unwrap().is_symlink(), "{entry:?}");
            match entry.path() {
                path if path.is_dir() => folders.push(path),
                path => paths.push(path.strip_prefix(root).unwrap().to_str().unwrap().to_owned()),
            }
        }
    }
    paths.sort();
    paths
}

pub fn files(submission: &Submission) -> Vec<String> {
    tree(submission.folder.as_ref().unwrap())
}

pub fn content(submission: &Submission, path: &str) -> String {
    fs::read_to_string(submission.folder.as_ref().unwrap().join(path)).unwrap()
}

pub fn refusal(submission: &Submission) -> &str {
    submission.folder.as_ref().unwrap_err()
}

pub fn notes(submission: &Submission) -> String {
    submission.receipt.notes.join("\n")
}

pub fn names(download: &Download) -> Vec<&str> {
    download.submissions.iter().map(|submission| submission.name.as_str()).collect()
}

#[track_caller]
pub fn assert_has(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "{part:?} is not in {text:?}");
}

pub fn with_id(name: &str, id: &str) -> Student {
    Student { id: Some(id.into()), ..Student::named(name) }
}

pub fn with_login(name: &str, login: &str) -> Student {
    Student { login: Some(login.into()), ..Student::named(name) }
}

pub fn grade(student: Student, mark: impl Into<Option<f64>>) -> Grade {
    let submission = format!("{} {}", student.name, student.id.as_deref().unwrap_or_default());
    Grade { student, submission, mark: mark.into(), reason: "Won 3, lost 1".into() }
}

pub fn sheet(from: System, grades: &[Grade]) -> Sheet<'_> {
    Sheet { title: "Bot tournament", out_of: Some(100.0), from, grades }
}

/// By a reader that is not ours. Every row must be as long as the header.
pub fn parse(bytes: &[u8], delimiter: u8) -> Vec<Vec<String>> {
    let text = tiltyard_core::text::decode(bytes);
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).delimiter(delimiter).from_reader(text.as_bytes());
    reader.deserialize().map(Result::unwrap).collect()
}
