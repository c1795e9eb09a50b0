//! Works out where this package came from. Cargo does not say, but its directories show it.

use std::{fs, path::Path};

/// An `Origin` of `src/new/source.rs`, as Rust source.
pub fn expression(package: &Path) -> String {
    if package.join("Cargo.toml.orig").is_file() {
        let downloaded = package.ancestors().nth(2).is_some_and(|up| up.ends_with("registry/src"));
        let vendored = package.join(".cargo-checksum.json").is_file();
        return if downloaded || vendored { "Origin::Registry" } else { "Origin::Unpacked" }.into();
    }
    let root = package.ancestors().nth(2).expect("this is crates/pfx");
    if !root.ancestors().nth(2).is_some_and(|up| up.ends_with("git/checkouts")) {
        return "Origin::Checkout".into();
    }
    match (url(root), revision(root)) {
        (Some(url), Some(revision)) => {
            format!("Origin::Git {{ url: {url:?}, revision: {revision:?} }}")
        }
        _ => "Origin::Unknown".into(),
    }
}

/// Cargo fetches into `git/db/NAME`, and clones that as `git/checkouts/NAME/REVISION`.
fn url(checkout: &Path) -> Option<String> {
    let database = checkout.ancestors().nth(3)?.join("db").join(checkout.parent()?.file_name()?);
    let fetched = fs::read_to_string(database.join("FETCH_HEAD")).ok()?;
    // The last field is `URL`, or something like `branch 'main' of URL`.
    let description = fetched.lines().next()?.rsplit('\t').next()?;
    Some(description.split_once("' of ").map_or(description, |(_, url)| url).into())
}

fn revision(checkout: &Path) -> Option<String> {
    let read = |name: &str| fs::read_to_string(checkout.join(".git").join(name)).ok();
    let head = read("HEAD")?;
    let commit = match head.trim().strip_prefix("ref: ") {
        Some(branch) => read(branch)?,
        None => head,
    };
    Some(commit.trim().into())
}
