//! A bar for long work, shown only on a terminal.

use clap::ArgMatches;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub fn bar(steps: usize, matches: &ArgMatches) -> ProgressBar {
    if matches.get_flag("quiet") {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {wide_msg}")
        .expect("the template is valid");
    let bar =
        ProgressBar::new(steps as u64).with_style(style).with_finish(ProgressFinish::AndClear);
    bar.tick();
    bar
}
