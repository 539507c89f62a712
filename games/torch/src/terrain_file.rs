//! Terrains as PNG files.

use std::array;
use std::io::Cursor;

use png::{ColorType, Decoder, DecodingError, Encoder, Transformations};
use tiltyard_core::{BadInput, bad_input};

use crate::Terrain;
use crate::terrain::{PIXELS, SIDE};

const SIGNATURE: &[u8] = b"\x89PNG";
/// Only for looks: swamps come out blue, and ridges orange.
const GREEN: u8 = 110;

impl Terrain {
    /// Reads a PNG of any colour type and depth.
    pub fn from_png(file: &[u8]) -> Result<Self, BadInput> {
        if !file.starts_with(SIGNATURE) {
            return Err(bad_input!(
                "the terrain is not a PNG file, whatever its name: export it from a paint program as a PNG of {SIDE}x{SIDE} pixels"
            ));
        }
        let mut decoder = Decoder::new(Cursor::new(file));
        decoder.set_transformations(Transformations::normalize_to_color8());
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
        if [width, height] != [SIDE as u32; 2] {
            return Err(bad_input!(
                "the terrain is {width}x{height} pixels: scale it to {SIDE}x{SIDE}, which is the left half of the field"
            ));
        }
        let mut bytes = [0; 4 * PIXELS];
        let image =
            decoder.read_info().and_then(|mut reader| reader.next_frame(&mut bytes)).map_err(damaged)?;
        let samples = image.color_type.samples();
        // Grey is its own red and blue.
        let blue = if samples < 3 { 0 } else { 2 };
        Ok(Self::new(array::from_fn(|pixel| [bytes[pixel * samples], bytes[pixel * samples + blue]])))
    }

    /// The terrain as an 8-bit RGBA PNG, the only kind that the course's own engine reads.
    pub fn to_png(&self) -> Vec<u8> {
        let image = self.pixels().map(|[red, blue]| [red, GREEN, blue, u8::MAX]);
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, SIDE as u32, SIDE as u32);
        encoder.set_color(ColorType::Rgba);
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(image.as_flattened())?;
            writer.finish()
        });
        written.expect("the image fits its header, and memory takes every write");
        file
    }
}

fn damaged(error: DecodingError) -> BadInput {
    match error {
        DecodingError::IoError(_) => bad_input!("the terrain's PNG is cut off: save or copy it again"),
        _ => bad_input!("the terrain's PNG is damaged ({error}): save or copy it again"),
    }
}
