//! What the system says about this machine.

use std::env::consts::{ARCH, OS};

use serde::{Deserialize, Serialize};

/// Where a run took place.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Machine {
    /// The host's name.
    pub host: String,
    /// The processor's model.
    pub cpu: String,
    /// The number of cores.
    pub cores: usize,
    /// The operating system and the architecture.
    pub os: String,
}

impl Machine {
    /// This machine. Whatever the system does not report is left empty.
    pub(crate) fn here() -> Self {
        #[cfg(unix)]
        let host = rustix::system::uname().nodename().to_string_lossy().into_owned();
        #[cfg(not(unix))]
        let host = String::new();
        Self {
            host,
            cpu: field("/proc/cpuinfo", "model name").unwrap_or_default(),
            cores: ktour_stop::threads::cores().get(),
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
