//! One student's files: how they are arranged, and what is refused.

use std::os::unix::fs::symlink;

use tiltyard_lms::{Error, is_archive, unpack_one};

use crate::support::*;

fn zipped(entries: Entries) -> Vec<String> {
    files(&Desk::new().one("ada.zip", &zip(entries)))
}

/// The files of one Canvas student, who uploaded these in this order, and the notes.
fn uploaded(uploads: Entries) -> (Vec<String>, String) {
    let names: Vec<_> = (100..).zip(uploads).map(|(id, (name, _))| format!("ada_1_{id}_{name}")).collect();
    let entries: Vec<_> = names.iter().zip(uploads).map(|(name, upload)| (name.as_str(), upload.1)).collect();
    let desk = Desk::new();
    let submission = &desk.download(&entries).submissions[0];
    (files(submission), notes(submission))
}

#[test]
fn every_kind_of_archive_gives_the_same_folder() {
    let entries: Entries = &[
        ("hw/final/bot.toml", b""),
        ("hw/final/src/bot.py", BOT),
        ("hw/final/.git/HEAD", b""),
        ("hw/final/__pycache__/bot.pyc", b""),
        ("hw/final/env/pyvenv.cfg", b""),
        ("hw/final/env/lib/six.py", b""),
        ("hw/report.pdf", b""),
        ("__MACOSX/hw/._report.pdf", b""),
    ];
    let archives = [
        ("ada.ZIP", zip(entries)),
        ("ada.tar", tar(entries)),
        ("ada.tgz", gzip(&tar(entries))),
        ("ada.tar.gz", tar(entries)),
        ("ada.tar-1.gz", gzip(&tar(entries))),
        ("ada.zip", zip(&[("outer/inner.tar.gz", &gzip(&tar(entries)))])),
    ];
    let desk = Desk::new();
    let mut submissions: Vec<_> = archives.iter().map(|(name, bytes)| desk.one(name, bytes)).collect();
    submissions.push(unpack_one(&desk.folder("ada", entries), &desk.out()).unwrap());
    for submission in submissions {
        assert_eq!(submission.name, "ada");
        assert_eq!(files(&submission), ["bot.toml", "report.pdf", "src/bot.py"]);
    }
    assert!(archives.iter().all(|(name, _)| is_archive(&desk.path(name))));
    assert!(!is_archive(&desk.folder("folder.zip", entries)) && !is_archive(&desk.file("bot.py.gz", b"")));
}

#[test]
fn a_folder_that_the_code_needs_is_kept() {
    assert_eq!(
        zipped(&[("ai/bot.py", b"from ai.util import x"), ("ai/util.py", b"")]),
        ["ai/bot.py", "ai/util.py"]
    );
    assert_eq!(zipped(&[("ai/bot.py", b"import ai"), ("ai/ai.py", b"")]), ["ai.py", "bot.py"]);
    let data = zip(&[("data/book.txt", b"")]);
    assert_eq!(
        uploaded(&[("bot.py", b"open('data/book.txt')"), ("x.zip", &data)]).0,
        ["bot.py", "data/book.txt"]
    );
}

#[test]
fn an_archive_that_is_data_stays_packed() {
    let book = zip(&[("book.txt", b"")]);
    assert_eq!(zipped(&[("bot.py", BOT), ("old.zip", &book)]), ["bot.py", "old.zip"]);
    assert_eq!(
        uploaded(&[("bot.py", b"ZipFile('book.zip')"), ("book-1.zip", &book)]).0,
        ["book.zip", "bot.py"]
    );
}

#[test]
fn a_suffix_is_undone_only_where_the_code_needs_it() {
    let (files, notes) = uploaded(&[
        ("bot-2.toml", b"entry = 'player'"),
        ("player-1.py", b"import util\nopen('book.v2.txt'), open('level-1.txt'), open(f'map-{n}.txt')"),
        ("util-0a1b2c3d-0000-4000-8000-123456789abc.py", b""),
        ("book-1.v2.txt", b""),
        ("level-1.txt", b""),
        ("map-1.txt", b""),
        ("Hopper-1-1.java", b"public class Hopper {}"),
        ("board-3.hpp", b""),
        ("other.cpp", b"#include \"board.hpp\""),
        ("draft-2.py", b""),
    ]);
    let expected = "Hopper.java board.hpp book.v2.txt bot.toml draft-2.py level-1.txt map-1.txt other.cpp player.py util.py";
    assert_eq!(files.join(" "), expected);
    assert_has(notes, "\"bot-2.toml\" was renamed \"bot.toml\"");
}

#[test]
fn of_two_versions_of_a_source_the_later_upload_counts() {
    let desk = Desk::new();
    let download = desk.download(&[
        ("ada_1_99_bot.py", b"old"),
        ("ada_1_101_bot-2.py", b"new"),
        ("ada_1_100_bot-1.py", b"middle"),
        ("bo_2_102_bot-1.py", b"old"),
        ("bo_2_103_bot.py", b"new"),
        ("cy_3_104_bot.zip", &zip(&[("bot.py", b"old")])),
        ("cy_3_105_bot-1.zip", &zip(&[("v2/bot.py", b"new")])),
    ]);
    for submission in &download.submissions {
        assert_eq!((files(submission), content(submission, "bot.py")), (vec!["bot.py".into()], "new".into()));
        assert_has(notes(submission), "was left out");
    }
    let series = uploaded(&[("bot.py", b"open('level.txt')"), ("level.txt", b""), ("level-1.txt", b"")]);
    assert_eq!(series.0, ["bot.py", "level-1.txt", "level.txt"]);
}

#[test]
fn nothing_is_written_outside_the_folder() {
    let desk = Desk::new();
    let absolute = desk.path("absolute.txt").to_str().unwrap().to_owned();
    let entries: Entries = &[
        ("bot.py", BOT),
        ("../bot.py", b"impostor"),
        ("../../up.txt", b""),
        ("..\\..\\back.txt", b""),
        ("C:\\drive.txt", b""),
        (&absolute, b""),
    ];
    let submission = desk.one("ada.zip", &zip(entries));
    assert_eq!(content(&submission, "bot.py").as_bytes(), BOT);
    assert_has(notes(&submission), "\"../../up.txt\" leads out of its folder, and was taken as \"up.txt\"");
    assert!(tree(&desk.path("")).iter().all(|path| path == "ada.zip" || path.starts_with("a/b/into/ada/")));
}

#[test]
fn links_are_neither_made_nor_followed() {
    let desk = Desk::new();
    let outside = desk.folder("outside", &[("secret.py", b"")]);
    let mut archive = tar::Builder::new(Vec::new());
    for (name, kind) in [("door", tar::EntryType::Symlink), ("hard.py", tar::EntryType::Link)] {
        let mut header = tar::Header::new_gnu();
        header.set_entry_type(kind);
        header.set_size(0);
        archive.append_link(&mut header, name, &outside).unwrap();
    }
    let mut bytes = archive.get_ref().clone();
    bytes.extend(tar(&[("door/planted.py", b""), ("bot.py", BOT)]));
    assert_eq!(files(&desk.one("ada.tar", &bytes)), ["bot.py", "door/planted.py"]);
    assert_eq!(tree(&outside), ["secret.py"]);

    let class = desk.folder("class", &[("bo/bot.py", BOT)]);
    symlink(&outside, class.join("bo/door")).unwrap();
    symlink(&outside, class.join("cy")).unwrap();
    let download = desk.unpack(&class).unwrap();
    assert_eq!(files(&download.submissions[0]), ["bot.py"]);
    assert_has(notes(&download.submissions[0]), "\"door\" was left out, as it is a link");
    assert_has(refusal(&download.submissions[1]), "link");
}

#[test]
fn a_file_gives_way_to_a_folder_of_its_name() {
    let desk = Desk::new();
    let submission = desk.one("ada.tar", &tar(&[("bot.py", BOT), ("data", b""), ("data/book.txt", b"")]));
    assert_eq!(files(&submission), ["bot.py", "data/book.txt"]);
    assert_has(notes(&submission), "a folder has its name");
}

#[test]
fn what_is_not_a_bot_is_refused_with_the_remedy() {
    let mut corrupt = gzip(&tar(&[("bot.py", BOT)]));
    let checksum = corrupt.len() - 8;
    corrupt[checksum] ^= 1;
    // A zip whose directory says that its file is packed with another method, and perhaps encrypted.
    let marked = |flags: u8, method: u8, extra: &[u8]| {
        let mut bytes = zip(&[("bot.py", BOT)]);
        let directory = bytes.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
        (bytes[directory + 8], bytes[directory + 10], bytes[directory + 30]) =
            (flags, method, extra.len() as u8);
        let end = bytes.len() - 22;
        bytes[end + 12] += extra.len() as u8;
        bytes.splice(end..end, extra.iter().copied());
        bytes
    };
    let cases: [(&str, &[u8], &str); 12] = [
        ("bzip2.zip", &marked(0, 12, b""), "the usual method"),
        ("aes.zip", &marked(1, 99, b"\x01\x99\x07\0\x02\0AE\x03\x08\0"), "without a password"),
        ("a.pdf", b"%PDF", "\"a.pdf\" is a PDF: hand in the bot's source files"),
        ("a.docx", b"PK", "document"),
        ("a.ipynb", b"{}", "export it as a .py file"),
        ("a.7z", b"7z", "7-Zip archive: pack the files again as a .zip"),
        ("a.zip", b"Rar!\x1a", "really a RAR archive"),
        ("a.zip", b"", "is empty"),
        ("a.zip", &zip(&[(".DS_Store", b"")]), "no files"),
        ("a.tgz", &corrupt, "\"a.tgz\" is damaged"),
        ("a.tar", &tar(&[("bot.py", &[b'#'; 2000])])[..1024], "is damaged"),
        ("a.zip", &zip(&[("a.git/HEAD", b""), ("a.git/objects/ab/cd", b"")]), "clone it"),
    ];
    for (name, bytes, expected) in cases {
        assert_has(refusal(&Desk::new().one(name, bytes)), expected);
    }
    assert_eq!(zipped(&[("bot.py", BOT), ("report.pdf", b""), ("old.rar", b"")]).len(), 3);
}

#[test]
fn each_limit_refuses_one_student_and_leaves_nothing_behind() {
    let zeros = vec![0; 33 << 20];
    let names: Vec<String> = (0..5001).map(|number| format!("{number}.py")).collect();
    let many: Vec<(&str, &[u8])> = names.iter().map(|name| (name.as_str(), &b""[..])).collect();
    let nest = |levels| (1..levels).fold(zip(&[("bot.py", BOT)]), |inner, _| zip(&[("in.zip", &inner)]));
    let mut understated = zip(&[("bot.py", &zeros[..1 << 20])]);
    let directory = understated.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    understated[directory + 24..directory + 28].copy_from_slice(&10u32.to_le_bytes());
    let cases = [
        ("a.zip", zip(&[("bot.py", &zeros)]), "unpacks to over 32 MB"),
        ("b.tgz", gzip(&tar(&[(".git/pack", &zeros)])), "unpacks to over 32 MB"),
        ("c.tar", tar(&many), "over 5,000 files"),
        ("d.zip", nest(4), "inside 3 other archives"),
        ("e.zip", zip(&[(&("a/".repeat(33) + "bot.py"), BOT)]), "over 32 folders deep"),
        ("f.zip", zip(&[(&"a".repeat(256), BOT)]), "too long a name"),
        ("g.tgz", gzip(&tar(&[(&"a".repeat(2 << 20), BOT)])), "a header is too long"),
        ("h.zip", understated, "is damaged"),
    ];
    let desk = Desk::new();
    cases.iter().for_each(|(name, bytes, _)| _ = desk.file(&format!("class/{name}"), bytes));
    std::fs::File::create(desk.path("class/i.py")).unwrap().set_len((128 << 20) + 1).unwrap();
    desk.file("class/z.zip", &nest(3));
    let download = desk.unpack(&desk.path("class")).unwrap();
    for (submission, (_, _, expected)) in download.submissions.iter().zip(&cases) {
        assert_has(refusal(submission), expected);
    }
    assert_has(refusal(&download.submissions[cases.len()]), "over 128 MB");
    assert_eq!(tree(&desk.out()), ["z/bot.py"]);
}

#[test]
fn each_limit_lets_through_what_is_just_inside_it() {
    let long_path =
        |bytes: usize| format!("{}/", "a".repeat(199)).repeat(bytes / 200) + &"b".repeat(bytes % 200);
    let with_names = |names: Vec<String>| {
        let empty = names.iter().map(|name| (name.as_str(), &b""[..]));
        zip(&empty.chain([("bot.py", BOT)]).collect::<Vec<_>>())
    };
    let numbered =
        |folder: &str, count: usize| with_names((1..count).map(|at| format!("{folder}{at}")).collect());
    let desk = Desk::new();
    for (archive, count) in [
        (zip(&[("bot.py", &vec![0; 32 << 20])]), 1),
        (numbered("", 5000), 5000),
        (numbered(".git/", 100_000), 1),
        (with_names(vec!["a/".repeat(32) + "x", "a".repeat(255), long_path(1024)]), 4),
    ] {
        assert_eq!(files(&desk.one("ada.zip", &archive)).len(), count);
    }
    assert_has(refusal(&desk.one("ada.zip", &with_names(vec![long_path(3050)]))), "too long a name");
    assert_has(refusal(&desk.one("ada.zip", &numbered(".git/", 120_000))), "over 100,000 entries");
}

#[test]
fn a_tar_file_is_refused_by_the_size_that_it_claims() {
    let claiming = |size: u64| {
        let mut header = tar::Header::new_gnu();
        header.set_path(".git/pack").unwrap();
        header.set_size(size);
        header.set_cksum();
        // Large enough that its ratio is no limit.
        [header.as_bytes(), &vec![0; 3 << 20][..]].concat()
    };
    let desk = Desk::new();
    assert_has(refusal(&desk.one("ada.tar", &claiming(10 << 30))), "over 512 MB");
    assert_has(desk.unpack(&desk.file("class.tar", &claiming(1 << 40))).unwrap_err(), "over 32768 MB");
}

#[test]
fn a_failure_of_the_host_is_nobodys_refusal() {
    let desk = Desk::new();
    // No file can be made in it, even by root.
    let failure = unpack_one(&desk.file("ada.py", BOT), "/proc/self".as_ref());
    assert!(matches!(failure, Err(Error::Host(_))), "{failure:?}");
}
