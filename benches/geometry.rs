//! Decoding an array of records, against a plain sum over the same bytes.
//!
//! `SCENESKIM_BENCH_BYTES` sets the size of the array, which is 1 GB by default.

use std::hint::black_box;
use std::num::Wrapping;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, Throughput};
use rayon::prelude::*;
use sceneskim::geometry::{Layout, ObjectGeometryData, Records};

const TARGET: f64 = 1.5;

fn plain_sum(bytes: &[u8]) -> u32 {
    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).fold(0, u32::wrapping_add)
}

/// Uses every stored field, so that none can go undecoded, and equals the plain sum.
#[inline]
fn field_sum(record: ObjectGeometryData) -> u32 {
    let bits = |float: f32| Wrapping(float.to_bits());
    let sum = |[x, y, z]: [f32; 3]| bits(x) + bits(y) + bits(z);
    let ObjectGeometryData { bounds, size, pivot, leg_size, leg_offset: [x, z], flags, .. } =
        record;
    let vectors = sum(bounds.min) + sum(bounds.max) + sum(size) + sum(pivot) + sum(leg_size);
    (vectors + bits(x) + bits(z) + Wrapping(flags.bits())).0
}

/// Times both jobs with criterion, then by turns for a ratio that shares the machine's moods.
fn compare(
    criterion: &mut Criterion,
    name: &str,
    bytes: usize,
    sum: impl Fn() -> u32,
    decode: impl Fn() -> u32,
) {
    assert_eq!(decode(), sum(), "{name}: the fields do not add up to the bytes");
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Bytes(bytes as u64)).sampling_mode(SamplingMode::Flat);
    group.bench_function("sum", |bencher| bencher.iter(&sum));
    group.bench_function("decode", |bencher| bencher.iter(&decode));
    group.finish();

    let seconds = |job: &dyn Fn() -> u32| {
        let start = Instant::now();
        black_box(job());
        start.elapsed().as_secs_f64()
    };
    let mut ratios = [(); 11].map(|()| seconds(&decode) / seconds(&sum));
    ratios.sort_by(f64::total_cmp);
    println!("{name}: decode / sum = {:.2} (target: at most {TARGET})\n", ratios[ratios.len() / 2]);
}

fn main() {
    let size = std::env::var("SCENESKIM_BENCH_BYTES").map_or(1_000_000_000, |size| {
        size.parse::<usize>().expect("SCENESKIM_BENCH_BYTES should be a number of bytes")
    });
    let noise = |index: usize| ((index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as u8;
    let storage: Vec<u8> = (0..=size).into_par_iter().map(noise).collect();
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();

    for layout in [Layout::WithLegOffset, Layout::WithoutLegOffset] {
        // At an odd address, as inside a save.
        let bytes = &storage[1..][..size - size % layout.size()];
        let records = || Records::new(black_box(bytes), black_box(layout)).expect("whole records");
        compare(
            &mut criterion,
            &format!("geometry/{}-byte/one thread", layout.size()),
            bytes.len(),
            || plain_sum(black_box(bytes)),
            || records().iter().map(field_sum).fold(0, u32::wrapping_add),
        );
        compare(
            &mut criterion,
            &format!("geometry/{}-byte/all threads", layout.size()),
            bytes.len(),
            || black_box(bytes).par_chunks(1 << 20).map(plain_sum).reduce(|| 0, u32::wrapping_add),
            || records().par_iter().map(field_sum).reduce(|| 0, u32::wrapping_add),
        );
    }
    criterion.final_summary();
}
