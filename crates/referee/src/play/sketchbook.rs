//! A bot's drawings. However bad or large one is, it costs the bot nothing but the drawing.

use serde_json::value::RawValue;
use tiltyard_core::{Drawing, Shape};

const MOST_SHAPES: usize = 1000;
const BYTES_KEPT: usize = 4 << 20;

/// Keeps one seat's drawings within bounds.
#[derive(Default)]
pub struct Sketchbook {
    bytes: usize,
    complaints: Vec<&'static str>,
}

impl Sketchbook {
    /// What can be kept of the JSON that came with an answer. The first time that something is left
    /// out for each reason, `complain` is told why.
    pub fn take(&mut self, turn: u32, json: &str, mut complain: impl FnMut(&str)) -> Option<Drawing> {
        let mut leave_out = |why: &'static str| {
            if !self.complaints.contains(&why) {
                self.complaints.push(why);
                complain(why);
            }
        };
        if self.bytes > BYTES_KEPT {
            leave_out("its drawings have passed 4 MB, so no more are kept");
            return None;
        }
        let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(json) else {
            leave_out("a drawing was left out: it must be a JSON list of shapes, of under 1 MB");
            return None;
        };
        if items.len() > MOST_SHAPES {
            leave_out("only the first 1,000 shapes of a drawing are kept");
        }
        let items = &items[..items.len().min(MOST_SHAPES)];
        let read = |item: &&RawValue| serde_json::from_str::<Shape>(item.get()).ok()?.tidy();
        let shapes: Vec<Shape> = items.iter().filter_map(read).collect();
        if shapes.len() < items.len() {
            leave_out(
                r#"a shape was left out: it must be ["point",x,y,color], ["line",x1,y1,x2,y2,color] or ["text",x,y,"words",color]"#,
            );
        }
        let drawing = Some(Drawing { turn, shapes }).filter(|drawing| !drawing.shapes.is_empty())?;
        self.bytes += serde_json::to_vec(&drawing).map_or(0, |json| json.len());
        Some(drawing)
    }
}

/// Copies an answer with `0` in place of its drawing, for when that has made it too long or not JSON.
#[derive(Default)]
pub struct Eraser {
    depth: usize,
    in_string: bool,
    after_backslash: bool,
    erasing: bool,
}

impl Eraser {
    /// Takes the next bytes of the line, and appends to `kept` until that is `most` long.
    pub fn copy(&mut self, bytes: &[u8], kept: &mut Vec<u8>, most: usize) {
        for &byte in bytes {
            let is_top = !self.in_string && self.depth == 1;
            self.erasing &= !(is_top && matches!(byte, b',' | b'}'));
            let begins =
                is_top && !self.erasing && byte == b':' && kept.trim_ascii_end().ends_with(b"\"draw\"");
            if !self.erasing && kept.len() < most {
                kept.push(byte);
                kept.extend(begins.then_some(b'0'));
            }
            self.erasing |= begins;
            match byte {
                _ if std::mem::take(&mut self.after_backslash) => {}
                b'"' => self.in_string = !self.in_string,
                b'\\' => self.after_backslash = self.in_string,
                b'{' | b'[' if !self.in_string => self.depth += 1,
                b'}' | b']' if !self.in_string => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_answers_own_drawing_is_erased_however_it_arrives() {
        let line = r#"{"note":"\"draw\":[", "draw" : [["text",NaN,"\\\"]},"]],"action":{"draw":[1]}}"#;
        for size in 1..line.len() {
            let (mut eraser, mut kept) = (Eraser::default(), Vec::new());
            line.as_bytes().chunks(size).for_each(|bytes| eraser.copy(bytes, &mut kept, 100));
            assert_eq!(
                str::from_utf8(&kept),
                Ok(r#"{"note":"\"draw\":[", "draw" :0,"action":{"draw":[1]}}"#)
            );
        }
    }
}
