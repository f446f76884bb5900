//! Runs one process, and measures it.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use wait4::Wait4;

pub struct Cost {
    pub milliseconds: f64,
    /// At its peak.
    pub megabytes: f64,
}

/// `line` holds arguments that have no spaces in them.
pub fn cavegen(line: &str, seed: u32) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cavegen"));
    command.args(line.split_whitespace()).args(["--quiet", "--seed", &seed.to_string()]);
    command
}

/// `None` if the program is missing or fails. Give each run an empty `folder`: replacing a file
/// makes some file systems flush it, which would time the disk.
pub fn measure(mut command: Command, folder: &Path) -> Option<Cost> {
    command.current_dir(folder).stdout(Stdio::null()).stderr(Stdio::null());
    let start = Instant::now();
    let usage = command.spawn().ok()?.wait4().ok()?;
    let milliseconds = start.elapsed().as_secs_f64() * 1000.0;
    let megabytes = usage.rusage.maxrss as f64 / 1e6;
    usage.status.success().then_some(Cost { milliseconds, megabytes })
}

pub fn empty_folder() -> tempfile::TempDir {
    tempfile::tempdir().expect("the benchmark needs a temporary folder")
}

pub fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share).round() as usize]
}
