//! Zip files, for handing in and for downloads.

use std::fs::{self, File};
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use tiltyard_core::Files;
use tiltyard_core::text::slashed;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub fn of_files(files: &Files) -> io::Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, content) in files {
        archive.start_file(slashed(path).to_string_lossy(), SimpleFileOptions::default())?;
        archive.write_all(content)?;
    }
    Ok(archive.finish()?.into_inner())
}

/// Writes a zip that unpacks to a copy of the folder, under this name.
pub fn of_folder(folder: &Path, name: &str, into: File) -> io::Result<()> {
    let mut archive = ZipWriter::new(into);
    let options = SimpleFileOptions::default().large_file(true).compression_level(Some(1));
    for path in files_in(folder)? {
        archive.start_file(slashed(&Path::new(name).join(&path)).to_string_lossy(), options)?;
        io::copy(&mut File::open(folder.join(path))?, &mut archive)?;
    }
    archive.finish()?.sync_all()
}

/// The paths of all files within a folder, from there.
pub fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let (mut files, mut folders) = (Vec::new(), vec![PathBuf::new()]);
    while let Some(inner) = folders.pop() {
        for entry in fs::read_dir(folder.join(&inner))? {
            let entry = entry?;
            if entry.file_type()?.is_dir() { &mut folders } else { &mut files }
                .push(inner.join(entry.file_name()));
        }
    }
    files.sort();
    Ok(files)
}
