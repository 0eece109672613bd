//! `lootrace admin reports`

use std::cmp::Reverse;
use std::io::{self, Write};
use std::net::IpAddr;
use std::num::ParseIntError;

use anyhow::{Context, Result};
use itertools::Itertools;

use super::folder::{AdminFolder, clean_tag};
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
    let columns =
        ["id", "name", "tag", "address", "reporters", "networks", "latest", "from", "said"];
    let mut rows = format.rows(columns)?;
    for merged in &all {
        let Some((id, PlayerReport { at, accused, by: (_, from), .. })) = merged.reports.last()
        else {
            continue;
        };
        let address = each(merged).rev().find_map(|report| report.accused.address);
        let said = lines(merged).rfind(|(_, line)| line.is_by_accused);
        rows.write([
            Number(*id as u64),
            Label(accused.name.as_str()),
            Label(accused.tag.as_str()),
            Text(&address.iter().join("")),
            Number(each(merged).unique_by(|report| report.by).count() as u64),
            Number(sources(merged).count() as u64),
            Text(&at.to_string()),
            Text(&from.iter().join("")),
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
            Flag(line.is_by_accused),
            Label(line.name.as_str()),
            Label(line.tag.as_str()),
            Label(&line.text),
        ])?;
    }
    rows.finish()
}

/// What to tell the operator once report `id` is dismissed.
pub fn dismissal(folder: &AdminFolder, id: i64) -> Result<String> {
    let newer = find(folder, id)?.reports.pop().filter(|&(latest, _)| latest > id);
    let kept = newer.map(|(latest, _)| format!(" A newer one on that player, {latest}, is kept."));
    Ok(format!("Report {id} is deleted.{}", kept.unwrap_or_default()))
}

pub fn id(typed: &str) -> Result<i64, ParseIntError> {
    clean_tag(typed).parse()
}

fn find(folder: &AdminFolder, id: i64) -> Result<MergedReports> {
    let has_id = |merged: &MergedReports| merged.reports.iter().any(|&(other, _)| other == id);
    let found = folder.reader.reports()?.into_iter().find(has_id);
    found.with_context(|| format!("no report has the id {id}; `lootrace admin reports` lists them"))
}

fn each(merged: &MergedReports) -> impl DoubleEndedIterator<Item = &PlayerReport> {
    merged.reports.iter().map(|(_, report)| report)
}

/// The oldest first, and each once, however many of the reports hold it.
fn lines(merged: &MergedReports) -> impl DoubleEndedIterator<Item = (&PlayerReport, &ChatLine)> {
    let lines = each(merged).flat_map(|report| report.lines.iter().map(move |line| (report, line)));
    lines.unique_by(|&(report, line)| (report.room, line.at)).sorted_by_key(|(_, line)| line.at)
}

fn sources(merged: &MergedReports) -> impl Iterator<Item = Option<IpAddr>> {
    each(merged).map(|report| report.by.1).unique()
}
