//! Decoding a table so that it can be encoded again to the same bytes.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use tiltyard_core::{BadInput, bad_input};

#[derive(Debug)]
pub struct Encoding {
    kind: &'static encoding_rs::Encoding,
    /// The byte-order mark, if any.
    mark: Vec<u8>,
}

impl Encoding {
    pub fn decode(bytes: &[u8]) -> Result<(Self, String), BadInput> {
        let (declared, length) = encoding_rs::Encoding::for_bom(bytes).unwrap_or(match bytes {
            [1..=0x7F, 0, _, 0, ..] => (UTF_16LE, 0),
            [0, 1..=0x7F, 0, _, ..] => (UTF_16BE, 0),
            _ => (UTF_8, 0),
        });
        let (mark, body) = bytes.split_at(length);
        // Every byte is a character in Windows-1252, so even a file in some other code page survives.
        let kind = if declared == UTF_8 && str::from_utf8(body).is_err() { WINDOWS_1252 } else { declared };
        let text = kind.decode_without_bom_handling_and_without_replacement(body);
        let what = match (bytes, text) {
            ([b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..], _) => "a spreadsheet's workbook",
            ([b'%', b'P', b'D', b'F', ..], _) => "a PDF",
            (_, Some(text)) if text.trim_start().starts_with(['<', '{']) => "a web page or other markup",
            (_, Some(text)) if !text.contains('\0') => {
                return Ok((Self { kind, mark: mark.to_vec() }, text.into_owned()));
            }
            _ => "not text, or is damaged",
        };
        Err(bad_input!("it is {what}: open the table in a spreadsheet, and save it as CSV"))
    }

    /// With `?` for each character that the encoding lacks.
    pub fn fit(&self, text: &str) -> String {
        let lacks = |c: char| self.kind == WINDOWS_1252 && self.kind.encode(c.encode_utf8(&mut [0; 4])).2;
        text.chars().map(|c| if lacks(c) { '?' } else { c }).collect()
    }

    pub fn encode(&self, text: &str) -> Vec<u8> {
        let mut bytes = self.mark.clone();
        if self.kind == UTF_16LE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
        } else if self.kind == UTF_16BE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
        } else {
            bytes.extend_from_slice(&self.kind.encode(text).0);
        }
        bytes
    }
}
