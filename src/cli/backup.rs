//! `lootrace backup`

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use crate::os::signals;
use crate::store;
use anyhow::{Result, ensure};

use super::store_flags::StoreFlags;

/// Copy the database, safely, while the server runs
#[derive(clap::Args)]
#[command(after_help = "Example:
  lootrace backup monday.db

To restore it, copy it into a new, empty folder as lootrace.db and serve that with --data.")]
pub struct BackupArgs {
    /// Where to write the copy; it must not exist
    file: PathBuf,
    #[command(flatten)]
    store: StoreFlags,
}

impl BackupArgs {
    pub fn run(self) -> Result<()> {
        ensure!(
            self.store.database()?.is_none(),
            "back a PostgreSQL database up with `pg_dump`, which is safe while servers run"
        );
        let source = self.store.reader()?;
        // Locked until the scratch folder is known, so that no signal comes too early to remove it.
        let scratch = Arc::new(Mutex::new(None::<PathBuf>));
        let (mut unknown, on_signal) = (scratch.lock().expect("not shared yet"), scratch.clone());
        signals::listen(move |signal| {
            if signal == signals::Signal::Continued {
                return;
            }
            if let Ok(Some(folder)) = on_signal.lock().as_deref() {
                std::fs::remove_dir_all(folder).ok();
            }
            writeln!(io::stderr(), "lootrace: the backup was interrupted").ok();
            std::process::exit(1);
        })?;
        let backup = store::Backup::begin(&self.file)?;
        *unknown = Some(backup.scratch_folder().to_owned());
        drop(unknown);
        backup.finish(&source)?;
        Ok(writeln!(io::stdout(), "Backed up to {}.", self.file.display())?)
    }
}
