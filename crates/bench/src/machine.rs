//! What the system says about this machine.

use std::env::consts::{ARCH, OS};

use crate::Machine;

impl Machine {
    /// This machine. What the system does not tell is left empty.
    pub(crate) fn here() -> Self {
        #[cfg(unix)]
        let host = rustix::system::uname().nodename().to_string_lossy().into_owned();
        #[cfg(not(unix))]
        let host = String::new();
        Self {
            host,
            cpu: field("/proc/cpuinfo", "model name").unwrap_or_default(),
            cores: std::thread::available_parallelism().map_or(1, usize::from),
            os: format!("{OS} {ARCH}"),
        }
    }
}

/// The value in a line such as `name : value`.
pub(crate) fn field(path: &str, name: &str) -> Option<String> {
    let text = std::fs::read_to_string(path).ok()?;
    let (_, value) = text.lines().filter_map(|line| line.split_once(':')).find(|(key, _)| key.trim() == name)?;
    Some(value.trim().into())
}
