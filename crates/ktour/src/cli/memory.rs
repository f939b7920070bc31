//! The memory in use, as Linux tells it. Elsewhere it counts as none.

use std::fs;

use crate::defaults::kib_field;

/// The resident bytes of this process, and if asked for, of all its descendants.
pub fn resident(descendants: bool) -> u64 {
    let (mut pending, mut total) = (vec![String::from("self")], 0);
    while let Some(process) = pending.pop() {
        total += kib_field(&format!("/proc/{process}/status"), "VmRSS:").unwrap_or(0);
        if descendants && let Ok(threads) = fs::read_dir(format!("/proc/{process}/task")) {
            for children in threads.flatten().flat_map(|thread| fs::read_to_string(thread.path().join("children"))) {
                pending.extend(children.split_whitespace().map(String::from));
            }
        }
    }
    total
}
