//! Imports point one way: down the floors, and never in a circle between files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// The library's floors, from the bottom. Modules on one floor may use each other, but not in a circle.
const FLOORS: &[&[&str]] = &[
    &["vocabulary"],
    &["state"],
    &[
        "evaluator",
        "explain",
        "geometry",
        "pixels",
        "program",
        "render_mode",
        "software",
        "texture",
    ],
    &["shader"],
    &["backend"],
    &["renderer"],
    &["context"],
    &["fade", "host"],
];

type Module = Vec<String>;

/// Each module of the crate in `folder`, with its code but for comments and unit tests.
fn modules(folder: &Path, module: Module, found: &mut BTreeMap<Module, String>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let own = if name == "mod" || name == "lib" { vec![] } else { vec![name] };
        let module = [module.clone(), own].concat();
        if path.is_dir() {
            modules(&path, module, found);
        } else {
            let text = std::fs::read_to_string(path).unwrap();
            let lines = text.split("#[cfg(test)]\nmod tests").next().unwrap().lines();
            let code = lines.map(|line| line.split("//").next().unwrap());
            found.insert(module, code.collect::<Vec<_>>().join("\n"));
        }
    }
}

/// The paths that the tree at the start of `text` stands for, as in `a::{b, c::D}`.
fn expand(text: &mut &str, prefix: &Module, paths: &mut Vec<Module>) {
    let mut path = prefix.clone();
    loop {
        *text = text.trim_start();
        if let Some(inside) = text.strip_prefix('{') {
            *text = inside;
            while !text.trim_start().starts_with('}') {
                expand(text, &path, paths);
                *text = text[text.find([',', '}']).unwrap()..].trim_start_matches(',');
            }
            *text = &text.trim_start()[1..];
            return;
        }
        let end = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
        match &text[..end] {
            "crate" => path.clear(),
            "super" => _ = path.pop(),
            "self" | "" => {}
            name => path.push(name.into()),
        }
        match text[end..].strip_prefix("::") {
            Some(rest) => *text = rest,
            None => return paths.push(path),
        }
    }
}

/// The modules that each module of the crate in `folder` names.
fn imports(folder: &str) -> BTreeMap<Module, BTreeSet<Module>> {
    let mut code = BTreeMap::new();
    modules(&PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(folder), vec![], &mut code);
    let named_by = |(module, text): (&Module, &String)| {
        let mut paths = Vec::new();
        for (at, _) in text.match_indices("crate::").chain(text.match_indices("super::")) {
            // A macro's `$crate` is an import of whoever uses it.
            if !text[..at].ends_with([':', '_', '$']) && !text[..at].ends_with("(in ") {
                expand(&mut &text[at..], module, &mut paths);
            }
        }
        let defining = |mut path: Module| {
            while !code.contains_key(&path) {
                path.pop();
            }
            path
        };
        // A module's head stands for all that it declares, since it may hand any of that on.
        let children =
            code.keys().filter(|other| other.split_last().is_some_and(|it| it.1 == *module));
        let named = paths.into_iter().map(defining).chain(children.cloned());
        (module.clone(), named.filter(|other| other != module).collect())
    };
    code.iter().map(named_by).collect()
}

#[test]
fn no_floor_imports_from_one_above_it() {
    let floor = |module: &Module| FLOORS.iter().position(|floor| floor.contains(&&*module[0]));
    let all = imports("src");
    assert!(all.values().map(BTreeSet::len).sum::<usize>() > 500, "the imports were not found");
    for (module, named) in all.iter().filter(|(module, _)| !module.is_empty()) {
        assert!(floor(module).is_some(), "{module:?} is on no floor");
        for other in named {
            assert!(!other.is_empty(), "{module:?} imports through lib.rs");
            assert!(
                floor(other) <= floor(module),
                "{module:?} imports {other:?}, which is above it"
            );
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    for folder in ["src", "capi/src", "glsl/src", "glu/src"] {
        let mut left = imports(folder);
        // What imports nothing that is left is in no circle.
        while let Some(free) =
            left.keys().find(|&module| left[module].iter().all(|other| !left.contains_key(other)))
        {
            left.remove(&free.clone());
        }
        let mut walk: Vec<_> = left.keys().take(1).collect();
        while let Some(&last) = walk.last() {
            let next = left[last].iter().find(|&other| left.contains_key(other)).unwrap();
            if let Some(start) = walk.iter().position(|&seen| seen == next) {
                panic!("a circle in {folder}: {:?}", &walk[start..]);
            }
            walk.push(next);
        }
    }
}
