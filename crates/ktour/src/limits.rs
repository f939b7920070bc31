//! The default limits that every front end has, and the notation for an amount of memory.

use std::time::Duration;

/// The time limit of a search for the best tour, where none is given.
pub const GOAL_TIMEOUT: Duration = Duration::from_secs(10);

/// A tray may be too small for the moves that are asked, so making each has this limit unless another is given.
pub const TIME_PER_TRAY: Duration = Duration::from_secs(60);

/// The largest file of sliding puzzles, which holds some 400,000 lines of Rush Hour.
pub const TRAY_FILE_LIMIT: u64 = 16 << 20;

/// The stack of the thread that runs a task. SAT solvers recurse deeply, and only the pages in use cost memory.
pub const STACK: usize = 64 << 20;

/// Reads an amount of memory. Every unit is a power of 1024.
pub fn parse_bytes(text: &str) -> Result<u64, &'static str> {
    const HELP: &str = "give an amount above zero, such as 512M or 8G";
    let (amount, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let power = match unit.to_ascii_uppercase().as_str() {
        "" | "B" => 0,
        "K" | "KB" | "KIB" => 1,
        "M" | "MB" | "MIB" => 2,
        "G" | "GB" | "GIB" => 3,
        "T" | "TB" | "TIB" => 4,
        _ => return Err(HELP),
    };
    let bytes = amount.trim().parse::<f64>().map_err(|_| HELP)? * 1024f64.powi(power);
    if bytes >= 1.0 { Ok(bytes as u64) } else { Err(HELP) }
}

#[cfg(test)]
mod tests {
    use super::parse_bytes as bytes;

    #[test]
    fn memory_units_are_binary() {
        assert_eq!([bytes("8G"), bytes("1.5 kib"), bytes("100")], [Ok(8 << 30), Ok(1536), Ok(100)]);
        assert!(["0", "-1G", "G", "8Q", "nan", ""].into_iter().all(|text| bytes(text).is_err()));
    }
}
