//! Convex hulls in the plane, for drawing.

use super::frame::unit_scale;

/// The corners, anticlockwise from the leftmost. Points in a line give its two ends.
pub fn convex_hull(points: &[[f64; 2]]) -> Vec<[f64; 2]> {
    // Adding zero turns -0 into 0, which the order below would tell apart.
    let mut sorted: Vec<[f64; 2]> = points.iter().map(|point| point.map(|at| at + 0.0)).collect();
    sorted.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
    sorted.dedup();
    if sorted.len() < 3 {
        return sorted;
    }
    // At this scale no product overflows.
    let scales = [0, 1]
        .map(|axis| unit_scale(sorted.iter().fold(0.0, |most, point| point[axis].abs().max(most))));
    let turns_left = |from: [f64; 2], via: [f64; 2], to: [f64; 2]| {
        let along =
            |point: [f64; 2], axis: usize| point[axis] * scales[axis] - from[axis] * scales[axis];
        along(via, 0) * along(to, 1) > along(via, 1) * along(to, 0)
    };
    let half = |points: &mut dyn Iterator<Item = &[f64; 2]>| {
        let mut chain: Vec<[f64; 2]> = Vec::new();
        for &point in points {
            while matches!(chain[..], [.., from, via] if !turns_left(from, via, point)) {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        chain
    };
    [half(&mut sorted.iter()), half(&mut sorted.iter().rev())].concat()
}
