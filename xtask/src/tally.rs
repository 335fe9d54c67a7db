//! Tries something on many files, and counts.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rayon::prelude::*;

/// How one stage of a task went.
pub(crate) struct Tally {
    stage: &'static str,
    tried: usize,
    failed: usize,
}

impl Tally {
    /// Tries every file, on all cores, and prints each failure. `stage` completes "3 of 4 ...".
    pub(crate) fn of(
        stage: &'static str,
        files: &[PathBuf],
        attempt: impl Fn(&Path) -> Result<()> + Sync,
    ) -> Self {
        let fails = |file: &&PathBuf| {
            let report = |error: &_| println!("not {stage}: {}: {error:#}", file.display());
            attempt(file).inspect_err(report).is_err()
        };
        Self { stage, tried: files.len(), failed: files.iter().par_bridge().filter(fails).count() }
    }

    /// Prints the counts, and fails if a stage had more than `may_fail` failures.
    pub(crate) fn judge(tallies: &[Self], may_fail: usize) -> Result<()> {
        for Self { stage, tried, failed } in tallies {
            println!("{} of {tried} {stage}", tried - failed);
        }
        ensure!(tallies.iter().all(|tally| tally.failed <= may_fail), "too many failures");
        Ok(())
    }
}
