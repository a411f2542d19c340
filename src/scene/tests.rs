use std::path::Path;
use std::sync::Arc;

use super::Loader;
use crate::files::{Disk, InMemory, absolute, walk};

#[test]
fn a_project_in_another_store_gives_the_answers_of_one_on_disk() {
    let [real, unreal] = ["testdata/sample", "nowhere/game"].map(|root| absolute(Path::new(root)));
    let folders = walk::folders(&Disk, std::slice::from_ref(&real), Some).into_iter();
    let files = folders.flat_map(|folder| {
        folder.files.unwrap().into_iter().map(move |name| folder.path.join(name))
    });
    let (store, mut loader) = (InMemory::default(), Loader::new());
    for file in files {
        store.write(&unreal.join(file.strip_prefix(&real).unwrap()), std::fs::read(file).unwrap());
    }
    loader.store = Arc::new(store);

    let answers = |loader: Loader, root: &Path| {
        let (loader, mut json, mut found) =
            (loader.expand(true).details(true), Vec::new(), Vec::new());
        loader.open(root.join("Assets/Scenes/Main.unity")).unwrap().write_json(&mut json).unwrap();
        let query = crate::Query::new().layer("Default").condition("Light.m_Range>0").unwrap();
        loader.find(&[root], &query, |hit| hit.map(|hit| found.push(hit))).unwrap();
        let shape = loader.derive_geometry(root.join("Assets/Prefabs/Lamp.prefab")).unwrap();
        let summary = crate::check::Checker::new().loader(loader).run([root], |_| Ok(())).unwrap();
        (json, found, shape, summary)
    };
    let expected = answers(Loader::new(), &real);
    assert!(expected.1.len() > 2 && expected.3.files > 2);
    assert_eq!(answers(loader, &unreal), expected);
}
