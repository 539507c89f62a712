//! The one HTML page, with all its code inside.
//!
//! A page opened from disk cannot load module files, so an import map gives each module as a data
//! URL. Nothing from a user or a bot is ever written into the page but as base64.

use std::collections::BTreeMap;
use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;
use tiltyard_core::{Seed, WebFiles, web_files};

use crate::{Kind, Source};

const FILES: WebFiles = web_files!["browser":
    "style/base.css", "style/viewer.css", "style/site.css", "style/bracket.css",
    "data.js", "dom.js", "main.js", "pad.js", "paint.js", "shield.js", "words.js",
    "site/bot.js", "site/bracket.js", "site/cross.js", "site/history.js", "site/parts.js", "site/projector.js",
    "site/site.js", "site/stages.js", "site/standings.js", "site/tie.js",
    "viewer/account.js", "viewer/cards.js", "viewer/coach.js", "viewer/controls.js", "viewer/live.js",
    "viewer/plain.js", "viewer/playhead.js", "viewer/reel.js", "viewer/shapes.js", "viewer/stage.js", "viewer/timeline.js",
    "viewer/viewer.js",
];
const OPENING: &str = "<!doctype html>\n<!-- A tiltyard page -->\n";
/// The pages' icon, as an address.
pub const ICON: &str = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24'%3E\
                    %3Cpath fill='%23d9a21b' d='M3 1h3v2h17l-5 6 5 6H6v8H3z'/%3E%3C/svg%3E";

/// A document's path, and its gzipped JSON.
pub type Document = (String, Vec<u8>);

/// Where a page finds its documents.
pub enum Home<'a> {
    Server,
    /// In the [`script`]s of a folder beside it.
    Folder,
    Page(&'a [Document]),
}

/// Whether this is the content of a page that tiltyard wrote.
pub fn is_page(bytes: &[u8]) -> bool {
    bytes.starts_with(OPENING.as_bytes())
}

/// The page for a server that has the source's documents under `data/`.
pub fn served_page(source: &dyn Source) -> io::Result<String> {
    html(source, Home::Server)
}

/// The style of the pages that are not a match.
pub fn style_sheet() -> String {
    let is_wanted = |name: &str| ["style/base.css", "style/site.css"].contains(&name);
    FILES.iter().filter(|(name, _)| is_wanted(name)).map(|(_, text)| *text).collect()
}

pub fn html(source: &dyn Source, home: Home) -> io::Result<String> {
    let (game, own_files) = (source.game().info().name, source.game().showing().files);
    let folders = [("web".to_owned(), FILES), (format!("games/{game}/web"), own_files)];
    let (mut style, mut imports) = (String::new(), BTreeMap::new());
    for (folder, files) in folders {
        for (name, text) in files {
            if name.ends_with(".css") {
                style += text;
            } else {
                let code = BASE64_STANDARD.encode(format!("{text}//# sourceURL={folder}/{name}\n"));
                imports.insert(format!("{folder}/{name}"), format!("data:text/javascript;base64,{code}"));
            }
        }
    }
    let imports = json!({ "imports": imports });
    let drawing = if own_files.is_empty() {
        "web/viewer/plain.js".to_owned()
    } else {
        format!("games/{game}/web/main.js")
    };
    let block = |(path, packed): &Document| {
        format!(
            "<script type=\"text/plain\" data-path=\"{path}\">{}</script>\n",
            BASE64_STANDARD.encode(packed)
        )
    };
    let (home, connect, blocks) = match home {
        Home::Server => ("server", "'self'", String::new()),
        Home::Folder => ("folder", "'none'", String::new()),
        Home::Page(documents) => ("page", "'none'", documents.iter().map(block).collect()),
    };
    let page = if source.kind() == Kind::Match { "match" } else { "tournament" };
    let nonce = Seed::secret()?;
    Ok(format!(
        r#"{OPENING}<html lang="en" data-home="{home}" data-page="{page}" data-game="{game}">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; img-src data:; connect-src {connect}; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="same-origin">
<title>tiltyard</title>
<link rel="icon" href="{ICON}">
<style nonce="{nonce}">{style}</style>
<script type="importmap" nonce="{nonce}">{imports}</script>
<body>
<p class="opening">This page has not started. It needs JavaScript and a browser from 2024 or later. If it has both, the file was cut off: get another copy.</p>
{blocks}<script type="module" nonce="{nonce}">import game from "{drawing}"; import {{ start }} from "web/main.js"; start(game);</script>
</html>
"#
    ))
}

/// A script that hands documents to the page. Unlike a request for data, it may be loaded from disk.
pub fn script(documents: &[Document]) -> String {
    let line =
        |(path, packed): &Document| format!("deliver(\"{path}\", \"{}\");\n", BASE64_STANDARD.encode(packed));
    documents.iter().map(line).collect()
}
