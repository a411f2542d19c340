//! Runs a target on a corpus and on its mutations. With no coverage to count, that is several times
//! as fast as libFuzzer, but learns nothing.

use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};
use std::{env, fs, panic, process, thread};

use fastrand::Rng;

use crate::mutate::Mix;

const USAGE: &str = "give the number of mutations, a folder for failures, and the corpus's folders";
/// How many mutations pile up before the next input of the corpus has its turn.
const DEPTH: usize = 4;
const PATIENCE: Duration = Duration::from_secs(60);

static INPUT: Mutex<Vec<u8>> = Mutex::new(Vec::new());
static STARTED: AtomicU64 = AtomicU64::new(0);

pub fn main(target: fn(&[u8]), mix: Mix) {
    let mut args = env::args().skip(1);
    let count: u64 = args.next().and_then(|count| count.parse().ok()).expect(USAGE);
    watch(Path::new(args.next().expect(USAGE).leak()));
    let files = args.flat_map(|folder| fs::read_dir(folder).expect(USAGE));
    let mut corpus: Vec<_> = files.map(|file| fs::read(file.unwrap().path()).unwrap()).collect();
    assert!(!corpus.is_empty(), "{USAGE}");
    corpus.sort_by(|one, other| (one.len(), one).cmp(&(other.len(), other)));

    let run = |input: &Vec<u8>| {
        INPUT.lock().unwrap().clone_from(input);
        STARTED.fetch_add(1, Relaxed);
        target(input);
    };
    corpus.iter().for_each(run);

    let seed = env::var("SEED").map(|seed| Rng::with_seed(seed.parse().expect("SEED is a number")));
    let (mut random, start, mut input) = (seed.unwrap_or_default(), Instant::now(), Vec::new());
    for turn in 0..count as usize {
        if turn % DEPTH == 0 {
            // Short inputs run faster, so they come more often.
            input.clone_from(&corpus[(random.f64().powi(2) * corpus.len() as f64) as usize]);
        }
        match mix.mutate(&input, random.u64(..)) {
            Some(changed) => input = changed,
            None => splice(&mut input, &corpus[random.usize(..corpus.len())], &mut random),
        }
        run(&input);
    }
    let rate = count as f64 / start.elapsed().as_secs_f64();
    println!("passed {} inputs and {count} mutations, {rate:.0} a second", corpus.len());
}

/// Replaces a few bytes, or none, with a random one or with a piece of another input.
fn splice(input: &mut Vec<u8>, other: &[u8], random: &mut Rng) {
    let mut span = |len: usize| {
        let (start, longest) = (random.usize(..=len), 1 << random.u8(..7));
        start..len.min(start + random.usize(..=longest))
    };
    let (cut, piece) = (span(input.len()), &other[span(other.len())]);
    match random.u8(..4) {
        0 => _ = input.splice(cut, [random.u8(..)]),
        _ => _ = input.splice(cut, piece.iter().copied()),
    }
}

/// Ends the process at a panic or a hang, and keeps the input in `folder`.
fn watch(folder: &'static Path) {
    let fail = move || {
        let input = INPUT.lock().unwrap();
        let file = folder.join(format!("failure-{:016x}", xxhash_rust::xxh3::xxh3_64(&input)));
        fs::create_dir_all(folder).and_then(|()| fs::write(&file, &*input)).unwrap();
        eprintln!("input {} failed, and is in {}", STARTED.load(Relaxed), file.display());
        process::exit(1);
    };
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        usual(panic);
        fail();
    }));
    thread::spawn(|| {
        loop {
            let before = STARTED.load(Relaxed);
            thread::sleep(PATIENCE);
            assert!(STARTED.load(Relaxed) != before, "one input has taken {PATIENCE:?}");
        }
    });
}
