//! Fits the champion's evaluation by self-play, starting from material alone:
//! `cargo run --release -p tiltyard-checkers --example fit -- FOLDER`.
//!
//! Each round plays games with the latest network, and then trains it on the last few rounds'
//! positions. Finished rounds are kept in FOLDER, so the same command resumes. At the end it
//! replaces `src/champion/network.bin`.

mod games;
mod learner;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use learner::Learner;
use tiltyard_checkers::champion::Network;
use tiltyard_core::{Rng, Seed};

/// The games of each round. The early networks are poor, and not worth many.
const ROUNDS: [usize; 7] = [1000, 1500, 2000, 3000, 4000, 6000, 6000];
/// How many rounds' positions are trained on.
const REMEMBERED: usize = 5;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("name a folder in which to keep the games")?);
    fs::create_dir_all(&folder)?;
    let mut network = Network([[0; _]; _]);
    let mut rounds = Vec::new();
    for (round, count) in (1u8..).zip(ROUNDS) {
        let rng = |purpose: &[u8]| Rng::new(Seed::from(0).derive(&[purpose, &[round]]));
        let played = kept(&folder.join(format!("{round}.txt")), || {
            let mut rng = rng(b"games");
            let samples = (0..count).flat_map(|_| games::play(&network, &mut rng));
            samples.map(|(position, score)| format!("{position} {score:.4}\n")).collect::<String>().into()
        })?;
        rounds.push(games::read(str::from_utf8(&played)?)?);
        let weights = kept(&folder.join(format!("{round}.bin")), || {
            let (mut samples, mut rng) =
                (rounds[rounds.len().saturating_sub(REMEMBERED)..].concat(), rng(b"fit"));
            let mut learner = if round == 1 { Learner::random(&mut rng) } else { Learner::of(&network) };
            let error = learner.train(&mut samples, &mut rng);
            println!("round {round} of {}: {} positions, error {error:.4}", ROUNDS.len(), samples.len());
            learner.network().0.as_flattened().iter().flat_map(|weight| weight.to_le_bytes()).collect()
        })?;
        network = Network::from_bytes(&weights).ok_or("the folder holds another network: name a new one")?;
    }
    let fitted = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/champion/network.bin");
    fs::copy(folder.join(format!("{}.bin", ROUNDS.len())), &fitted)?;
    println!("wrote {}", fitted.display());
    Ok(())
}

/// The content of a file, which is made first if it is not there.
fn kept(file: &Path, make: impl FnOnce() -> Vec<u8>) -> std::io::Result<Vec<u8>> {
    if !file.exists() {
        let draft = file.with_extension("part");
        fs::write(&draft, make())?;
        fs::rename(draft, file)?;
    }
    fs::read(file)
}
