//! A column's different spellings, so that each is read only once.

use rustc_hash::FxHashMap;

use super::parallel;

#[derive(Default)]
pub struct Dictionary<'a> {
    /// In order of first appearance.
    pub spellings: Vec<&'a str>,
    codes: FxHashMap<&'a str, u32>,
}

impl<'a> Dictionary<'a> {
    /// The position of a spelling, which is added if it is new.
    #[inline]
    pub fn code(&mut self, spelling: &'a str) -> u32 {
        *self.codes.entry(spelling).or_insert_with(|| {
            self.spellings.push(spelling);
            self.spellings.len() as u32 - 1
        })
    }
}

/// The spellings of a whole column. `code` fills a part of its codes, from a dictionary of that part's own.
pub fn encode<'a, 'c, P: Send>(
    parts: impl ExactSizeIterator<Item = (P, &'c mut [u32])> + Send,
    code: impl Fn(P, &mut [u32], &mut Dictionary<'a>) + Sync,
) -> Vec<&'a str> {
    let coded = parallel::map(parts, |(part, codes)| {
        let mut own = Dictionary::default();
        code(part, codes, &mut own);
        (codes, own.spellings)
    });
    let mut whole = Dictionary::default();
    for (codes, spellings) in coded {
        let shared: Vec<u32> = spellings.iter().map(|spelling| whole.code(spelling)).collect();
        codes.iter_mut().for_each(|code| *code = shared[*code as usize]);
    }
    whole.spellings
}
