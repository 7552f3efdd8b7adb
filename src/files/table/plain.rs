//! Finds plain rows, which are nearly all of most files, 64 bytes at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::records::Delimited;

/// Adds the start of each row from `from` that begins before `to`, for as long as the rows have
/// `width` fields, a first one that is filled, no quote and an LF at the end. Returns where it stopped.
pub fn rows(file: Delimited, from: usize, to: usize, width: usize, starts: &mut Vec<u32>) -> usize {
    dispatch!(Level::new(), simd => scan(simd, file, from, to, width, starts))
}

#[inline(always)]
fn scan<V: Simd>(
    simd: V,
    file: Delimited,
    from: usize,
    to: usize,
    width: usize,
    starts: &mut Vec<u32>,
) -> usize {
    let bytes = file.text.as_bytes();
    let (mut start, mut fields) = (from, 1);
    for (at, window) in (from..).step_by(64).zip(bytes[from..].as_chunks::<64>().0) {
        let window = u8x64::from_slice(simd, window);
        let unusual = (window.simd_eq(b'"') | window.simd_eq(b'\r')).to_bitmask();
        let mut delimiters = window.simd_eq(file.delimiter).to_bitmask();
        let mut breaks = window.simd_eq(b'\n').to_bitmask() & below_lowest(unusual);
        while breaks != 0 {
            fields += (delimiters & below_lowest(breaks)).count_ones() as usize;
            let is_filled = bytes[start].is_ascii_graphic() && bytes[start] != file.delimiter;
            if fields != width || !is_filled || start >= to {
                return start;
            }
            starts.push(start as u32);
            (start, fields) = (at + breaks.trailing_zeros() as usize + 1, 1);
            delimiters &= !below_lowest(breaks);
            breaks &= breaks - 1;
        }
        if unusual != 0 {
            break;
        }
        fields += delimiters.count_ones() as usize;
    }
    start
}

/// The bits below the lowest that is set, or all if none is.
#[inline(always)]
fn below_lowest(bits: u64) -> u64 {
    !bits & bits.wrapping_sub(1)
}
