//! Seeded draws. They read only ChaCha's raw words, which no version or word size changes.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Each purpose has its own stream, so that changing one setting leaves the other draws alone.
#[derive(Clone, Copy, Debug)]
pub enum Stream {
    Points,
    HoldOut,
    Flip,
    Folds,
    /// The row order of one epoch, counted from 0.
    Epoch(usize),
}

pub struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64, purpose: Stream) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(match purpose {
            Stream::Points => 0,
            Stream::HoldOut => 1,
            Stream::Flip => 2,
            Stream::Folds => 3,
            Stream::Epoch(epoch) => (1 << 32) + epoch as u64,
        });
        Self(generator)
    }

    /// Uniform on `0..bound`, by Lemire's multiply and reject.
    #[inline]
    fn below(&mut self, bound: u32) -> usize {
        loop {
            let product = u64::from(self.0.next_u32()) * u64::from(bound);
            let fraction = product as u32;
            if fraction >= bound || fraction >= bound.wrapping_neg() % bound {
                return (product >> 32) as usize;
            }
        }
    }

    /// Moves a uniform sample of `count` items, in random order, to the front and returns it.
    pub fn sample<'a, T>(&mut self, items: &'a mut [T], count: usize) -> &'a [T] {
        for next in 0..count {
            items.swap(next, next + self.below((items.len() - next) as u32));
        }
        &items[..count]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.sample(items, items.len());
    }

    /// Uniform on [-1, 1).
    fn signed_unit(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 * f64::EPSILON - 1.0
    }

    /// Two independent standard normal draws, by Marsaglia's polar method.
    pub fn normal_pair(&mut self) -> [f64; 2] {
        loop {
            let (u, v) = (self.signed_unit(), self.signed_unit());
            let square = u * u + v * v;
            if square > 0.0 && square < 1.0 {
                let factor = (-2.0 * libm::log(square) / square).sqrt();
                return [u * factor, v * factor];
            }
        }
    }
}
