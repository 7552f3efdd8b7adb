//! Solves integer equations exactly by Dixon's method: find the answer's digits in a prime base,
//! one at a time, then recognise the fractions that they spell. Elimination on the integers
//! themselves would be hundreds of times slower on a hundred unknowns.

use dashu::base::{BitTest, DivRem, Sign, UnsignedAbs};
use dashu::integer::{IBig, UBig};

use super::modular::{Factors, PRIME};
use super::work::Work;

/// A limb times a digit, summed over any number of unknowns that the limits allow, fits an `i128`.
const LIMB_BITS: usize = 48;

/// Whole numbers, none negative and the last positive, that make every equation sum to zero.
/// Looks only for a solution that is unique but for its scale.
pub fn positive_kernel(equations: &[Vec<IBig>], work: &mut Work) -> Option<Vec<IBig>> {
    let unknowns = equations.first()?.len() - 1;
    work.spend(&[equations.len(), unknowns, unknowns])?;
    let residues = |equation: &Vec<IBig>| equation[..unknowns].iter().map(residue).collect();
    let factors = Factors::new(equations.iter().map(residues).collect(), unknowns)?;
    // Hadamard's bound, on the numerators and on the denominator.
    let length_bits = |&equation: &usize| {
        equations[equation].iter().map(IBig::sqr).sum::<UBig>().bit_len().div_ceil(2)
    };
    let bits = factors.equations.iter().map(length_bits).sum::<usize>();
    let digits = lift(equations, &factors, (2 * bits + 2) / 60 + 1, work)?;
    recognise(&digits, bits)
}

fn residue(value: &IBig) -> u64 {
    let remainder = (value % PRIME as i64).rem_euclid(PRIME as i64);
    remainder as u64
}

/// Coefficients as signed limbs: all their highest ones first, and their lowest ones last.
fn limbs(coefficients: &[IBig]) -> Vec<Vec<i64>> {
    let bits = coefficients.iter().map(|value| value.unsigned_abs().bit_len()).max().unwrap_or(0);
    let limb = |value: &IBig, place: usize| {
        let size =
            ((value.unsigned_abs() >> (place * LIMB_BITS)) & ((1u64 << LIMB_BITS) - 1)) as i64;
        if value.sign() == Sign::Negative { -size } else { size }
    };
    let places = (0..bits.div_ceil(LIMB_BITS)).rev();
    places.map(|place| coefficients.iter().map(|value| limb(value, place)).collect()).collect()
}

/// The lowest `count` digits of each unknown, with the last unknown fixed at one. None if the
/// equations contradict each other.
fn lift(
    equations: &[Vec<IBig>],
    factors: &Factors,
    count: usize,
    work: &mut Work,
) -> Option<Vec<Vec<u64>>> {
    let unknowns = factors.equations.len();
    let limbs: Vec<_> = equations.iter().map(|equation| limbs(&equation[..unknowns])).collect();
    work.spend(&[count, unknowns + limbs.iter().map(Vec::len).sum::<usize>(), unknowns + 100, 3])?;
    let mut remainders: Vec<IBig> = equations.iter().map(|equation| -&equation[unknowns]).collect();
    let mut digits = vec![Vec::with_capacity(count); unknowns];
    for _ in 0..count {
        work.spend(&[])?;
        let next =
            factors.solve(factors.equations.iter().map(|&at| residue(&remainders[at])).collect());
        for (remainder, limbs) in remainders.iter_mut().zip(&limbs) {
            let explained = limbs.iter().fold(IBig::ZERO, |sum, limbs| {
                let products =
                    limbs.iter().zip(&next).map(|(&a, &b)| i128::from(a) * i128::from(b as i64));
                (sum << LIMB_BITS) + products.sum::<i128>()
            });
            let (quotient, left_over) = (&*remainder - explained).div_rem(PRIME as i64);
            if left_over != 0 {
                return None;
            }
            *remainder = quotient;
        }
        digits.iter_mut().zip(next).for_each(|(digits, digit)| digits.push(digit));
    }
    Some(digits)
}

/// The numerators of the fractions with these digits, and last their common denominator. All are
/// below `2^bits`.
fn recognise(digits: &[Vec<u64>], bits: usize) -> Option<Vec<IBig>> {
    let value =
        |digits: &[u64]| digits.iter().rev().fold(UBig::ZERO, |sum, &digit| sum * PRIME + digit);
    let count = digits.first()?.len();
    // With the denominator known, half of the digits and a few to spare settle a numerator.
    let enough = count.min(count / 2 + 3);
    let (modulus, short_modulus) = (UBig::from(PRIME).pow(count), UBig::from(PRIME).pow(enough));
    let (mut numerators, mut denominator) = (Vec::<UBig>::new(), UBig::ONE);
    for digits in digits {
        let mut numerator = value(&digits[..enough]) * &denominator % &short_modulus;
        if numerator.bit_len() > bits {
            let factor;
            (numerator, factor) =
                fraction(value(digits) * &denominator % &modulus, &modulus, bits)?;
            numerators.iter_mut().chain([&mut denominator]).for_each(|earlier| *earlier *= &factor);
        }
        numerators.push(numerator);
    }
    Some(numerators.into_iter().chain([denominator]).map(IBig::from).collect())
}

/// The small fraction that equals `value` modulo `modulus`, by Euclid's algorithm, unless it is negative.
fn fraction(value: UBig, modulus: &UBig, bits: usize) -> Option<(UBig, UBig)> {
    let (mut earlier, mut numerator) = (modulus.clone(), value);
    let (mut earlier_denominator, mut denominator, mut is_positive) = (UBig::ZERO, UBig::ONE, true);
    while numerator.bit_len() > bits {
        let (quotient, remainder) = earlier.div_rem(&numerator);
        (earlier, numerator) = (numerator, remainder);
        earlier_denominator += quotient * &denominator;
        std::mem::swap(&mut earlier_denominator, &mut denominator);
        is_positive = !is_positive;
    }
    is_positive.then_some((numerator, denominator))
}
