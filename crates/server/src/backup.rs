//! A copy of a data folder, made while its server runs.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use tiltyard_sandbox::os;

use crate::archive::files_in;
use crate::records::{self, connect};
use crate::work::finals;

/// Copies all but the build cache into a new folder, which a server can then be started on.
pub fn back_up(data: &Path, out: &Path) -> Result<()> {
    if !data.join(records::FILE).is_file() {
        bail!("there is no server's data in {}: name the --data folder of one", data.display());
    }
    if out.exists() && !fs::read_dir(out).is_ok_and(|mut entries| entries.next().is_none()) {
        bail!("{} is there already: name a new folder for each backup", out.display());
    }
    let of_final = files_in(&data.join(finals::FOLDER)).unwrap_or_default();
    let of_final = of_final.into_iter().map(|path| Path::new(finals::FOLDER).join(path));
    // The database comes last, so that a backup that was cut short is not taken for one.
    let paths = of_final.chain([finals::ZIP.into(), records::FILE.into()]);
    for path in
        paths.filter(|path| data.join(path).is_file() && !path.to_string_lossy().ends_with("-journal"))
    {
        let (from, to) = (data.join(&path), out.join(&path));
        copy(&from, &to).with_context(|| format!("cannot copy {} to {}", from.display(), to.display()))?;
    }
    Ok(())
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    let draft = to.with_extension("draft");
    os::create_folder(to.parent().unwrap_or(to), 0o700)?;
    let file = os::create_file(&draft, 0o600)?;
    if from.extension().is_some_and(|ending| ending == "sqlite") {
        connect(from)?.execute(
            "VACUUM INTO ?",
            [std::path::absolute(&draft)?.to_str().context("the path is not text")?],
        )?;
    } else {
        fs::copy(from, &draft)?;
    }
    file.sync_all()?;
    drop(file);
    Ok(fs::rename(draft, to)?)
}
