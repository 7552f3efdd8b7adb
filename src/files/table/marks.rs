//! Finds each column's decimal mark from the cells that can be read only one way.

use super::numerals::{self, Mark};
use super::records::Field;

/// A column's mark is settled by this many votes.
const ENOUGH_VOTES: usize = 15;

/// A column without evidence of its own follows the others, if they agree. Otherwise it has no
/// mark, and a cell such as `1,234` in it is an error.
pub fn infer<'a>(
    cells: impl Iterator<Item = (usize, Field<'a>)>,
    width: usize,
) -> Vec<Option<Mark>> {
    let mut votes = vec![(0, 0); width];
    for (column, field) in cells {
        let Some((points, commas)) = votes.get_mut(column) else { continue };
        if *points + *commas == ENOUGH_VOTES || !field.raw.contains(['.', ',']) {
            continue;
        }
        let reads = |mark| numerals::read_with_unit(field.raw, mark).is_some();
        match (reads(Mark::Point), reads(Mark::Comma)) {
            (true, false) => *points += 1,
            // 192.168.100.200 is no evidence of a decimal comma.
            (false, true) if field.raw.contains(',') => *commas += 1,
            _ => {}
        }
    }
    let own = |&(points, commas): &(usize, usize)| {
        (points + commas > 0).then_some(if commas > points { Mark::Comma } else { Mark::Point })
    };
    let mut seen = votes.iter().filter_map(own);
    let shared = seen.next().filter(|&first| seen.all(|mark| mark == first));
    votes.iter().map(|votes| own(votes).or(shared)).collect()
}

/// Whether a cell of a column with no mark has two readings that are both likely. `1.234` has only
/// in a file with semicolons, the sign of a country that writes decimal commas.
pub fn is_ambiguous(text: &str, delimiter: u8) -> bool {
    let read = |mark| numerals::read_with_unit(text, mark);
    (text.contains(',') || (delimiter == b';' && text.contains('.')))
        && read(Mark::Point).zip(read(Mark::Comma)).is_some_and(|(point, comma)| point != comma)
}
