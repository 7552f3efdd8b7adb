//! A column's different spellings, so that each is read only once.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::parallel;

/// A spelling of fewer bytes than this fits in one integer, with its length.
const PACKED_BYTES: usize = 16;
const RECENT: usize = 256;

pub struct Dictionary<'a> {
    /// In order of first appearance.
    spellings: Vec<&'a str>,
    codes: FxHashMap<&'a str, u32>,
    /// Short spellings, packed, with their codes. Names repeat, and this is quicker than the map.
    recent: Vec<(u128, u32)>,
}

impl<'a> Dictionary<'a> {
    fn new() -> Self {
        let recent = vec![(u128::MAX, 0); RECENT];
        Self { spellings: Vec::new(), codes: FxHashMap::default(), recent }
    }

    /// The position of a span's spelling, which is added if it is new.
    #[inline(always)]
    pub fn code(&mut self, text: &'a str, span: Range<usize>) -> u32 {
        let (length, window) = (span.end - span.start, text.as_bytes()[span.start..].first_chunk());
        let Some(&window) = window.filter(|_| length < PACKED_BYTES) else {
            return self.look_up(&text[span]);
        };
        let packed =
            u128::from_le_bytes(window) & ((1 << (8 * length)) - 1) | (length as u128) << 120;
        let mixed = (packed as u64 ^ (packed >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let slot = (mixed >> (64 - RECENT.ilog2())) as usize;
        if self.recent[slot].0 != packed {
            self.recent[slot] = (packed, self.look_up(&text[span]));
        }
        self.recent[slot].1
    }

    #[inline(never)]
    fn look_up(&mut self, spelling: &'a str) -> u32 {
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
        let mut own = Dictionary::new();
        code(part, codes, &mut own);
        (codes, own.spellings)
    });
    let mut whole = Dictionary::new();
    for (codes, spellings) in coded {
        let shared: Vec<u32> = spellings.iter().map(|spelling| whole.look_up(spelling)).collect();
        codes.iter_mut().for_each(|code| *code = shared[*code as usize]);
    }
    whole.spellings
}
