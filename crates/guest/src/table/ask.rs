//! What one seat is asked, and what it has answered.

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;
use tiltyard_core::Seat;

#[derive(Deserialize)]
pub struct Ask {
    pub seat: Seat,
    pub view: Box<RawValue>,
    /// `None` where actions are free-form.
    pub legal: Option<Vec<Box<RawValue>>>,
    #[serde(skip)]
    pub answer: Option<Answer>,
}

pub struct Answer {
    /// As a replay holds it.
    pub action: Box<RawValue>,
    /// Its place in the list.
    pub index: Option<usize>,
}

impl Ask {
    /// The listed action that this JSON means, however it is spelt.
    pub fn find(&self, json: &str) -> Option<Answer> {
        let legal = self.legal.as_ref()?;
        let by_value = || {
            let given: Value = serde_json::from_str(json).ok()?;
            legal
                .iter()
                .position(|one| serde_json::from_str(one.get()).is_ok_and(|one| is_same(&one, &given)))
        };
        self.listed(legal.iter().position(|one| one.get() == json).or_else(by_value)?)
    }

    pub fn listed(&self, index: usize) -> Option<Answer> {
        Some(Answer { action: self.legal.as_ref()?.get(index)?.clone(), index: Some(index) })
    }
}

/// Not every language keeps 1 apart from 1.0.
fn is_same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) if a.is_f64() || b.is_f64() => a.as_f64() == b.as_f64(),
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| is_same(a, b)))
        }
        _ => a == b,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_action_is_found_however_it_is_spelt() {
        let ask: Ask = serde_json::from_str(r#"[0,{},[1,"\u00e9",{"x":2.0,"y":[3]},true]]"#).unwrap();
        let found = ["1.0", r#""é""#, r#"{ "y": [3.0], "x": 2 }"#, "true", r#""1""#, r#"{"x":2}"#, "["];
        let found = found.map(|json| ask.find(json).and_then(|answer| answer.index));
        assert_eq!(found, [Some(0), Some(1), Some(2), Some(3), None, None, None]);
    }
}
