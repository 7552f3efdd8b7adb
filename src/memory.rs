//! Large blocks of memory. Touching one for the first time costs a fault for each page, which is
//! nearly half of the time to read a table unless the pages are huge.

const HUGE_PAGE: usize = 2 << 20;

/// Zeros that no thread has touched yet.
pub fn zeros<T: Clone + Default>(length: usize) -> Vec<T> {
    hinted(vec![T::default(); length])
}

pub fn with_capacity<T>(capacity: usize) -> Vec<T> {
    hinted(Vec::with_capacity(capacity))
}

/// Collects at most `most` items.
pub fn collect<T>(most: usize, items: impl Iterator<Item = T>) -> Vec<T> {
    let mut block = with_capacity(most);
    block.extend(items);
    block
}

/// Makes room for a small page on this thread's heap. glibc would grow it 4 kB and one system call
/// at a time, but once it has seen a large block freed, it takes the next from the heap and keeps it.
pub fn make_room() {
    for _ in 0..2 {
        std::hint::black_box(Vec::<u8>::with_capacity(HUGE_PAGE));
    }
}

fn hinted<T>(mut block: Vec<T>) -> Vec<T> {
    let start = block.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let bytes = (block.capacity() * size_of::<T>()).saturating_sub(skipped);
    if bytes >= HUGE_PAGE {
        #[cfg(target_os = "linux")]
        #[expect(unsafe_code)]
        // SAFETY: the range lies within the block, and this advice never changes what it holds.
        unsafe {
            libc::madvise(
                start.add(skipped).cast(),
                bytes - bytes % HUGE_PAGE,
                libc::MADV_HUGEPAGE,
            );
        }
    }
    block
}
