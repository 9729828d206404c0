//! The names by which the parts of an Office file refer to each other.

/// The part that lists what `owner` refers to.
pub fn relations_part(owner: &str) -> String {
    let (folder, name) = owner.split_at(owner.rfind('/').map_or(0, |slash| slash + 1));
    format!("{folder}_rels/{name}.rels")
}

/// The part that `owner` means by `target`.
pub fn resolve(owner: &str, target: &str) -> String {
    let mut names = if target.starts_with('/') { Vec::new() } else { folders(owner) };
    for name in target.split('/') {
        match name {
            "" | "." => {}
            ".." => drop(names.pop()),
            name => names.push(name),
        }
    }
    names.join("/")
}

/// The target by which `owner` refers to `part`.
pub fn relative(owner: &str, part: &str) -> String {
    let (from, to) = (folders(owner), part.split('/').collect::<Vec<_>>());
    let shared = from.iter().zip(&to).take_while(|(left, right)| left == right).count();
    "../".repeat(from.len() - shared) + &to[shared..].join("/")
}

fn folders(part: &str) -> Vec<&str> {
    part.rsplit_once('/').map_or_else(Vec::new, |(folder, _)| folder.split('/').collect())
}
