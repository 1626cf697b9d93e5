//! Mazes as people have them.

use super::maze::ARROWS;
use super::{Direction, Grid, Maze, cell};
use crate::error::{Result, excerpt, fail};
use crate::io::{Photo, files};

const LONGEST: usize = Grid::LONGEST_SIDE as usize;
/// A snake of two cells, and its apple.
const LEAST_ROOM: usize = 3;

/// A line's number in the file, and its text without trailing space.
type Line<'a> = (usize, &'a str);

#[derive(Clone, Copy, PartialEq)]
enum Dialect {
    /// `#` and `.`, or a drawing in `+-|` or `o-|`.
    Plain,
    Nibbles,
    MovingAi,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Indent {
    Ignored,
    Floor,
}

enum Tile {
    Wall,
    Open,
    Start(Option<Direction>),
}

impl Dialect {
    fn tile(self, letter: char) -> Option<Tile> {
        if let Some(arrow) = ARROWS.iter().position(|&arrow| arrow == letter) {
            return Some(Tile::Start(Some(Direction::ALL[arrow])));
        }
        match (self, letter) {
            (_, '.') | (Self::MovingAi, 'G' | 'S') => Some(Tile::Open),
            (Self::MovingAi, '@' | 'O' | 'T' | 'W') => Some(Tile::Wall),
            (Self::MovingAi, _) => None,
            (_, ' ' | '\u{a0}' | '·') => Some(Tile::Open),
            (_, '#' | '█') => Some(Tile::Wall),
            (Self::Nibbles, _) if is_box_drawing(letter) => Some(Tile::Wall),
            (Self::Nibbles, '+' | 'a'..='z' | 'A'..='Z') => Some(Tile::Open),
            (Self::Plain, '+' | '-' | '|' | 'o') => Some(Tile::Wall),
            (Self::Plain, 'S' | 's') => Some(Tile::Start(None)),
            (Self::Plain, 'G' | 'g' | 'E' | 'e') => Some(Tile::Open),
            _ => None,
        }
    }
}

fn is_box_drawing(letter: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&letter)
}

impl Maze {
    /// Reads plain text, a text drawing, a GNOME Nibbles level, a MovingAI map or an image.
    ///
    /// An indent that all the rows share is no part of the maze.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        Self::read_with(bytes, Indent::Ignored)
    }

    pub(super) fn read_with(bytes: &[u8], indent: Indent) -> Result<Self> {
        let maze = if Photo::recognises(bytes) { from_image(bytes)? } else { from_text(&files::text(bytes), indent)? };
        if maze.largest_region().len() < LEAST_ROOM {
            fail!("this maze has no room: a snake needs {LEAST_ROOM} open cells that touch");
        }
        Ok(maze)
    }
}

fn from_image(bytes: &[u8]) -> Result<Maze> {
    let photo = Photo::decode(bytes, LONGEST as u32)?;
    let mut maze = Maze::open(Grid::new(photo.width as i32, photo.height as i32));
    for (cell, _) in maze.grid().cells().zip(&photo.light).filter(|&(_, &light)| light < 128) {
        maze.build(cell);
    }
    Ok(maze)
}

fn from_text(text: &str, indent: Indent) -> Result<Maze> {
    let leading_blanks = text.lines().take_while(|line| line.trim().is_empty()).count();
    let numbered = (1..).zip(text.trim_end().lines().map(str::trim_end)).skip(leading_blanks);
    // Enough for a header and one row too many.
    let mut lines: Vec<Line> = numbered.take(LONGEST + 5).collect();
    if indent == Indent::Ignored {
        unindent(&mut lines);
    }
    match lines.first() {
        None => fail!("this is no maze: the file is empty"),
        Some((_, first)) if first.to_lowercase().starts_with("type ") => {
            from_rows(moving_ai_rows(&lines)?, Dialect::MovingAi)
        }
        Some(_) if text.chars().any(is_box_drawing) => from_rows(&lines, Dialect::Nibbles),
        Some(_) => from_rows(&lines, Dialect::Plain),
    }
}

fn unindent(lines: &mut [Line]) {
    let indent = |row: &str| row.chars().position(|letter| !letter.is_whitespace());
    let shared = lines.iter().filter_map(|(_, row)| indent(row)).min().unwrap_or(0);
    for (_, row) in lines {
        *row = row.char_indices().nth(shared).map_or("", |(start, _)| &row[start..]);
    }
}

/// The rows under a MovingAI header, checked against it.
fn moving_ai_rows<'a>(lines: &'a [Line<'a>]) -> Result<&'a [Line<'a>]> {
    let Some((header, rows)) = lines.split_at_checked(4).filter(|(header, _)| header[3].1.eq_ignore_ascii_case("map"))
    else {
        fail!("line {}: a MovingAI map starts with four lines: type, height, width and map", lines[0].0);
    };
    let stated = |key: &str| {
        let found = header.iter().find_map(|&(number, line)| {
            Some((number, line.to_lowercase().strip_prefix(key)?.trim().parse::<usize>().ok()?))
        });
        match found {
            Some((number, size)) if size > LONGEST => {
                fail!("line {number}: the {key} is {size}, and the limit is {LONGEST}")
            }
            Some(found) => Ok(found),
            None => fail!("line {}: this header gives no {key}", header[0].0),
        }
    };
    let ((height_line, height), (_, width)) = (stated("height")?, stated("width")?);
    if rows.len() != height {
        fail!("line {height_line}: the header promises {height} rows, but {} follow", rows.len());
    }
    match rows.iter().find(|(_, row)| row.chars().count() != width) {
        Some((number, row)) => fail!("line {number}: this row has {} cells, not {width}", row.chars().count()),
        None => Ok(rows),
    }
}

fn from_rows(rows: &[Line], dialect: Dialect) -> Result<Maze> {
    if let Some((number, _)) = rows.get(LONGEST) {
        fail!("line {number}: this maze is too tall; the limit is {LONGEST} rows");
    }
    let (width, number) = rows.iter().map(|&(number, row)| (row.chars().count(), number)).max().unwrap_or((0, 0));
    if width > LONGEST {
        fail!("line {number}: this row is {width} cells wide; the limit is {LONGEST}");
    }
    let mut maze = Maze::open(Grid::new(width as i32, rows.len() as i32));
    for (y, &(number, row)) in (0..).zip(rows) {
        for (x, letter) in (0..).zip(row.chars()) {
            match dialect.tile(letter) {
                Some(Tile::Wall) => maze.build(cell(x, y)),
                Some(Tile::Start(facing)) => drop(maze.mark.get_or_insert((cell(x, y), facing))),
                Some(Tile::Open) => {}
                None => {
                    let letter =
                        if letter == '\t' { "a tab".into() } else { format!("`{}`", excerpt(&letter.to_string())) };
                    fail!(
                        "line {number}, column {}: this is no maze; {letter} is neither a wall nor open floor",
                        x + 1
                    );
                }
            }
        }
    }
    Ok(maze)
}
