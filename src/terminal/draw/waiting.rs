//! The waiting room.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Row, Table};
use unicode_width::UnicodeWidthStr;

use super::qr::QrPicture;
use super::{palette, widgets};
use crate::client::{Occupant, RoomView};
use crate::game::MAX_PLAYERS;
use crate::language::{Language, Text, text, tr};
use crate::room::Face;
use crate::terminal::narrate;
use crate::terminal::state::App;

pub fn draw(app: &App, room: &RoomView, area: Rect, buffer: &mut Buffer) {
    let language = app.language();
    let area = area.centered_horizontally(Max(110));
    let [invitation, rest] = Layout::vertical([Length(2), Fill(1)]).areas(area);
    let link = app.server_info.link(room.code, &app.view);
    widgets::lines(
        invite(app, link.as_deref(), area.width).map(Line::centered),
        invitation,
        buffer,
    );

    let qr = link.and_then(|link| {
        QrPicture::fitting(&link, Size::new(rest.width / 2, rest.height), language)
    });
    let qr_columns = qr.as_ref().map_or(0, |qr| qr.size().width + 2);
    let [left, right] = Layout::horizontal([Length(qr_columns), Fill(1)]).areas(rest);
    if let Some(qr) = qr {
        qr.draw(left.centered(Length(qr.size().width), Length(qr.size().height)), buffer);
    }
    let [seats, status, rules, chat] =
        Layout::vertical([Length(MAX_PLAYERS as u16 + 2), Length(1), Length(4), Fill(1)])
            .areas(right);
    let title =
        tr!(language, "terminal-players-of", players = room.occupants.len(), seats = room.seats);
    let inside = widgets::panel(&title, seats, buffer);
    let cursor =
        app.view.is_host().then_some(app.seat_cursor.min(room.occupants.len().saturating_sub(1)));
    let rows = usize::from(room.seats).max(room.occupants.len());
    let rows = (0..rows).map(|index| seat(app, room, index, inside.width.into()));
    widgets::table(
        Table::new(rows, [Length(3), Fill(1), Length(tally_columns(room, language))]),
        cursor,
        inside,
        buffer,
    );
    let next = match &room.host {
        _ if app.view.is_host() => format!(" {} ", tr!(language, "terminal-space-starts"))
            .fg(palette::GREEN)
            .bold()
            .reversed(),
        Some(host) => {
            tr!(language, "terminal-waiting-for", name = widgets::shortened(host.as_str(), 12))
                .into()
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
        ready if ready == guests.len() => format!(" · {}", tr!(language, "terminal-all-ready")),
        ready => format!(
            " · {}",
            tr!(language, "terminal-some-ready", ready = ready, guests = guests.len())
        ),
    };
    widgets::lines([Line::from(vec![next, readiness.into()]).centered()], status, buffer);

    let phrases = room
        .rules
        .as_ref()
        .map(|rules| language.render(&narrate::rules(&rules.options)))
        .unwrap_or_default();
    widgets::lines(widgets::wrapped(&phrases, Style::new().dim(), rules.width), rules, buffer);
    let chat = widgets::panel(&tr!(language, "title-chat"), chat, buffer);
    widgets::log(app.display.chat(&app.view.muted), language, chat, buffer);
}

fn invite(app: &App, link: Option<&str>, width: u16) -> impl Iterator<Item = Line<'static>> {
    let intro = match link {
        None => text!("terminal-invite-nobody"),
        Some(_) if app.server_info.open_to_network => {
            text!("terminal-invite-network")
        }
        Some(_) => text!("terminal-invite"),
    };
    let mut lines: Vec<_> =
        widgets::wrapped(link.unwrap_or_default(), Style::new().fg(palette::GOLD).bold(), width)
            .collect();
    if lines.len() < 2 {
        lines.insert(0, Line::from(app.language().render(&intro)).dim());
    }
    lines.into_iter()
}

fn tally_columns(room: &RoomView, language: Language) -> u16 {
    room.occupants.iter().map(|one| tally(room, one, language).width() as u16).max().unwrap_or(0)
}

fn tally(room: &RoomView, occupant: &Occupant, language: Language) -> String {
    if room.has_tallies() {
        language.render(&narrate::tally(occupant.tally))
    } else {
        String::new()
    }
}

fn seat(app: &App, room: &RoomView, index: usize, width: usize) -> Row<'static> {
    let language = app.language();
    let Some(occupant) = room.occupants.get(index) else {
        return Row::new([" ·".into(), tr!(language, "terminal-empty-seat")]).dim();
    };
    let kind_of_bot = narrate::level(room, &occupant.name).unwrap_or(text!("terminal-remark-bot"));
    let remarks = [
        (app.view.is_me(&occupant.name), text!("remark-you")),
        (room.host.as_ref() == Some(&occupant.name), text!("remark-host")),
        (!occupant.is_person(), kind_of_bot),
        (occupant.ready, text!("terminal-remark-ready")),
        (occupant.away, text!("remark-away")),
    ];
    let remarks = remarks.into_iter().filter_map(|(holds, remark)| holds.then_some(remark));
    let remarks = language.render(&Text::list(remarks));
    let face = room.face(&occupant.name).unwrap_or(Face::nth(index));
    let name = widgets::shortened(
        occupant.name.as_str(),
        width
            .saturating_sub(7 + remarks.width() + usize::from(tally_columns(room, language)))
            .max(6),
    );
    let name = Span::styled(format!("{name} "), widgets::face_style(face));
    Row::new([
        widgets::piece(face, true).into(),
        Line::from(vec![name, remarks.dim()]),
        Line::from(tally(room, occupant, language)).right_aligned(),
    ])
}
