//! Marks in cells, with a decimal point or a decimal comma.

use unicode_normalization::UnicodeNormalization;

use crate::student::is_digits;

/// A decimal number. A `.` or `,` is always its decimal mark.
pub fn read(cell: &str) -> Option<f64> {
    let cell = cell.trim_start_matches('\'').nfkc().collect::<String>().replace('−', "-").replace(',', ".");
    cell.parse().ok().filter(|number: &f64| number.is_finite())
}

/// To two decimals, which is what Canvas compares, without trailing zeros.
pub fn write(number: f64, decimal_mark: char) -> String {
    match format!("{number:.2}").trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".to_owned(),
        digits => digits.replace('.', &decimal_mark.to_string()),
    }
}

/// The decimal mark, if this number shows one beyond doubt.
pub fn decimal_mark(cell: &str) -> Option<char> {
    read(cell).and(cell.chars().find(|c| matches!(c, '.' | ','))).filter(|_| grouping_mark(cell).is_none())
}

/// The mark in a number such as `1,000`, where it might separate thousands.
pub fn grouping_mark(cell: &str) -> Option<char> {
    let (whole, rest) = cell.trim_start_matches(['+', '-']).split_once(['.', ','])?;
    let could_group = is_digits(whole) && whole.len() <= 3 && !whole.starts_with('0') && rest.len() == 3;
    cell.chars().find(|c| matches!(c, '.' | ',')).filter(|_| could_group)
}
