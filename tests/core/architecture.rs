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

/// The first name of every path under `crate::`, inside braces too.
fn imports(code: &str) -> Vec<&str> {
    let name = |text: &str| {
        text.find(|c: char| !c.is_alphanumeric() && c != '_')
            .unwrap_or(text.len())
    };
    let mut found = Vec::new();
    for rest in code.split("crate::").skip(1) {
        found.push(&rest[..name(rest)]);
        let mut depth = 0;
        for (at, c) in rest.char_indices().take_while(|_| rest.starts_with('{')) {
            depth += i32::from(c == '{') - i32::from(c == '}');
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
                "env::",
                "rfd",
            ]);
            banned.extend((*module != "engine").then_some("thread::"));
        }
        if ["modes", "ui", "app"].contains(module) {
            banned.push("cfg");
        }
        for (file, code) in code_of(module) {
            banned
                .iter()
                .for_each(|word| assert!(!code.contains(word), "{} names {word}", file.display()));
        }
    }
}
