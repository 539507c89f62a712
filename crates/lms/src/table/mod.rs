//! A CSV file however it was saved, which can be changed in single cells and saved the same way.

mod encoding;
pub mod number;

use std::borrow::Cow;
use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};
use tiltyard_core::text::count;
use tiltyard_core::{BadInput, bad_input};

use crate::heading::Heading;
use encoding::Encoding;

const MOST_MB: usize = 16;
const MOST_ROWS: usize = 100_000;
const MOST_COLUMNS: usize = 20_000;

/// The later wins a tie, as a comma is the likeliest to be in a name or a number.
const DELIMITERS: [u8; 4] = *b"|,;\t";

/// How many rows decide the delimiter, and may hold the header.
pub const FIRST_ROWS: usize = 30;

#[derive(Debug)]
pub struct Table {
    /// Without those that are blank.
    pub rows: Vec<Row>,
    pub delimiter: char,
    text: String,
    encoding: Encoding,
}

#[derive(Debug, Default)]
pub struct Row {
    /// From 1.
    pub line: usize,
    cells: Vec<Cell>,
}

#[derive(Debug)]
struct Cell {
    value: Box<str>,
    /// In the table's text, with any quotes.
    span: Range<usize>,
}

/// New text for a range of a table's.
pub struct Edit(Range<usize>, String);

impl Row {
    /// Trimmed, and empty beyond the row's end.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &cell.value)
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| &*cell.value)
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// How many cells are not empty.
    pub fn filled(&self) -> usize {
        self.cells().filter(|cell| !cell.is_empty()).count()
    }

    /// How many cells are headings that we know.
    pub fn headings(&self) -> usize {
        self.cells().take(MOST_COLUMNS).filter_map(Heading::of_numbered).count()
    }
}

impl Table {
    pub fn read(bytes: &[u8]) -> Result<Self, BadInput> {
        if bytes.len() > MOST_MB << 20 {
            return Err(bad_input!("it is over {MOST_MB} MB: export fewer columns"));
        }
        let (encoding, text) = Encoding::decode(bytes)?;
        // Excel obeys a first line such as `sep=;`.
        let (start, delimiters) = match text.as_bytes() {
            [b's', b'e', b'p', b'=', delimiter, b'\r' | b'\n', ..] => (5, std::slice::from_ref(delimiter)),
            _ => (0, &DELIMITERS[..]),
        };
        let merit = |delimiter: &u8| {
            let split = rows(&text, start, *delimiter).take(FIRST_ROWS).filter(|row| row.width() > 1);
            let (headings, split) =
                split.fold((0, 0), |(most, count), row| (row.headings().max(most), count + 1));
            (headings, split, split == 0 && *delimiter == b',')
        };
        let delimiter = delimiters.iter().copied().max_by_key(merit).unwrap_or(b',');
        let rows: Vec<Row> = rows(&text, start, delimiter).take(MOST_ROWS + 1).collect();
        if rows.len() > MOST_ROWS || rows.iter().any(|row| row.width() > MOST_COLUMNS) {
            let (rows, columns) = (count(MOST_ROWS, "row", "rows"), count(MOST_COLUMNS, "column", "columns"));
            return Err(bad_input!("it has over {rows} or {columns}: export only this class"));
        }
        let table = Self { rows, delimiter: delimiter.into(), text, encoding };
        match table.rows.iter().find(|row| row.cells.iter().any(|cell| table.is_unclosed(cell))) {
            Some(row) => {
                Err(bad_input!("line {}: a quotation mark is never closed: close or delete it", row.line))
            }
            None if table.rows.is_empty() => Err(bad_input!("it is empty: save it again as CSV")),
            None => Ok(table),
        }
    }

    /// Such a cell would swallow the rows after it.
    fn is_unclosed(&self, cell: &Cell) -> bool {
        let raw = self.text[cell.span.clone()].trim_end_matches(' ');
        let is_odd = raw.matches('"').count() % 2 == 1;
        raw.starts_with('"') && (is_odd || raw.contains(['\r', '\n']) && !raw.ends_with('"'))
    }

    fn is_quoted(&self, cell: &Cell) -> bool {
        self.text[cell.span.clone()].starts_with('"')
    }

    /// Sets cells of a row, given in order of column. With `insert`, that column is a new one.
    pub fn edit(&self, row: &Row, values: &[(usize, String)], insert: Option<usize>) -> Vec<Edit> {
        let always_quotes = row.cells.iter().all(|cell| cell.span.is_empty() || self.is_quoted(cell));
        let end = row.cells.last().map_or(0, |cell| cell.span.end);
        let mut width = row.width();
        let edit = |(column, value): &(usize, String)| {
            let text = |quoted| field(&self.encoding.fit(value), self.delimiter, quoted).into_owned();
            match row.cells.get(*column) {
                Some(cell) if insert == Some(*column) => Edit(
                    cell.span.start..cell.span.start,
                    format!("{}{}", text(always_quotes), self.delimiter),
                ),
                Some(cell) => Edit(cell.span.clone(), text(always_quotes || self.is_quoted(cell))),
                None => {
                    let gap = self.delimiter.to_string().repeat(column + 1 - width);
                    width = column + 1;
                    Edit(end..end, gap + &text(always_quotes))
                }
            }
        };
        values.iter().map(edit).collect()
    }

    /// The file with these edits, and every other byte as it was.
    pub fn save(&self, mut edits: Vec<Edit>) -> Vec<u8> {
        edits.sort_by_key(|Edit(range, _)| range.start);
        let (mut text, mut copied) = (String::new(), 0);
        for Edit(range, new) in edits {
            text.extend([&self.text[copied..range.start], &new]);
            copied = range.end;
        }
        self.encoding.encode(&(text + &self.text[copied..]))
    }
}

/// The rows from `start` on that are not blank.
fn rows(text: &str, start: usize, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
    // Until it has read something, the reader drops a byte-order mark, and the spans would be wrong.
    reader.read_field(b"\n", &mut [0]);
    let mut value = vec![0; text.len() + 1];
    let skip = |at: usize, blanks: &[char]| text.len() - text[at..].trim_start_matches(blanks).len();
    let (mut at, mut counted, mut line) = (start, 0, 1);
    let next_row = move || {
        at = skip(at, &['\r', '\n', ' ']);
        let passed = &text[counted..at];
        line += passed.matches(['\r', '\n']).count() - passed.matches("\r\n").count();
        counted = at;
        let mut row = Row { line, cells: Vec::new() };
        loop {
            // People type a space after a comma, which would hide an opening quote.
            let start = skip(at, &[' ']);
            let (result, read, length) = reader.read_field(&text.as_bytes()[start..], &mut value);
            at = start + read;
            let (end, is_last) = match result {
                ReadFieldResult::Field { record_end } => (at - read.min(1), record_end),
                ReadFieldResult::End => return None,
                _ => (at, reader.read_field(&[], &mut []).0 != ReadFieldResult::InputEmpty),
            };
            let value = String::from_utf8_lossy(&value[..length]);
            let value =
                value.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}'));
            row.cells.push(Cell { value: value.into(), span: start..end });
            if is_last {
                return Some(row);
            }
        }
    };
    std::iter::from_fn(next_row).filter(|row| row.filled() > 0)
}

/// A value as it stands in a file. A semicolon is always quoted, since Canvas guesses the delimiter.
pub fn field(value: &str, delimiter: char, quoted: bool) -> Cow<'_, str> {
    if quoted || value.contains([delimiter, ';', '"', '\r', '\n', '\t']) {
        format!("\"{}\"", value.replace('"', "\"\"")).into()
    } else {
        value.into()
    }
}

/// Text that a spreadsheet will not take for a formula.
pub fn as_text(text: &str) -> String {
    let is_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{}", if is_formula { "'" } else { "" }, text.replace('\0', ""))
}
