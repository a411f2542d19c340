//! The use cases, rules and reported faults in `testdata/cases`, each beside its known answer.

use std::fs;

use serde_json::Value;

use crate::support::{Project, files_below};

/// Objects may have more keys than expected. Everything else must be equal.
fn matches(want: &Value, got: &Value) -> bool {
    match (want, got) {
        (Value::Object(want), Value::Object(got)) => {
            want.iter().all(|(key, want)| got.get(key).is_some_and(|got| matches(want, got)))
        }
        (Value::Array(want), Value::Array(got)) => {
            want.len() == got.len() && want.iter().zip(got).all(|(want, got)| matches(want, got))
        }
        (Value::Number(want), Value::Number(got)) => {
            want.as_f64().map(|number| number as f32) == got.as_f64().map(|number| number as f32)
        }
        _ => want == got,
    }
}

fn check_all(resave: fn(&str) -> String) {
    let project = Project::copy_of("cases", |bytes| match std::str::from_utf8(&bytes) {
        Ok(text) if text.starts_with("%YAML") || text.starts_with("fileFormat") => {
            resave(text).into()
        }
        _ => bytes,
    });
    let mut checked = 0;
    for answers in files_below(&project.path("Assets")) {
        let Some(stem) = answers.to_str().unwrap().strip_suffix(".expected.json") else { continue };
        let scene = format!("{stem}.unity");
        for check in serde_json::from_slice::<Vec<Value>>(&fs::read(&answers).unwrap()).unwrap() {
            let list = |key: &str| check[key].as_array().cloned().unwrap_or_default();
            let args = list("args").into_iter().map(|arg| arg.as_str().unwrap().to_owned());
            let outcome = project.run(args.chain([scene.clone()]));
            assert_eq!(check["exit"], outcome.exit, "{scene}: {}", outcome.stderr);
            if let Some(words) = check["stderr"].as_str() {
                let said = outcome.stderr.replace(&scene, "").to_lowercase();
                assert!(
                    said.contains(&words.replace("(?i)", "").to_lowercase()),
                    "{scene}: {said}"
                );
            }
            if let Some(want) = check.get("stdout") {
                let got = outcome.json();
                let has = |code| {
                    got["diagnostics"].as_array().unwrap().iter().any(|found| found["code"] == code)
                };
                assert!(list("codes").into_iter().all(has), "{scene}: {got}");
                let got = list("at").iter().fold(&got, |got, step| match step.as_str() {
                    Some(key) => &got[key],
                    None => &got[step.as_u64().unwrap() as usize],
                });
                assert!(matches(want, got), "{scene}:\nwanted {want}\n   got {got}");
            }
            checked += 1;
        }
    }
    assert!(checked >= 50, "only {checked} cases were found");
}

#[test]
fn as_unity_writes_them() {
    check_all(str::to_owned);
}

#[test]
fn with_crlf_and_a_bom() {
    check_all(|text| format!("\u{feff}{}", text.replace('\n', "\r\n")));
}

#[test]
fn with_trimmed_lines() {
    check_all(|text| text.replace(": \n", ":\n").replace("- \n", "-\n").trim_end().into());
}

#[test]
fn with_blank_lines_between_fields() {
    check_all(|text| text.replace("\n---", "\n\n---").replace("\n  m_Father", "\n\n  m_Father"));
}
