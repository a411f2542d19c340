//! `diff --rev --format markdown`.

use crate::blocks::object;
use crate::repository::Repository;
use crate::support::Project;

#[test]
fn a_comment_has_a_summary_and_a_block_for_each_file() {
    let repository = Repository::of(Project::sample());
    repository.0.edit("Assets/Prefabs/Bulb.prefab", "m_Range: 10", "m_Range: 5");
    repository.0.yaml("Night.unity", &[&object(10, "Moon")]);
    repository.0.write("README.md", "A game");
    repository.commit();
    assert_eq!(
        repository.run("diff --rev HEAD~...HEAD --format markdown").exits(1).stdout,
        "**sceneskim** `HEAD~...HEAD`: 2 files changed (1 added), with 1 change inside.\n\n\
         - **`Assets/Night.unity`**: new file\n\n\
         **`Assets/Prefabs/Bulb.prefab`**: 1 change, reaches 1 scene: `Assets/Scenes/Main.unity`\n\n\
         ```\nBulb  Light.m_Range: 10 → 5\n```\n\n\
         1 other file changed, such as code or textures.\n"
    );
}

#[test]
fn it_fits_any_size_and_accounts_for_what_it_leaves_out() {
    let project = Project::new();
    let write = |project: &Project, x| {
        for (name, count) in [("A", 300), ("B", 2), ("C", 40)] {
            let rock = |n: i64| object(10 * n, &format!("Rock {n}")).at([x, 0.0, 0.0]).to_string();
            project.yaml(&format!("{name}.unity"), &[&(1..=count).map(rock).collect::<String>()]);
        }
    };
    write(&project, 0.0);
    let repository = Repository::of(project);
    write(&repository.0, 1.0);
    (0..60).for_each(|n| _ = repository.0.yaml(&format!("New {n}.prefab"), &[&object(10, "A")]));
    repository.commit();
    let comment = |size: usize| {
        let line = format!("diff --rev HEAD~ --format markdown --max-bytes {size}");
        repository.run(&line).exits(1).stdout
    };
    let whole = comment(65_000);
    assert!(!whole.contains("Left out"));
    assert_eq!(comment(whole.len()), whole);
    for size in [1000, 1777, 5000, whole.len() - 1] {
        let told = comment(size);
        assert!((size * 6 / 10..=size).contains(&told.len()), "{size}: {told}");
        assert_eq!(told.matches("```\n").count(), 6, "a file has no turn: {told}");
        let counts = [(342, "Rock ", "changes"), (60, "new file", "files")];
        for (total, mark, noun) in counts {
            let lacking = total - told.matches(mark).count();
            assert!(lacking == 0 || told.contains(&format!(" {lacking} {noun}")), "{told}");
        }
    }
    repository.run("diff --rev HEAD --format markdown --max-bytes 10").exits(2).says("1000");
    repository.run("diff --rev HEAD --max-bytes 5000").exits(2).says("--format markdown");
}

#[test]
fn users_text_stays_within_code() {
    let (project, file) = (Project::new(), "`@all`.unity");
    project.yaml(file, &[&object(10, "A")]);
    let repository = Repository::of(project);
    repository.0.yaml(file, &[&object(10, r#""```\n# <b>""#)]);
    repository.run("diff --rev HEAD --format markdown").exits(1).prints(
        "**`` Assets/`@all`.unity ``**: 1 change\n\n````\n```\\n# <b>  renamed: A → ```\\n# <b>\n````\n",
    );
}
