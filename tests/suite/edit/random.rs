//! After `set`, `diff` shows exactly that change.

use fastrand::Rng;
use proptest::prelude::*;
use sceneskim::{Input, Loader, Query};

use crate::model::{self, Model};
use crate::support::seeded;

#[test]
fn diff_shows_exactly_what_was_set() {
    let project = model::project();
    let loader = Loader::new().expand(true);
    proptest!(seeded(300), |(seed: u64, name in "(?s)[a-z :#'\n]{0,90}.")| {
        let rng = &mut Rng::with_seed(seed);
        let old = Model::random(rng).saved(rng);
        let file = project.asset("Assets/Main.unity", &old);
        let scene = loader.open(&file).unwrap();
        let object = rng.choice(Vec::from_iter(scene.walk())).unwrap().node;
        let (field, value) = match rng.u8(..4) {
            0 => ("GameObject.m_Name", name),
            1 => ("GameObject.m_IsActive", "0".into()),
            2 => ("Transform.m_LocalPosition.x", format!("{}", rng.f32() + 10.0)),
            _ => ("Light.m_Range", format!("{}", rng.u32(10..))),
        };
        let query = Query::new().object(&object.path());
        let edit = loader.set(&[&file], &query, &[format!("{field}={value}")]).unwrap();
        let told = edit.files[0].changes.clone();
        edit.apply().unwrap();
        let diff = loader.diff(Input::from_bytes(&file, old), Input::open(&file).unwrap()).unwrap();
        prop_assert_eq!(diff.with_upgrades(true).changes().unwrap(), &told[..]);
        prop_assert_eq!((told.len(), told[0].id, &told[0].new), (1, Some(object.id()), &Some(value)));
    });
}
