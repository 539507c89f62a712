//! A folder that a command writes, and may write again, without ever losing a file of the user's.

use std::collections::HashSet;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail};

/// A line for each file that was written: its hash and its path, as JSON.
const LIST: &str = ".tiltyard-files";

/// A folder that is being written.
pub struct Folder {
    path: PathBuf,
    list: File,
}

impl Folder {
    /// Makes the folder, or clears it of what was last written there. A new private one is its owner's alone.
    pub fn open(path: &Path, is_private: bool) -> Result<Self> {
        let mut earlier = Vec::new();
        for line in fs::read_to_string(path.join(LIST)).unwrap_or_default().lines() {
            let Ok((hash, file)) = serde_json::from_str::<(String, PathBuf)>(line) else { continue };
            let is_inside = file.components().all(|part| matches!(part, Component::Normal(_)));
            let Some(content) = is_inside.then(|| fs::read(path.join(&file)).ok()).flatten() else {
                continue;
            };
            if *blake3::hash(&content).to_hex() != hash {
                let file = path.join(file);
                bail!(
                    "{} has been changed, and is left as it is: move it, or name another folder",
                    file.display()
                );
            }
            earlier.push(file);
        }
        let open = || {
            for file in earlier {
                fs::remove_file(path.join(&file))?;
                let mut folders = file.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty());
                let _ = folders.try_for_each(|folder| fs::remove_dir(path.join(folder)));
            }
            tiltyard_sandbox::os::create_folder(path, if is_private { 0o700 } else { 0o777 })?;
            File::create(path.join(LIST))
        };
        let list = open().with_context(|| format!("cannot write to the folder {}", path.display()))?;
        Ok(Self { path: path.to_owned(), list })
    }

    /// Writes a new file.
    pub fn write(&mut self, file: impl AsRef<Path>, content: impl AsRef<[u8]>) -> Result<()> {
        let file = PathBuf::from(&*file.as_ref().to_string_lossy());
        let (path, content) = (self.path.join(&file), content.as_ref());
        if path.symlink_metadata().is_ok() {
            bail!(
                "{} is there already, and is left as it is: move it, or name another folder",
                path.display()
            );
        }
        let mut write = || -> io::Result<()> {
            writeln!(self.list, "{}", serde_json::json!([&*blake3::hash(content).to_hex(), file]))?;
            fs::create_dir_all(path.parent().unwrap_or(&self.path))?;
            let written = OpenOptions::new().write(true).create_new(true).open(&path)?.write_all(content);
            written.inspect_err(|_| drop(fs::remove_file(&path)))
        };
        write().with_context(|| format!("cannot write {}", path.display()))
    }
}

/// Turns people's names into file names that differ on any file system, and need no quotes in a shell.
#[derive(Default)]
pub struct FileNames(HashSet<String>);

impl FileNames {
    pub fn for_name(&mut self, name: &str) -> String {
        let words: Vec<&str> =
            name.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).collect();
        let plain: String =
            if words.is_empty() { "unnamed".into() } else { words.join("-").chars().take(50).collect() };
        let numbered = (2..).map(|copy| format!("{plain}-{copy}"));
        let mut all = [plain.clone()].into_iter().chain(numbered);
        all.find(|name| self.0.insert(name.to_lowercase())).expect("the numbers never run out")
    }
}

#[cfg(test)]
mod tests {
    use super::FileNames;

    #[test]
    fn names_become_distinct_and_harmless() {
        let mut names = FileNames::default();
        let made = ["Lab A", "lab/a", "../..", "-rf $(x)", "Zoë"].map(|name| names.for_name(name));
        assert_eq!(made, ["Lab-A", "lab-a-2", "unnamed", "rf-x", "Zoë"]);
    }
}
