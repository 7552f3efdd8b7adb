//! The colours of charts.

/// The colours on white paper, by the names of the theme's variables that replace them on a page.
pub const PALETTE: [(&str, (u8, u8, u8)); 11] = [
    ("c1", (0x00, 0x72, 0xb2)),
    ("c2", (0xd5, 0x5e, 0x00)),
    ("c3", (0x00, 0x8a, 0x64)),
    ("c4", (0xb8, 0x56, 0x8f)),
    ("c5", (0xa6, 0x7c, 0x00)),
    ("c6", (0x6f, 0x5b, 0xd0)),
    ("c7", (0x17, 0x93, 0xa6)),
    ("ink", (0x1c, 0x1e, 0x21)),
    ("soft", (0x5a, 0x60, 0x69)),
    ("paper", (0xff, 0xff, 0xff)),
    ("heat", (0x08, 0x4a, 0x86)),
];
/// Seven colours, four dashes and five shapes are coprime, so a pair takes long to repeat.
pub const SERIES_COLOURS: usize = 7;
pub const INK: usize = 7;
pub const SOFT: usize = 8;
pub const PAPER: usize = 9;
pub const HEAT: usize = 10;

/// The theme's variable for a colour, and the colour itself for a theme that lacks it.
pub fn variable(rgb: (u8, u8, u8)) -> String {
    let entry = PALETTE.iter().find(|entry| entry.1 == rgb);
    format!("var(--{},{})", entry.expect("every style is in the palette").0, hexadecimal(rgb))
}

pub fn hexadecimal((red, green, blue): (u8, u8, u8)) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
