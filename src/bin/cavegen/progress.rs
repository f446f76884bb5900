//! A bar for long work, shown only on a terminal.

use clap::ArgMatches;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use std::io::IsTerminal;
use std::time::Duration;

/// Shorter work would only make the terminal flicker.
const PATIENCE: Duration = Duration::from_millis(500);

pub fn bar(steps: usize, matches: &ArgMatches) -> ProgressBar {
    let bar = ProgressBar::hidden().with_finish(ProgressFinish::AndClear);
    bar.set_length(steps as u64);
    if matches.get_flag("quiet") || !std::io::stderr().is_terminal() {
        return bar;
    }
    let waiting = bar.downgrade();
    std::thread::spawn(move || {
        std::thread::sleep(PATIENCE);
        if let Some(bar) = waiting.upgrade().filter(|bar| !bar.is_finished()) {
            let style =
                ProgressStyle::with_template("{spinner} {bar:30} {pos}/{len} {elapsed} {wide_msg}");
            bar.set_style(style.expect("the template is valid"));
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.enable_steady_tick(PATIENCE / 4);
        }
    });
    bar
}
