//! Linear equations modulo a prime.

/// A Mersenne prime, so that reducing is a shift and an add.
pub const PRIME: u64 = (1 << 61) - 1;

fn reduce(value: u128) -> u64 {
    let folded = (value as u64 & PRIME) + ((value >> 61) as u64 & PRIME) + (value >> 122) as u64;
    let folded = (folded & PRIME) + (folded >> 61);
    folded.min(folded.wrapping_sub(PRIME))
}

fn times(a: u64, b: u64) -> u64 {
    reduce(u128::from(a) * u128::from(b))
}

/// By Fermat's little theorem.
fn inverse(value: u64) -> u64 {
    (0..61).rev().fold(1, |power, bit| {
        let square = times(power, power);
        if (PRIME - 2) >> bit & 1 == 1 { times(square, value) } else { square }
    })
}

/// `from - left·right`.
fn less_dot(from: u64, left: &[u64], right: &[u64]) -> u64 {
    // This many products fit in a `u128` before it has to be reduced.
    const RUN: usize = 60;
    let total = left.chunks(RUN).zip(right.chunks(RUN)).fold(0, |total, (left, right)| {
        let products = left.iter().zip(right).map(|(&a, &b)| u128::from(a) * u128::from(b));
        reduce(products.sum::<u128>() + u128::from(total))
    });
    reduce(u128::from(from + PRIME - total))
}

/// The `LU` factors of as many independent equations as there are unknowns.
pub struct Factors {
    /// Which equation each row of `table` came from.
    pub equations: Vec<usize>,
    /// `L` below the diagonal and `U` above it. On it are the inverses of `U`'s diagonal.
    table: Vec<Vec<u64>>,
}

impl Factors {
    /// None if the equations do not settle every unknown.
    pub fn new(mut table: Vec<Vec<u64>>, unknowns: usize) -> Option<Self> {
        let mut equations: Vec<usize> = (0..table.len()).collect();
        for step in 0..unknowns {
            let mut column = Vec::with_capacity(step);
            for (place, row) in table.iter_mut().enumerate() {
                row[step] = less_dot(row[step], &row[..column.len()], &column);
                if place < step {
                    column.push(row[step]);
                }
            }
            let pivot = (step..table.len()).find(|&place| table[place][step] != 0)?;
            table.swap(step, pivot);
            equations.swap(step, pivot);
            let scale = inverse(table[step][step]);
            table[step][step] = scale;
            for row in &mut table[step + 1..] {
                row[step] = times(row[step], scale);
            }
        }
        table.truncate(unknowns);
        equations.truncate(unknowns);
        Some(Self { equations, table })
    }

    /// The unknowns, given the right-hand sides of `equations`.
    pub fn solve(&self, mut values: Vec<u64>) -> Vec<u64> {
        for (place, row) in self.table.iter().enumerate() {
            values[place] = less_dot(values[place], &row[..place], &values[..place]);
        }
        for (place, row) in self.table.iter().enumerate().rev() {
            let rest = less_dot(values[place], &row[place + 1..], &values[place + 1..]);
            values[place] = times(rest, row[place]);
        }
        values
    }
}
