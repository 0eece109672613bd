//! The waiting room.

use itertools::Itertools;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Row, Table};

use super::qr::QrPicture;
use super::{palette, widgets};
use crate::client::{Occupant, RoomView};
use crate::game::{MAX_PLAYERS, Mode};
use crate::room::Face;
use crate::terminal::narrate;
use crate::terminal::state::App;

pub fn draw(app: &App, room: &RoomView, area: Rect, buffer: &mut Buffer) {
    let area = area.centered_horizontally(Max(110));
    let [invitation, rest] = Layout::vertical([Length(2), Fill(1)]).areas(area);
    let link = app.server_info.link(room.code, &app.view);
    widgets::lines(
        invite(app, link.as_deref(), area.width).map(Line::centered),
        invitation,
        buffer,
    );

    let qr =
        link.and_then(|link| QrPicture::fitting(&link, Size::new(rest.width / 2, rest.height)));
    let qr_columns = qr.as_ref().map_or(0, |qr| qr.size().width + 2);
    let [left, right] = Layout::horizontal([Length(qr_columns), Fill(1)]).areas(rest);
    if let Some(qr) = qr {
        qr.draw(left.centered(Length(qr.size().width), Length(qr.size().height)), buffer);
    }
    let [seats, status, rules, chat] =
        Layout::vertical([Length(MAX_PLAYERS as u16 + 2), Length(1), Length(3), Fill(1)])
            .areas(right);
    let inside =
        widgets::panel(&format!("Players {}/{}", room.occupants.len(), room.seats), seats, buffer);
    let cursor =
        app.view.is_host().then_some(app.seat_cursor.min(room.occupants.len().saturating_sub(1)));
    let rows = usize::from(room.seats).max(room.occupants.len());
    let rows = (0..rows).map(|index| seat(app, room, index, inside.width.into()));
    widgets::table(
        Table::new(rows, [Length(3), Fill(1), Length(tally_columns(room))]),
        cursor,
        inside,
        buffer,
    );
    let next = match &room.host {
        _ if app.view.is_host() => " Space starts the game ".fg(palette::GREEN).bold().reversed(),
        Some(host) => {
            format!("Waiting for {} to start", widgets::shortened(host.as_str(), 12)).into()
        }
        None => Span::default(),
    };
    let guests: Vec<_> = room
        .occupants
        .iter()
        .filter(|one| one.is_person() && room.host.as_ref() != Some(&one.name))
        .collect();
    let readiness = match guests.iter().filter(|one| one.ready).count() {
        _ if guests.is_empty() => String::new(),
        ready if ready == guests.len() => " · all ready".into(),
        ready => format!(" · {ready}/{} ready", guests.len()),
    };
    widgets::lines([Line::from(vec![next, readiness.into()]).centered()], status, buffer);

    let phrases =
        room.rules.as_ref().map(|rules| narrate::rules(&rules.options)).unwrap_or_default();
    let phrases = phrases.iter().map(|phrase| format!("{phrase}.")).join(" ");
    widgets::lines(widgets::wrapped(&phrases, Style::new().dim(), rules.width), rules, buffer);
    widgets::log(app.display.chat(&app.view.muted), widgets::panel("Chat", chat, buffer), buffer);
}

fn invite(app: &App, link: Option<&str>, width: u16) -> impl Iterator<Item = Line<'static>> {
    let intro = match link {
        None => "Only this machine can join. For friends, run: lootrace host",
        Some(_) if app.server_info.open_to_network => {
            "Friends on your network scan the code, open this, or give it to lootrace play:"
        }
        Some(_) => "Friends scan the code, open this link, or give it to lootrace play:",
    };
    let mut lines: Vec<_> =
        widgets::wrapped(link.unwrap_or_default(), Style::new().fg(palette::GOLD).bold(), width)
            .collect();
    if lines.len() < 2 {
        lines.insert(0, Line::from(intro).dim());
    }
    lines.into_iter()
}

fn tally_columns(room: &RoomView) -> u16 {
    room.occupants.iter().map(|one| tally(room, one).len() as u16).max().unwrap_or(0)
}

fn tally(room: &RoomView, occupant: &Occupant) -> String {
    if room.has_tallies() { narrate::tally(occupant.tally) } else { String::new() }
}

fn seat(app: &App, room: &RoomView, index: usize, width: usize) -> Row<'static> {
    let Some(occupant) = room.occupants.get(index) else { return Row::new([" ·", "empty"]).dim() };
    let level = occupant.bot.filter(|_| room.mode() == Some(Mode::Tactics));
    let remarks = [
        (app.view.is_me(&occupant.name), "you"),
        (room.host.as_ref() == Some(&occupant.name), "host"),
        (!occupant.is_person(), level.map_or("bot", |level| level.word())),
        (occupant.ready, "ready"),
        (occupant.away, "away"),
    ];
    let remarks =
        remarks.into_iter().filter(|&(holds, _)| holds).map(|(_, remark)| remark).join(", ");
    let face = room.face(&occupant.name).unwrap_or(Face::nth(index));
    let name = widgets::shortened(
        occupant.name.as_str(),
        width.saturating_sub(7 + remarks.len() + usize::from(tally_columns(room))).max(6),
    );
    let name = Span::styled(format!("{name} "), widgets::face_style(face));
    Row::new([
        widgets::piece(face, true).into(),
        Line::from(vec![name, remarks.dim()]),
        Line::from(tally(room, occupant)).right_aligned(),
    ])
}
