//! The default settings of a search. The library and the program both compile this file, so that they agree
//! without the library exporting `Options`.

use std::fs::read_to_string;
use std::num::NonZeroUsize;
use std::path::Path;

use ktour_solve::Options;

pub(crate) fn options() -> Options {
    let installed = kib_field("/proc/meminfo", "MemTotal:").unwrap_or(Options::default().memory);
    let groups = read_to_string("/proc/self/cgroup").unwrap_or_default();
    Options {
        threads: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
        memory: cgroup_limit(Path::new("/sys/fs/cgroup"), &groups).map_or(installed, |limit| limit.min(installed)),
        ..Options::default()
    }
}

/// The bytes in a line such as `MemTotal: 1024 kB`.
pub(crate) fn kib_field(path: &str, field: &str) -> Option<u64> {
    let text = read_to_string(path).ok()?;
    let amount = text.lines().find_map(|line| line.strip_prefix(field))?.split_whitespace().next()?;
    amount.parse::<u64>().ok()?.checked_mul(1024)
}

/// The tightest memory limit on the listed control groups and their ancestors, in either version of the interface.
fn cgroup_limit(root: &Path, groups: &str) -> Option<u64> {
    let limit = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (root, file) = match controllers {
            "" => (root.to_owned(), "memory.max"),
            "memory" => (root.join("memory"), "memory.limit_in_bytes"),
            _ => return None,
        };
        let own = |group: &Path| read_to_string(root.join(group).join(file)).ok()?.trim().parse().ok();
        Path::new(group).ancestors().filter_map(own).min()
    };
    groups.lines().filter_map(limit).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_of_an_ancestor_group_counts() {
        let root = tempfile::tempdir().unwrap();
        std::fs::create_dir_all(root.path().join("outer/inner")).unwrap();
        std::fs::write(root.path().join("outer/inner/memory.max"), "max\n").unwrap();
        std::fs::write(root.path().join("outer/memory.max"), "4096\n").unwrap();
        assert_eq!(cgroup_limit(root.path(), "0::/outer/inner\n"), Some(4096));
        assert_eq!(cgroup_limit(root.path(), "0::/\n3:cpu:/outer\n"), None);
    }
}
