//! The shortest normal `v` with `a·v ≥ 1` for each vector `a` so far, by the dual method of
//! Goldfarb and Idnani. The vectors that hold with equality are kept factored as `QR`.

use super::real::{Real, dot, subtract};

pub struct ActiveSet<T> {
    pub normal: Vec<T>,
    /// The rows whose vectors hold with equality. They are linearly independent.
    pub rows: Vec<usize>,
    /// The normal is the sum of those vectors, each taken this many times.
    pub multipliers: Vec<T>,
    /// `Q`: an orthonormal basis of their span.
    basis: Vec<Vec<T>>,
    /// `R`: each of them in that basis, without its trailing zeros.
    columns: Vec<Vec<T>>,
    /// How large each coordinate gets, which tells rounding error from a real remainder.
    sizes: Vec<T>,
}

/// Rows whose vectors seem to cancel with positive coefficients, so that no normal suits them all.
pub struct Conflict(pub Vec<usize>);

impl<T: Real> ActiveSet<T> {
    pub fn new(sizes: &[f64]) -> Self {
        Self {
            normal: vec![T::of(0.0); sizes.len()],
            rows: Vec::new(),
            multipliers: Vec::new(),
            basis: Vec::new(),
            columns: Vec::new(),
            sizes: sizes.iter().map(|&size| T::of(size)).collect(),
        }
    }

    /// The rounding error to expect in a score.
    pub fn noise(&self) -> T {
        let parts: Vec<T> = self.normal.iter().map(T::size).collect();
        dot(&parts, &self.sizes).times(&T::power_of_two(2 - T::BITS))
    }

    /// Moves the normal until `vector` scores one, releasing the rows that stop mattering.
    pub fn enforce(&mut self, row: usize, vector: &[T]) -> Result<(), Conflict> {
        let (zero, one) = (T::of(0.0), T::of(1.0));
        let (mut inside, mut outside) = self.split(vector);
        let mut multiplier = zero.clone();
        loop {
            let mix = self.mix(inside.clone());
            let total = mix.iter().fold(one.clone(), |sum, part| sum.plus(&part.size()));
            let square = dot(&outside, &outside);
            let is_new = square > zero && !self.is_rounding_error(&outside, &total);
            let negligible =
                if is_new { zero.clone() } else { total.times(&T::power_of_two(-T::BITS * 3 / 4)) };
            let full_step = is_new.then(|| one.minus(&dot(vector, &self.normal)).over(&square));
            let (step, released) = match (full_step, self.first_to_vanish(&mix, &negligible)) {
                (Some(full), Some((step, place))) if step < full => (step, Some(place)),
                (Some(full), _) => (full, None),
                (None, Some((step, place))) => (step, Some(place)),
                (None, None) => {
                    let opposed =
                        self.rows.iter().zip(&mix).filter(|(_, by)| by.size() > negligible);
                    return Err(Conflict(opposed.map(|(&row, _)| row).chain([row]).collect()));
                }
            };
            if is_new {
                subtract(&mut self.normal, &zero.minus(&step), &outside);
            }
            subtract(&mut self.multipliers, &step, &mix);
            multiplier = multiplier.plus(&step);
            if let Some(place) = released {
                self.release(place, &mut inside, &mut outside);
                continue;
            }
            let length = square.root();
            self.basis.push(outside.iter().map(|part| part.over(&length)).collect());
            inside.push(length);
            self.columns.push(inside);
            self.rows.push(row);
            self.multipliers.push(multiplier);
            return Ok(());
        }
    }

    /// Recomputes the normal and the multipliers from the factors, which drops accumulated error.
    pub fn refresh(&mut self) {
        let zero = T::of(0.0);
        let mut inside: Vec<T> = Vec::new();
        self.normal.fill(zero.clone());
        for (place, (column, direction)) in self.columns.iter().zip(&self.basis).enumerate() {
            let part = T::of(1.0).minus(&dot(&column[..place], &inside)).over(&column[place]);
            subtract(&mut self.normal, &zero.minus(&part), direction);
            inside.push(part);
        }
        let clamp = |multiplier: T| if multiplier > zero { multiplier } else { zero.clone() };
        self.multipliers = self.mix(inside).into_iter().map(clamp).collect();
    }

    /// A vector's coordinates in the basis, and what is left of it.
    fn split(&self, vector: &[T]) -> (Vec<T>, Vec<T>) {
        let (mut inside, mut outside) = (vec![T::of(0.0); self.basis.len()], vector.to_vec());
        // One sweep of Gram-Schmidt loses orthogonality, and a second restores it.
        for _ in 0..2 {
            for (part, direction) in inside.iter_mut().zip(&self.basis) {
                let along = dot(direction, &outside);
                subtract(&mut outside, &along, direction);
                *part = part.plus(&along);
            }
        }
        (inside, outside)
    }

    /// The combination of the active vectors that has these coordinates in the basis.
    fn mix(&self, mut parts: Vec<T>) -> Vec<T> {
        for (place, column) in self.columns.iter().enumerate().rev() {
            let part = parts[place].over(&column[place]);
            subtract(&mut parts[..place], &part, column);
            parts[place] = part;
        }
        parts
    }

    fn is_rounding_error(&self, outside: &[T], total: &T) -> bool {
        let error = total.times(&T::power_of_two(5 - T::BITS));
        self.basis.len() == outside.len()
            || outside.iter().zip(&self.sizes).all(|(part, size)| part.size() <= error.times(size))
    }

    /// The step at which a multiplier first falls to zero, and its place.
    fn first_to_vanish(&self, mix: &[T], negligible: &T) -> Option<(T, usize)> {
        let falling = (0..mix.len()).filter(|&place| mix[place] > *negligible);
        falling
            .map(|place| (self.multipliers[place].over(&mix[place]), place))
            .reduce(|first, next| if next.0 < first.0 { next } else { first })
    }

    /// Drops an active row. Rotations make `R` triangular again, and keep a split up to date.
    fn release(&mut self, place: usize, inside: &mut Vec<T>, outside: &mut [T]) {
        self.rows.remove(place);
        self.multipliers.remove(place);
        self.columns.remove(place);
        for upper in place..self.columns.len() {
            let pair = &self.columns[upper][upper..];
            let length = dot(pair, pair).root();
            let (cosine, sine) = (pair[0].over(&length), pair[1].over(&length));
            let rotate = |a: &mut T, b: &mut T| {
                (*a, *b) =
                    (cosine.times(a).plus(&sine.times(b)), cosine.times(b).minus(&sine.times(a)));
            };
            for column in self.columns[upper..].iter_mut().chain([&mut *inside]) {
                if let [a, b, ..] = &mut column[upper..] {
                    rotate(a, b);
                }
            }
            self.columns[upper].pop();
            if let [first, second, ..] = &mut self.basis[upper..] {
                first.iter_mut().zip(second).for_each(|(a, b)| rotate(a, b));
            }
        }
        if let (Some(part), Some(direction)) = (inside.pop(), self.basis.pop()) {
            subtract(outside, &T::of(0.0).minus(&part), &direction);
        }
    }
}
