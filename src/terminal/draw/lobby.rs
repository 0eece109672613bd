//! The lobby: a menu, and beside it whatever the menu points at.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{List, ListState, Row, StatefulWidget, Table};
use strum::VariantArray;

use super::lobby_table::LobbyTable;
use super::{identity, palette, widgets};
use crate::language::{Language, text, tr};
use crate::room::RoomOptions;
use crate::terminal::state::{App, FIELDS, Form, MenuItem};

const LOGO: [&str; 4] = [
    r"|                 |                            ",
    r"|    .--.  .--.  -|-  |.--  .--.|  .--.  .--.  ",
    r"|    |  |  |  |   |   |     |   |  |     |--'  ",
    r"'--  '--'  '--'   '-  '     '--''  '--'  '--'  ",
];

pub fn draw(app: &App, area: Rect, buffer: &mut Buffer) {
    let area = area.centered_horizontally(Max(110));
    let [logo, rest] = Layout::vertical([Length(LOGO.len() as u16), Fill(1)]).areas(area);
    let language = app.language();
    widgets::lines(
        LOGO.map(|line| Line::from(line).fg(palette::GOLD).bold().centered()),
        logo,
        buffer,
    );
    let [menu, panel] = Layout::horizontal([Length(24), Fill(1)]).areas(rest);

    let inside = widgets::panel(&tr!(language, "terminal-lobby"), menu, buffer);
    let [choices, about] = Layout::vertical([Length(MenuItem::VARIANTS.len() as u16), Fill(1)])
        .spacing(1)
        .areas(inside);
    let has_keys = app.menu.row.is_none() && app.menu.form.is_none();
    let highlight = if has_keys { Style::new().bold().reversed() } else { Style::new().bold() };
    let list = List::new(
        MenuItem::VARIANTS.iter().map(|&item| format!(" {}", describe(item, language)[0])),
    );
    let mut cursor = ListState::default().with_selected(Some(app.menu.choice as usize));
    list.highlight_symbol(widgets::CURSOR).highlight_style(highlight).render(
        choices,
        buffer,
        &mut cursor,
    );
    widgets::lines(
        widgets::wrapped(&describe(app.menu.choice, language)[1], Style::new().dim(), about.width),
        about,
        buffer,
    );

    match &app.menu.form {
        Some(form) => draw_form(
            form,
            app.form_defaults().as_ref(),
            language,
            widgets::panel(&tr!(language, "title-create"), panel, buffer),
            buffer,
        ),
        None if app.menu.choice == MenuItem::Identity => identity::panel(app, panel, buffer),
        None => LobbyTable::of_menu(app).draw(app.menu.row, panel, buffer),
    }
}

fn describe(choice: MenuItem, language: Language) -> [String; 2] {
    let texts = match choice {
        MenuItem::QuickMatch => [text!("title-quick-match"), text!("terminal-about-quick-match")],
        MenuItem::Create => [text!("title-create"), text!("terminal-about-create")],
        MenuItem::Join => [text!("terminal-menu-join"), text!("terminal-about-join")],
        MenuItem::Watch => [text!("terminal-menu-watch"), text!("terminal-about-watch")],
        MenuItem::Rooms => [text!("title-public-rooms"), text!("terminal-about-rooms")],
        MenuItem::Stash => [text!("title-stash"), text!("terminal-about-stash")],
        MenuItem::Standings => [text!("title-standings"), text!("terminal-about-standings")],
        MenuItem::Identity => [text!("terminal-menu-identity"), text!("terminal-about-identity")],
        MenuItem::Games => [text!("title-past-games"), text!("terminal-about-games")],
        MenuItem::Daily => [text!("title-daily"), text!("terminal-about-daily")],
        MenuItem::Language => [
            text!("language-label"),
            text!("terminal-about-language", language = tr!(language.next(), "language-name")),
        ],
    };
    texts.map(|text| language.render(&text))
}

pub fn draw_form(
    form: &Form,
    defaults: Option<&RoomOptions>,
    language: Language,
    area: Rect,
    buffer: &mut Buffer,
) {
    let [fields, help] =
        Layout::vertical([Length(FIELDS.len() as u16), Fill(1)]).spacing(1).areas(area);
    let rows = FIELDS.iter().zip(&form.values).map(|(field, value)| {
        let columns = usize::from(area.width).saturating_sub(22);
        let name_of = |value: &str| language.render(&field.name_of(value));
        let value = match value.as_str() {
            "" => widgets::shortened(
                &name_of(&field.default_value(defaults).unwrap_or_default()),
                columns,
            )
            .into(),
            value => widgets::tail(&name_of(value), columns).to_owned().fg(palette::GOLD),
        };
        Row::new([
            Line::from(language.render(&field.label)),
            Line::from(vec!["‹ ".dim(), value, " ›".dim()]),
        ])
    });
    widgets::table(Table::new(rows, [Length(16), Fill(1)]), Some(form.cursor), fields, buffer);
    widgets::lines(
        widgets::wrapped(
            &language.render(&FIELDS[form.cursor].help),
            Style::new().dim(),
            help.width,
        ),
        help,
        buffer,
    );
}
