//! Columns of text.

use std::fmt;

use unicode_width::UnicodeWidthStr;

/// Rows that print in aligned columns. A column with nothing under its heading is left out.
pub struct Table {
    /// For each column, `<` to align it left or `>` to align it right.
    alignment: String,
    rows: Vec<Vec<String>>,
    has_heading: bool,
}

impl Table {
    pub fn without_heading(alignment: &str) -> Self {
        Self { alignment: alignment.to_owned(), rows: Vec::new(), has_heading: false }
    }

    /// Each heading begins with its alignment: `"<Bot"`, `">Points"`.
    pub fn new(headings: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let split = |heading: &str| (heading[..1].to_owned(), heading[1..].to_owned());
        let (alignment, headings) = headings.into_iter().map(|heading| split(heading.as_ref())).unzip();
        Self { alignment, rows: vec![headings], has_heading: true }
    }

    pub fn add(&mut self, cells: impl IntoIterator<Item = impl Into<String>>) {
        self.rows.push(cells.into_iter().map(Into::into).collect());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let body = &self.rows[usize::from(self.has_heading)..];
        let used = self
            .alignment
            .chars()
            .enumerate()
            .filter(|(column, _)| body.iter().any(|row| !row[*column].is_empty()));
        let width = |column: usize| self.rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
        let columns: Vec<_> = used.map(|(column, side)| (column, side, width(column))).collect();
        for row in &self.rows {
            let mut line = String::new();
            for &(column, side, width) in &columns {
                let (cell, padding) = (row[column].as_str(), " ".repeat(width - row[column].width()));
                line.extend(if side == '<' { [cell, &padding, "  "] } else { [&padding, cell, "  "] });
            }
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::Table;

    #[test]
    fn wide_scripts_line_up_and_empty_columns_go() {
        let mut table = Table::new(["<Bot", "<Forfeits", ">Points"]);
        table.add(["名前", "", "10"]);
        table.add(["abc", "", "2"]);
        assert_eq!(table.to_string(), "Bot   Points\n名前      10\nabc        2\n");
    }
}
