//! `lootrace admin reports`

use std::cmp::Reverse;
use std::io::{self, Write};
use std::net::IpAddr;

use anyhow::{Context, Result};
use itertools::Itertools;

use super::folder::AdminFolder;
use crate::cli::rows::Cell::{Flag, Label, Number, Text};
use crate::cli::rows::FormatFlag;
use crate::records::{ChatLine, MergedReports, PlayerReport};

/// Those whom most addresses have reported come first, and an address that reports many comes last.
pub fn list(folder: &AdminFolder, format: &FormatFlag) -> Result<()> {
    let mut all = folder.reader.reports()?;
    let reported_by = all.iter().flat_map(sources).counts();
    all.sort_by_cached_key(|merged| {
        (Reverse(sources(merged).count()), sources(merged).map(|source| reported_by[&source]).min())
    });
    let mut rows =
        format.rows(["id", "name", "tag", "address", "reporters", "latest", "from", "said"])?;
    for merged in &all {
        let Some(PlayerReport { at, accused, by: (_, from), .. }) = merged.reports.last() else {
            continue;
        };
        let address = merged.reports.iter().rev().find_map(|report| report.accused.address);
        let said = lines(merged).rfind(|(report, line)| report.accused.said(line));
        rows.write([
            Number(merged.id as u64),
            Label(accused.name.as_str()),
            Label(accused.tag.as_str()),
            Text(&text_of(address)),
            Number(merged.reports.iter().unique_by(|report| report.by).count() as u64),
            Text(&at.to_string()),
            Text(&text_of(*from)),
            Label(said.map_or("", |(_, line)| &line.text)),
        ])?;
    }
    rows.finish()?;
    if format.is_table() && !all.is_empty() {
        writeln!(io::stdout(), "\nTo read the chat of one: lootrace admin reports ID")?;
    }
    Ok(())
}

pub fn show_chat(folder: &AdminFolder, id: i64, format: &FormatFlag) -> Result<()> {
    let merged = find(folder, id)?;
    let mut rows = format.rows(["time", "room", "reported", "name", "tag", "text"])?;
    for (report, line) in lines(&merged) {
        rows.write([
            Text(&format!("{:.0}", line.at)),
            Label(report.room.as_str()),
            Flag(report.accused.said(line)),
            Label(line.name.as_str()),
            Label(line.tag.as_str()),
            Label(&line.text),
        ])?;
    }
    rows.finish()
}

pub fn find(folder: &AdminFolder, id: i64) -> Result<MergedReports> {
    let found = folder.reader.reports()?.into_iter().find(|merged| merged.id == id);
    found.with_context(|| format!("no report has the id {id}; `lootrace admin reports` lists them"))
}

/// The oldest first, and each once, however many of the reports hold it.
fn lines(merged: &MergedReports) -> impl DoubleEndedIterator<Item = (&PlayerReport, &ChatLine)> {
    let lines = merged
        .reports
        .iter()
        .flat_map(|report| report.lines.iter().map(move |line| (report, line)));
    lines.unique_by(|&(report, line)| (report.room, line.at)).sorted_by_key(|(_, line)| line.at)
}

fn sources(merged: &MergedReports) -> impl Iterator<Item = Option<IpAddr>> {
    merged.reports.iter().map(|report| report.by.1).unique()
}

fn text_of(address: Option<IpAddr>) -> String {
    address.map(|address| address.to_string()).unwrap_or_default()
}
