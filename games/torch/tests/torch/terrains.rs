//! Terrains from files and from seeds.

use std::io::Write;

use flate2::{Compression, write::ZlibEncoder};
use png::{BitDepth, ColorType, Encoder, Info};
use serde_json::json;
use tiltyard_core::{AnyTable, Rng, Seed};
use tiltyard_torch::{Options, Terrain};

use crate::{fixture, on_terrain, table};

const PALETTE: [[u8; 3]; 4] = [[0, 9, 255], [70, 200, 20], [130, 0, 131], [255, 255, 0]];
const GREYS: [u8; 4] = [0, 85, 170, 255];

/// Which of four colours a pixel has, in a pattern with no symmetry.
fn colour(x: usize, y: usize) -> usize {
    (x * x / 7 + y * 3 + x * y / 11) % 4
}

/// A 60x60 PNG, with the samples that `paint` gives for each of the four colours.
fn png(kind: ColorType, depth: BitDepth, interlaced: bool, paint: impl Fn(usize) -> Vec<u8>) -> Vec<u8> {
    let mut info = Info::with_size(60, 60);
    (info.color_type, info.bit_depth, info.interlaced) = (kind, depth, interlaced);
    if kind == ColorType::Indexed {
        (info.palette, info.trns) = (Some(PALETTE.concat().into()), Some(vec![0, 128].into()));
    }
    // The encoder cannot interlace, so the rows are laid out here: first x and y, then their strides.
    let adam7 =
        [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)];
    let mut rows = ZlibEncoder::new(Vec::new(), Compression::fast());
    for &(left, top, across, down) in if interlaced { &adam7[..] } else { &[(0, 0, 1, 1)] } {
        for y in (top..60).step_by(down) {
            let samples: Vec<u8> = (left..60).step_by(across).flat_map(|x| paint(colour(x, y))).collect();
            let pack =
                |four: &[u8]| four.iter().zip([6, 4, 2, 0]).map(|(sample, place)| sample << place).sum();
            let row = match depth {
                BitDepth::Sixteen => samples.iter().flat_map(|&sample| [sample; 2]).collect(),
                BitDepth::Two => samples.chunks(4).map(pack).collect(),
                _ => samples,
            };
            rows.write_all(&[&[0], &row[..]].concat()).unwrap();
        }
    }
    let mut file = Vec::new();
    let mut writer = Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &rows.finish().unwrap()).unwrap();
    drop(writer);
    file
}

#[test]
fn every_way_of_saving_reads_the_same() {
    use {BitDepth::*, ColorType::*};
    let read = |file: Vec<u8>| Terrain::from_png(&file).unwrap();
    let coloured = read(png(Rgba, Eight, false, |c| [&PALETTE[c][..], &[255]].concat()));
    let grey = read(png(Rgb, Eight, false, |c| vec![GREYS[c]; 3]));
    assert_eq!(coloured.speeds()[0][..7], [0.2, 0.2, 0.2, 1.2, 1.29, 3.5, 1.2]);
    for interlaced in [false, true] {
        for depth in [Eight, Sixteen] {
            assert!(read(png(Rgb, depth, interlaced, |c| PALETTE[c].into())) == coloured);
            assert!(
                read(png(Rgba, depth, interlaced, |c| [&PALETTE[c][..], &[GREYS[c]]].concat())) == coloured
            );
            assert!(read(png(Grayscale, depth, interlaced, |c| vec![GREYS[c]])) == grey);
            assert!(read(png(GrayscaleAlpha, depth, interlaced, |c| vec![GREYS[c], 9])) == grey);
        }
        for depth in [Two, Eight] {
            assert!(read(png(Indexed, depth, interlaced, |c| vec![c as u8])) == coloured);
        }
        assert!(read(png(Grayscale, Two, interlaced, |c| vec![c as u8])) == grey);
    }
}

#[test]
fn a_bad_file_is_told_why() {
    let error = |file: &[u8]| Terrain::from_png(file).unwrap_err().0;
    for not_png in [&b""[..], b"\xFF\xD8\xFF\xE0\0\x10JFIF", b"60 60"] {
        assert!(error(not_png).contains("not a PNG"));
    }
    // Neither of these has any pixels to decode.
    for (width, height) in [(60, 61), (1_000_000, 1_000_000)] {
        let mut file = Vec::new();
        Encoder::new(&mut file, width, height).write_header().unwrap();
        assert!(error(&file).contains(&format!("is {width}x{height} pixels: scale it to 60x60")));
    }
    let mut file = fixture("smooth.png");
    assert!(error(&file[..2000]).contains("cut off"));
    file[2000] ^= 1;
    assert!(error(&file).contains("damaged"));
}

#[test]
fn a_mangled_file_never_gives_another_terrain() {
    let (file, mut rng) = (fixture("blocky.png"), Rng::new(Seed::from(1)));
    let terrain = Terrain::from_png(&file).unwrap();
    for place in 0..file.len() {
        let mut mangled = file.clone();
        mangled[place] = rng.below(256) as u8;
        for file in [&mangled, &file[..place]] {
            assert!(Terrain::from_png(file).ok().is_none_or(|read| read == terrain), "{place}");
        }
    }
}

#[test]
fn a_map_reads_back_the_same() {
    for options in [Options::default(), on_terrain("extreme.png")] {
        let table = table(&options);
        let again = Options { terrain: Some(Terrain::from_png(&table.map().unwrap()).unwrap()) };
        assert_eq!(crate::table(&again).fingerprint(), table.fingerprint());
    }
}

#[test]
fn a_terrain_travels_in_the_options() {
    let options = on_terrain("extreme.png");
    let stored = json!(options);
    assert!(stored.to_string().len() < 10_000);
    let text = stored["terrain"].as_str().unwrap();
    for damaged in [&text[4..], &text.repeat(2), "é"] {
        assert!(serde_json::from_value::<Options>(json!({ "terrain": damaged })).is_err());
    }
    assert!(serde_json::from_value::<Options>(stored).unwrap() == options);
}

#[test]
fn generated_terrains_are_like_the_courses() {
    for seed in 0..2000 {
        let terrain = Terrain::generate(Seed::from(seed));
        let speeds = terrain.speeds().as_flattened();
        let share = |is: fn(&&f32) -> bool| speeds.iter().filter(is).count() as f32 / speeds.len() as f32;
        let mean = speeds.iter().sum::<f32>() / speeds.len() as f32;
        let (swamp, ridge) = (share(|&&speed| speed == 0.2), share(|&&speed| speed > 1.7));
        assert!((1.1..1.2).contains(&mean), "seed {seed}: mean {mean}");
        assert!((0.04..=0.17).contains(&swamp) && ridge > 0.05, "seed {seed}: swamp {swamp}, ridge {ridge}");
    }
}
