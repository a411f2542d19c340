//! Each stage of loading and writing a scene by itself, on generated scenes held in memory.
//!
//! | Stage | Work |
//! |---|---|
//! | `headers` | Split the file into blocks, counting lines and looking for damage |
//! | `fields` | The same, and parse the fields that the hierarchy needs |
//! | `index` | Build the table from ID to block |
//! | `linking` | The same, and resolve components, parents and children |
//! | `arranging` | Lay instances over their sources, and put the nodes in order |
//! | `expansion` | The same, and read every expanded object on one thread |
//! | `json`, `json-expanded` | Write a loaded scene |
//! | `dump` | Parse and write every field |
//!
//! `-- prefabs/` chooses one shape, and `-- /linking` one stage. Every throughput is in bytes of
//! the scene, so stages can be compared. `SCENESKIM_BENCH_BYTES` sets the size of the scenes, which
//! is 200 MB by default, and `RAYON_NUM_THREADS` the threads.

mod generator;

use std::cell::LazyCell;
use std::hint::black_box;
use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs, io};

use criterion::{BatchSize, Bencher, Criterion, SamplingMode, Throughput};
use sceneskim::internals::stages::{self, Linked, Records};
use sceneskim::{Input, Loader, Scene};
use tempfile::TempDir;

use self::generator::{Blocks, Recipe, Shape, Tree};

struct Subject {
    _project: TempDir,
    path: PathBuf,
    input: Input,
    /// Keeps the sources, so that no stage pays for reading them.
    loader: Loader,
}

impl Subject {
    /// Generates a scene, and checks the answer of every stage on it.
    fn new(shape: Shape, bytes: u64) -> Self {
        let project = tempfile::tempdir().unwrap();
        let (path, answer) = Recipe::new(shape, bytes).generate(project.path()).unwrap();
        let input = Input::from_bytes(&path, fs::read(&path).unwrap());
        let subject = Self { _project: project, path, input, loader: Loader::new() };

        let mut headers = Blocks { references: answer.blocks.references, ..Blocks::default() };
        stages::headers(&subject.input, |id, class_id| headers.add(id, class_id)).unwrap();
        assert_eq!(headers, answer.blocks, "headers");
        let mut records = subject.records();
        let index = records.index();
        assert_eq!(records.found_by(&index) as u64, answer.blocks.count, "index");
        for (expand, tree) in [(false, answer.collapsed), (true, answer.expanded)] {
            let (scene, mut json) = (subject.scene(expand), Vec::new());
            scene.write_json(&mut json).unwrap();
            assert_eq!(Tree::of_json(&json).unwrap(), tree, "fields, linking, arranging or JSON");
            assert_eq!(visit_all(&scene), (tree.nodes, tree.components), "walk");
        }
        let mut lines = Vec::new();
        stages::dump(&subject.input, &mut lines).unwrap();
        assert_eq!(Blocks::of_dump(&lines[..]).unwrap(), answer.blocks, "dump");
        subject
    }

    fn records(&self) -> Records {
        stages::fields(&self.input).unwrap()
    }

    fn arrange(&self, linked: Linked, expand: bool) -> Scene {
        let loader = self.loader.clone().expand(expand);
        linked.arrange(&loader, Input::open(&self.path).unwrap()).unwrap()
    }

    fn scene(&self, expand: bool) -> Scene {
        self.arrange(self.records().link(), expand)
    }
}

/// Reads every node on one thread, and counts the nodes and their components.
fn visit_all(scene: &Scene) -> (u64, u64) {
    scene.walk().fold((0, 0), |(nodes, components), visit| {
        black_box((visit.node.id(), visit.node.name(), visit.node.is_active()));
        let names = visit.node.components().map(|component| black_box(component.name()));
        (nodes + 1, components + names.fold(0, |count, _| count + 1))
    })
}

type Stage = fn(&mut Bencher<'_>, &Subject);

const STAGES: [(&str, Stage); 9] = [
    ("headers", |bencher, subject| {
        bencher.iter(|| stages::headers(&subject.input, |id, _| _ = black_box(id)).unwrap());
    }),
    ("fields", |bencher, subject| bencher.iter(|| subject.records())),
    ("index", |bencher, subject| {
        let mut records = subject.records();
        bencher.iter(|| records.index());
    }),
    ("linking", |bencher, subject| {
        bencher.iter_batched(|| subject.records(), Records::link, BatchSize::PerIteration);
    }),
    ("arranging", |bencher, subject| {
        let arrange = |linked| subject.arrange(linked, false);
        bencher.iter_batched(|| subject.records().link(), arrange, BatchSize::PerIteration);
    }),
    ("expansion", |bencher, subject| {
        let expand = |linked| visit_all(&subject.arrange(linked, true));
        bencher.iter_batched(|| subject.records().link(), expand, BatchSize::PerIteration);
    }),
    ("json", |bencher, subject| write_json(bencher, &subject.scene(false))),
    ("json-expanded", |bencher, subject| write_json(bencher, &subject.scene(true))),
    ("dump", |bencher, subject| {
        bencher.iter(|| stages::dump(&subject.input, &mut io::sink()).unwrap());
    }),
];

fn write_json(bencher: &mut Bencher<'_>, scene: &Scene) {
    bencher.iter(|| scene.write_json(io::sink()).unwrap());
}

fn main() {
    let bytes = env::var("SCENESKIM_BENCH_BYTES").map_or(200_000_000, |bytes| {
        bytes.parse().expect("SCENESKIM_BENCH_BYTES should be a number of bytes")
    });
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    for shape in Shape::ALL {
        // Made only if the filter on the command line lets one of its stages run.
        let subject = LazyCell::new(|| Subject::new(shape, bytes));
        let mut group = criterion.benchmark_group(shape.name());
        group.throughput(Throughput::BytesDecimal(bytes)).sampling_mode(SamplingMode::Flat);
        for (name, stage) in STAGES {
            group.bench_function(name, |bencher| stage(bencher, &subject));
        }
        group.finish();
    }
    criterion.final_summary();
}
