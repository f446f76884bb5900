//! Zip archives, with no date in them.

use crate::{Error, Result};
use std::io::{Cursor, Write};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

/// Takes each file with its path.
pub fn zipped(files: impl Iterator<Item = (String, Vec<u8>)>) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let mut options = SimpleFileOptions::default().last_modified_time(DateTime::DEFAULT);
        if infer::is_image(&bytes) {
            options = options.compression_method(CompressionMethod::Stored);
        }
        zip.start_file(name, options).map_err(Error::export)?;
        zip.write_all(&bytes).map_err(Error::export)?;
    }
    Ok(zip.finish().map_err(Error::export)?.into_inner())
}
