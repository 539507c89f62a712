//! The viewer, the human seat and a tournament's site.
//!
//! There is one page, whose code is in `browser/` and each game's `web/`. It reads gzipped JSON
//! documents by path from a [`Source`]: a [`Recording`], a [`Live`] match or a [`Site`]. A [`Server`]
//! hands them out as they are asked for; [`Recording::to_html`] and [`Site::export`] write them out.

mod live;
mod page;
mod reel;
mod server;
mod site;
mod source;

pub use live::{Event, Host, Live};
pub use page::{ICON, is_page, served_page, style_sheet};
pub use reel::Recording;
pub use server::Server;
pub use site::{Archive, Disclosure, Exported, Ladder, Rung, Site, made_up_name, withhold_errors};
pub use source::{Failure, Kind, Source};
