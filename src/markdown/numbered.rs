//! The kinds of thing that a page numbers.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Numbered {
    Figure,
    Table,
    Equation,
    Section,
}

impl Numbered {
    pub const ALL: [Self; 4] = [Self::Figure, Self::Table, Self::Equation, Self::Section];

    pub fn noun(self) -> &'static str {
        ["Figure", "Table", "Equation", "Section"][self as usize]
    }

    /// How its labels start.
    pub fn prefix(self) -> &'static str {
        ["fig-", "tbl-", "eq-", "sec-"][self as usize]
    }

    pub fn of(label: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| label.starts_with(kind.prefix()))
    }
}
