//! Imports run one way.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// In the order of `lib.rs`.
fn modules() -> Vec<&'static str> {
    include_str!("../../src/lib.rs")
        .lines()
        .filter_map(|line| line.split_once("mod ")?.1.strip_suffix(';'))
        .collect()
}

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|entry| files(&entry.unwrap().path()))
            .collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

fn code_of(module: &str) -> impl Iterator<Item = (PathBuf, String)> {
    files(&Path::new("src").join(module))
        .into_iter()
        .map(|file| {
            let text = fs::read_to_string(&file).unwrap();
            (
                file,
                text.lines()
                    .filter(|line| !line.trim_start().starts_with("//"))
                    .collect::<Vec<_>>()
                    .join("\n"),
            )
        })
}

fn imports(code: &str) -> Vec<&str> {
    imports_from("crate::", code)
}

/// The first name of every path under `root`, inside braces too.
fn imports_from<'a>(root: &str, code: &'a str) -> Vec<&'a str> {
    let name = |text: &str| {
        text.find(|c: char| !c.is_alphanumeric() && c != '_')
            .unwrap_or(text.len())
    };
    let mut found = Vec::new();
    for rest in code.split(root).skip(1) {
        found.push(&rest[..name(rest)]);
        let mut depth = 0;
        for (at, c) in rest.char_indices().take_while(|_| rest.starts_with('{')) {
            match c {
                '{' => depth += 1,
                '}' => depth -= 1,
                _ => {}
            }
            if depth == 0 {
                break;
            } else if depth == 1 && matches!(c, '{' | ',') {
                let item = rest[at + 1..].trim_start();
                found.push(&item[..name(item)]);
            }
        }
    }
    found.retain(|name| !name.is_empty());
    found
}

#[test]
fn the_import_reader_sees_through_braces() {
    assert_eq!(
        imports("use crate::{a::{B, C},\n d};\n crate::e::f(g, h)"),
        ["a", "d", "e"]
    );
}

#[test]
fn each_module_imports_only_from_those_before_it() {
    let modules = modules();
    assert_eq!(
        (modules.first(), modules.last()),
        (Some(&"rules"), Some(&"cli"))
    );
    for (rank, module) in modules.iter().enumerate() {
        for (file, code) in code_of(module) {
            for import in imports(&code) {
                assert!(
                    modules[..=rank].contains(&import),
                    "{} imports {import}",
                    file.display()
                );
            }
        }
    }
}

/// The modules inside a module, in the order of its `mod.rs`.
fn parts_of(module: &str) -> Vec<String> {
    let text = fs::read_to_string(format!("src/{module}/mod.rs")).unwrap();
    let names = text
        .lines()
        .filter_map(|line| line.split_once("mod ")?.1.strip_suffix(';'));
    names.map(str::to_owned).collect()
}

#[test]
fn no_part_of_the_modes_or_the_engine_imports_from_a_later_part() {
    for module in ["modes", "engine"] {
        let parts = parts_of(module);
        let mut seen = 0;
        for (rank, part) in parts.iter().enumerate() {
            for (file, code) in code_of(&format!("{module}/{part}")) {
                let mut roots = vec![format!("{module}::")];
                if file.ends_with(format!("{part}.rs")) || file.ends_with(format!("{part}/mod.rs"))
                {
                    roots.push("super::".to_owned());
                }
                for import in roots.iter().flat_map(|root| imports_from(root, &code)) {
                    seen += 1;
                    assert!(
                        !parts[rank + 1..].iter().any(|later| later == import),
                        "{} imports {import}",
                        file.display()
                    );
                }
            }
        }
        assert!(seen > 50, "only {seen} imports were found in {module}");
    }
}

#[test]
fn only_the_desktops_own_modules_touch_files_sockets_clocks_or_threads() {
    let modules = modules();
    let rank_of = |name: &str| modules.iter().position(|&module| module == name).unwrap();
    for (rank, module) in modules.iter().enumerate() {
        let mut banned = if *module == "system" {
            vec![]
        } else {
            vec!["winit"]
        };
        if rank < rank_of("render") {
            banned.extend(["wgpu", "egui"]);
        }
        if rank < rank_of("system") {
            banned.extend([
                "fs::",
                "File::",
                "Tcp",
                "tokio",
                "Instant",
                "SystemTime",
                "::now",
                "env::",
                "rfd",
            ]);
            banned.extend((*module != "engine").then_some("thread::"));
        }
        if ["modes", "ui", "app"].contains(module) {
            banned.push("cfg");
        }
        for (file, code) in code_of(module) {
            for word in &banned {
                assert!(!code.contains(word), "{} names {word}", file.display());
            }
        }
    }
}
