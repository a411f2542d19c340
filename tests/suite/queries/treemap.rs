use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use super::column;
use crate::blocks::object;
use crate::support::{Outcome, Project};

const MARKUP: &str = "</script><img src=x onerror=document.title='run'><!--";

fn page_of(project: &Project) -> String {
    project.run(["stats", "Assets/S.unity", "--html", "page.html"]).exits(0);
    fs::read_to_string(project.path("page.html")).unwrap()
}

#[test]
fn the_page_stays_small() {
    let project = Project::new();
    let named = |at: i64| object(10 * at, &format!("{at}{}", "x".repeat(300))).to_string();
    project.yaml("S.unity", &[&(1..=20_000).map(named).collect::<String>()]);
    assert!(page_of(&project).len() < 250_000);
}

/// Clicks as a user would, and leaves what it saw in the page.
const VISITOR: &str = r##"<script>
const all = (selector) => [...document.querySelectorAll(selector)];
const area = (element) => element.offsetWidth * element.offsetHeight;
const look = () => ({
  trail: all("#trail button").map((step) => step.textContent.split(" · ")[0]),
  tiles: all(".tile.top.named").map((tile) => ({ name: tile.firstChild.data, share: area(tile) / area(all("#map")[0]) })),
});
const seen = { start: look() };
const { x, y } = all(".tile.top")[0].getBoundingClientRect();
document.elementFromPoint(x + 9, y + 9).click();
seen.zoomed = look();
dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
seen.back = look();
all("#views button").find((view) => view.textContent === "Class").click();
Object.assign(seen, { classes: look(), images: document.images.length, title: document.title });
document.body.textContent = "SEEN" + JSON.stringify(seen).replace(/[<>&]/g, (c) => "\\u00" + c.charCodeAt().toString(16)) + "SEEN";
</script>"##;

#[test]
#[ignore = "needs Chromium; set CHROMIUM if it has another name"]
fn the_page_draws_and_zooms_in_a_browser() {
    let project = Project::new();
    let heavy = |class, bytes| {
        move |it: crate::blocks::Object| it.with(class, &format!("data: {}", "0".repeat(bytes)))
    };
    let (markup, pond) =
        (object(1, &format!("\"{MARKUP}\"")), heavy("Light", 100_000)(object(30, "Pond")));
    let rocks = [(10, "Rock"), (20, "Moss")]
        .map(|(id, name)| heavy("Terrain", 150_000)(object(id, name).under(2)));
    project.yaml("S.unity", &[&markup, &rocks[0], &rocks[1], &pond]);
    let page = project.write("visited.html", page_of(&project) + VISITOR);
    let mut browser = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    // Containers have no sandbox to offer, and the page must do without a network.
    browser.args(["--headless", "--no-sandbox", "--host-resolver-rules=MAP * ~NOTFOUND"]);
    browser.args(["--disable-background-networking", "--window-size=1200,800", "--dump-dom"]);
    browser.arg(format!("--user-data-dir={}", project.path("profile").display())).arg(page);
    let dom = Outcome::of(&mut browser, b"").exits(0).stdout;
    let seen: Value = serde_json::from_str(dom.split("SEEN").nth(1).unwrap()).expect(&dom);

    let names = |step: &str| column(seen[step]["tiles"].as_array().unwrap(), "name");
    assert_eq!(names("start"), [MARKUP, "Pond"]);
    assert!((seen["start"]["tiles"][0]["share"].as_f64().unwrap() - 0.75).abs() < 0.02, "{seen}");
    assert_eq!(seen["zoomed"]["trail"], json!(["By subtree", MARKUP]));
    assert_eq!(names("zoomed").len(), 2);
    assert!(names("zoomed").contains(&"Moss".into()));
    assert_eq!(seen["back"], seen["start"]);
    assert_eq!(names("classes"), ["Terrain", "Light"]);
    assert_eq!((&seen["images"], &seen["title"]), (&json!(0), &json!("Assets/S.unity")));
}
