//! Writing rows as a table, CSV or JSON, one at a time.

use std::borrow::Cow;
use std::io::{self, BufWriter, StdoutLock, Write};

use anyhow::Result;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::spreadsheet;

/// A table's columns are as wide as these first rows need. Later rows can only widen them.
const ROWS_MEASURED: usize = 1000;
const BUFFER_BYTES: usize = 64 << 10;

#[derive(clap::Args)]
pub struct FormatFlag {
    /// How to write the rows
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Table,
    Csv,
    Json,
}

#[derive(Clone, Copy, Serialize)]
#[serde(untagged)]
pub enum Cell<'a> {
    Number(u64),
    /// From 0 to 1. A table shows it in percent.
    Share(f64),
    Flag(bool),
    Text(&'a str),
    /// Text that must stay text in a spreadsheet: a name, a tag or a room code.
    Label(&'a str),
}

type Out = BufWriter<StdoutLock<'static>>;

pub struct Rows<const N: usize> {
    columns: [&'static str; N],
    sink: Sink<N>,
}

enum Sink<const N: usize> {
    Table(TableWriter<N>),
    Csv(Box<csv::Writer<Out>>),
    Json { out: Out, any: bool },
}

struct TableWriter<const N: usize> {
    out: Out,
    held: Vec<[String; N]>,
    widths: [usize; N],
    right_aligned: [bool; N],
    measured: bool,
}

impl FormatFlag {
    pub fn is_table(&self) -> bool {
        matches!(self.format, Format::Table)
    }

    pub fn rows<const N: usize>(&self, columns: [&'static str; N]) -> Result<Rows<N>> {
        let mut out = BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock());
        let sink = match self.format {
            Format::Table => {
                let (held, widths) = (vec![columns.map(String::from)], columns.map(str::len));
                Sink::Table(TableWriter {
                    out,
                    held,
                    widths,
                    right_aligned: [false; N],
                    measured: false,
                })
            }
            Format::Csv => {
                // Without this mark Excel reads UTF-8 as a legacy encoding.
                out.write_all("\u{FEFF}".as_bytes())?;
                let mut writer = csv::Writer::from_writer(out);
                writer.write_record(columns)?;
                Sink::Csv(Box::new(writer))
            }
            Format::Json => Sink::Json { out, any: false },
        };
        Ok(Rows { columns, sink })
    }
}

impl<const N: usize> Rows<N> {
    pub fn write(&mut self, cells: [Cell; N]) -> Result<()> {
        let digits = &mut itoa::Buffer::new();
        match &mut self.sink {
            Sink::Table(table) => table.write(cells)?,
            Sink::Csv(writer) => {
                for cell in cells {
                    match cell {
                        Cell::Label(text) => writer.write_field(&*spreadsheet::as_text(text))?,
                        Cell::Share(share) => writer.write_field(share.to_string())?,
                        other => writer.write_field(&*other.text(digits))?,
                    }
                }
                writer.write_record(None::<&[u8]>)?;
            }
            Sink::Json { out, any } => {
                out.write_all(if std::mem::replace(any, true) { b",\n" } else { b"[\n" })?;
                let object = self.columns.into_iter().zip(cells);
                serde::Serializer::collect_map(&mut serde_json::Serializer::new(out), object)
                    .map_err(io::Error::from)?;
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        Ok(match self.sink {
            Sink::Table(mut table) => table.release().and_then(|()| table.out.flush()),
            Sink::Csv(mut writer) => writer.flush(),
            Sink::Json { mut out, any } => {
                writeln!(out, "{}", if any { "\n]" } else { "[]" }).and_then(|()| out.flush())
            }
        }?)
    }
}

impl<const N: usize> TableWriter<N> {
    fn write(&mut self, cells: [Cell; N]) -> io::Result<()> {
        let mut digits = [itoa::Buffer::new(); N];
        let mut digits = digits.iter_mut();
        let texts = cells.map(|cell| digits.next().map_or("".into(), |digits| cell.text(digits)));
        let texts = texts.each_ref().map(|text| &**text);
        self.widths = std::array::from_fn(|column| self.widths[column].max(width(texts[column])));
        if self.measured {
            return self.print(texts);
        }
        self.right_aligned = cells.map(|cell| !matches!(cell, Cell::Text(_) | Cell::Label(_)));
        self.held.push(texts.map(String::from));
        if self.held.len() > ROWS_MEASURED { self.release() } else { Ok(()) }
    }

    fn release(&mut self) -> io::Result<()> {
        self.measured = true;
        std::mem::take(&mut self.held)
            .iter()
            .try_for_each(|row| self.print(row.each_ref().map(String::as_str)))
    }

    fn print(&mut self, texts: [&str; N]) -> io::Result<()> {
        const SPACES: &[u8] = &[b' '; 80];
        for (column, text) in texts.into_iter().enumerate() {
            let padding = &SPACES[..(self.widths[column] - width(text)).min(SPACES.len())];
            let pieces = match (self.right_aligned[column], column + 1 == N) {
                (true, last) => [padding, text.as_bytes(), if last { b"\n" } else { b"  " }],
                (false, true) => [text.as_bytes(), b"", b"\n"],
                (false, false) => [text.as_bytes(), padding, b"  "],
            };
            pieces.into_iter().try_for_each(|piece| self.out.write_all(piece))?;
        }
        Ok(())
    }
}

impl<'a> Cell<'a> {
    /// Rounded to four places.
    pub fn share(share: f64) -> Self {
        Self::Share((share * 1e4).round() / 1e4)
    }

    fn text(self, digits: &'a mut itoa::Buffer) -> Cow<'a, str> {
        Cow::Borrowed(match self {
            Self::Number(number) => digits.format(number),
            Self::Share(share) => return format!("{:.1}%", 100.0 * share).into(),
            Self::Flag(true) => "true",
            Self::Flag(false) => "false",
            Self::Text(text) | Self::Label(text) => text,
        })
    }
}

fn width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.width() }
}
