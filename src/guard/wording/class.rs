//! The classes of token that the code asks about. The data files may define more for their own use.

/// A set of classes, one bit each.
pub type Classes = u128;

macro_rules! classes {
    ($($name:ident)*) => {
        const NAMES: &[&str] = &[$(stringify!($name)),*];
        classes!(@bits 1; $($name)*);
    };
    (@bits $bit:expr; $name:ident $($rest:ident)*) => {
        pub const $name: Classes = $bit;
        classes!(@bits $name << 1; $($rest)*);
    };
    (@bits $bit:expr;) => {};
}

classes! {
    // Given by the shape of a token.
    WORD CAPITAL PLURAL ED ING EST HYPHENATED NAME SYMBOL HOLE PUNCT END CODE
    DIGITS INTEGER TRIVIAL YEAR PERCENT PRECISE GLUED FORMULA CARDINAL LARGE ORDINAL FRACTION
    // Listed in data/words.txt.
    ABBREVIATION COMMAND MULTIPLE VAGUE
    BE AUXILIARY PRESENT PAST MODAL NEGATION DETERMINER PREPOSITION ADVERB PERSON ASKING JOINER RELATIVE IT VERB UNCHANGING
    METRIC LEARNER UNIT DATA PARAMETER SETTING STATISTIC PROGRAMMING RIGHTLY WRONGLY MISSPELT
}

/// The names of the classes above as the data files spell them, in order of their bits.
pub fn names() -> impl Iterator<Item = String> {
    NAMES.iter().map(|name| name.to_ascii_lowercase())
}
