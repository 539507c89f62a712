//! The parameters to which `bot.toml` gives ranges, for `tune` to search.

use serde_json::{Map, Value};
use tiltyard_core::text::{nearest, quote, shorten, unknown};
use toml::de::DeTable;

const KEYS: [&str; 4] = ["value", "min", "max", "choices"];
/// What else people call the parts of a range.
const OTHER_WORDS: [&str; 9] = ["low", "high", "lower", "upper", "from", "to", "range", "bounds", "options"];
/// Whole numbers up to this are exact in every language's JSON.
const LARGEST: f64 = 1e15;

/// A parameter with a range.
#[derive(Clone, Debug, PartialEq)]
pub struct Tunable {
    /// Its key in `turn.params`.
    pub name: String,
    /// What the bot is sent.
    pub value: Value,
    /// What else it could be.
    pub range: Range,
}

/// The values that a [`Tunable`] can have: always more than one.
#[derive(Clone, Debug, PartialEq)]
pub enum Range {
    /// Any number from the first to the second.
    Real(f64, f64),
    /// Any whole number from the first to the second.
    Integer(i64, i64),
    /// One of these.
    Choice(Vec<Value>),
}

impl Tunable {
    /// Reads one entry of `[params]`. It is a range if it is a table with `min`, `max` or `choices`.
    pub(crate) fn read(name: &str, given: &Value) -> Result<Option<Self>, String> {
        let Value::Object(table) = given else { return Ok(None) };
        let table: Map<_, _> = table.iter().map(|(key, value)| (key.to_lowercase(), value.clone())).collect();
        if table
            .values()
            .any(|inner| inner.get("value").is_some() && KEYS[1..].iter().any(|key| inner.get(key).is_some()))
        {
            return Err(format!(
                "the parameter {} holds a range: put that directly under [params]",
                quote(name)
            ));
        }
        let is_slip = |key: &String| nearest(key, KEYS).is_some() || OTHER_WORDS.contains(&key.as_str());
        let has_slip = table.contains_key("value") && table.keys().all(is_slip);
        if !has_slip && !KEYS[1..].iter().any(|key| table.contains_key(*key)) {
            return Ok(None);
        }
        let (value, range) =
            read_range(&table).map_err(|why| format!("the parameter {} {why}", quote(name)))?;
        Ok(Some(Self { name: name.to_owned(), value, range }))
    }
}

fn read_range(table: &Map<String, Value>) -> Result<(Value, Range), String> {
    if let Some(key) = table.keys().find(|key| !KEYS.contains(&key.as_str())) {
        return Err(unknown("has no key", key, KEYS).0);
    }
    let [Some(value), min, max, choices] = KEYS.map(|key| table.get(key)) else {
        return Err("has a range but no value: add value = ..., which the bot plays with".to_owned());
    };
    match (min, max, choices) {
        (Some(min), Some(max), None) => read_numbers([value, min, max]),
        (None, None, Some(choices)) => Ok((value.clone(), read_choices(value, choices)?)),
        (.., None) => Err("needs both a min and a max".to_owned()),
        _ => Err("has both choices and a min or max: keep one kind".to_owned()),
    }
}

fn read_numbers(given: [&Value; 3]) -> Result<(Value, Range), String> {
    let [Some(value), Some(min), Some(max)] =
        given.map(|one| one.as_f64().filter(|one| one.abs() <= LARGEST))
    else {
        return Err(format!(
            "needs numbers, without quotes and within {LARGEST:e}, for its value, min and max"
        ));
    };
    if min > max {
        Err(format!("has a reversed range, from {min} down to {max}: swap its min and max"))
    } else if min == max {
        Err(format!("has an empty range, from {min} to {max}: widen it, or write just = {value}"))
    } else if !(min..=max).contains(&value) {
        Err(format!(
            "is {value}, outside its range from {min} to {max}: change the value, or widen the range"
        ))
    } else if given.iter().all(|number| number.is_i64()) {
        Ok((given[0].clone(), Range::Integer(min as i64, max as i64)))
    } else {
        Ok((value.into(), Range::Real(min, max)))
    }
}

fn read_choices(value: &Value, choices: &Value) -> Result<Range, String> {
    let is_plain = |choice: &Value| !choice.is_array() && !choice.is_object();
    let Some(choices) = choices.as_array().filter(|choices| choices.iter().all(is_plain)) else {
        return Err("needs a list of words or numbers: write choices = [\"calm\", \"bold\"]".to_owned());
    };
    if choices.iter().all(|choice| *choice == choices[0]) {
        Err("has nothing to choose between: list two choices or more, or write just its value".to_owned())
    } else if !choices.contains(value) {
        Err(format!("is {}, which is not among its choices: add it to them", shorten(&value.to_string(), 80)))
    } else {
        Ok(Range::Choice(choices.clone()))
    }
}

/// The text of a `bot.toml` with these values in its ranges, and all else as it was. `None` if it
/// lacks one of the ranges.
pub fn with_values<'a>(text: &str, values: impl IntoIterator<Item = (&'a str, &'a Value)>) -> Option<String> {
    fn member<'t, 'i>(table: &'t DeTable<'i>, key: &str) -> Option<&'t toml::Spanned<toml::de::DeValue<'i>>> {
        table.iter().find(|(own, _)| own.get_ref().eq_ignore_ascii_case(key)).map(|(_, value)| value)
    }
    let file = DeTable::parse(text).ok()?;
    let params = member(file.get_ref(), "params")?.get_ref().as_table()?;
    let mut edits = Vec::new();
    for (name, value) in values {
        let span = member(params.get(name)?.get_ref().as_table()?, "value")?.span();
        edits.push((span, toml::Value::try_from(value).ok()?.to_string()));
    }
    edits.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
    let mut text = text.to_owned();
    edits.into_iter().for_each(|(span, value)| text.replace_range(span, &value));
    Some(text)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(table: Value) -> Result<Option<Range>, String> {
        Tunable::read("x", &table).map(|found| found.map(|one| one.range))
    }

    #[test]
    fn the_numbers_decide_the_kind_and_other_tables_are_left_alone() {
        assert_eq!(read(json!({"value": 1, "Min": 0, "max": 2})), Ok(Some(Range::Integer(0, 2))));
        assert_eq!(read(json!({"value": 1, "min": 0, "max": 2.0})), Ok(Some(Range::Real(0.0, 2.0))));
        let choices = vec![json!(true), json!("b")];
        assert_eq!(read(json!({"value": "b", "choices": choices})), Ok(Some(Range::Choice(choices))));
        assert_eq!(read(json!({"king": 3, "value": 1})), Ok(None));
    }

    #[test]
    fn mistakes_name_the_remedy() {
        for (table, remedy) in [
            (json!({"value": 1, "min": 2, "max": 0}), "swap its min and max"),
            (json!({"value": 1, "min": 1, "max": 1.0}), "widen it"),
            (json!({"value": 3, "min": 0, "max": 2}), "outside its range"),
            (json!({"value": 1, "min": 0}), "both a min and a max"),
            (json!({"value": 1, "low": 0, "high": 2}), "min, max, choices"),
            (json!({"value": 1}), "both a min and a max"),
            (json!({"king": {"value": 1, "min": 0, "max": 2}}), "directly under [params]"),
            (json!({"min": 0, "max": 2}), "add value"),
            (json!({"value": 1, "minimum": 0, "maximum": 2}), "did you mean \"max\""),
            (json!({"value": "1", "min": 0, "max": 2}), "without quotes"),
            (json!({"value": 1, "min": -1e308, "max": 1e308}), "within 1e15"),
            (json!({"value": 1, "choices": []}), "two choices or more"),
            (json!({"value": 1, "choices": [2, 3]}), "add it to them"),
            (json!({"value": 1, "choices": "1, 2"}), "needs a list"),
        ] {
            let message = read(table).unwrap_err();
            assert!(message.contains(remedy) && message.contains("\"x\""), "{message}");
        }
    }

    #[test]
    fn new_values_leave_the_rest_of_the_file_alone() {
        let text = "# é\n[Params]\na = { value = 1, min = 0, max = 9 } # why\n[params.b]\n";
        assert_eq!(with_values(text, [("b", &json!(1))]), None);
        let text = "# é\n[params]\na = { value = 1.5, min = 0, max = 9 } # why\n[params.b]\nValue = 'x'\n";
        let changed = with_values(text, [("a", &json!(8.0)), ("b", &json!("long"))]).unwrap();
        assert_eq!(changed, text.replace("1.5", "8.0").replace("'x'", "\"long\""));
    }
}
