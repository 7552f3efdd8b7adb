//! `data.X`: a data set, and what has been worked out about it.

mod fields;

use std::sync::{Arc, OnceLock};

use crate::diagnostic::Result;
use crate::perceptron::data::labelled::{Labelled, Reading};
use crate::perceptron::data::{DataSet, Origin, Recipe, Rows};
use crate::perceptron::evidence::Tally;
use crate::perceptron::geometry::{self, Line, Margin, Separability};

pub struct DataFacts {
    pub recipe: Recipe,
    pub set: Arc<DataSet>,
    /// A file's rows before the split.
    pub(super) loaded: Option<Arc<Labelled>>,
    whole: OnceLock<Result<Arc<Self>>>,
    separability: OnceLock<Separability>,
    margin: OnceLock<Option<Margin>>,
    widest: OnceLock<Option<Margin>>,
}

const VERDICTS: [&str; 3] = ["separable", "inseparable", "undecided"];

impl DataFacts {
    /// Where the `previous` section has the same values, as for another class, they are held once.
    pub fn new(
        recipe: &Recipe,
        mut loaded: Option<Labelled>,
        previous: Option<&Self>,
    ) -> Result<Self> {
        let earlier = previous.and_then(|previous| previous.loaded.as_ref());
        if let Some((loaded, earlier)) = loaded.as_mut().zip(earlier) {
            if loaded.rows.share_values(&earlier.rows)
                && loaded.feature_names == earlier.feature_names
            {
                loaded.copies = Arc::clone(&earlier.copies);
            }
            if loaded.row_classes == earlier.row_classes {
                loaded.row_classes = Arc::clone(&earlier.row_classes);
            }
        }
        let mut set = DataSet::build(recipe, recipe.seed, loaded.as_ref())?;
        if let Some(Self { set: earlier, .. }) = previous
            && let Some((held_out, earlier_held_out)) =
                set.held_out.as_mut().zip(earlier.held_out.as_ref())
        {
            set.train.share_values(&earlier.train);
            held_out.share_values(earlier_held_out);
        }
        Ok(Self::of(recipe.clone(), set, loaded.map(Arc::new)))
    }

    fn of(recipe: Recipe, set: DataSet, loaded: Option<Arc<Labelled>>) -> Self {
        let (whole, separability, margin, widest) = Default::default();
        Self { recipe, set: Arc::new(set), loaded, whole, separability, margin, widest }
    }

    /// This data set with no row held out and no label flipped.
    pub fn whole(self: &Arc<Self>) -> Result<Arc<Self>> {
        if self.set.held_out.is_none() && self.set.flipped.is_empty() {
            return Ok(Arc::clone(self));
        }
        let build = || {
            let mut recipe = Recipe { hold_out: None, flip: 0, ..self.recipe.clone() };
            if let Origin::Inline { train, held_out } = &mut recipe.origin
                && let Some(more) = held_out.take()
            {
                let values = [train.values(), more.values()].concat();
                *train =
                    Rows::new(train.features(), values, [train.labels(), more.labels()].concat());
            }
            let set = DataSet::build(&recipe, recipe.seed, self.loaded.as_deref())?;
            Ok(Arc::new(Self::of(recipe, set, self.loaded.clone())))
        };
        self.whole.get_or_init(build).clone()
    }

    pub fn reading(&self) -> Option<&Reading> {
        self.loaded.as_ref().map(|loaded| &loaded.reading)
    }

    /// The file's classes that have no row here.
    pub fn lost_classes(&self) -> impl Iterator<Item = &str> {
        let classes = self
            .loaded
            .iter()
            .flat_map(|loaded| loaded.reading.classes.iter().zip(loaded.class_rows()));
        classes.filter(|&(_, rows)| rows == 0).map(|(class, _)| class.name.as_str())
    }

    /// Whether a line would separate as many training rows with shuffled labels, once in a hundred
    /// times or more. This is Cover's count in its normal approximation. Uneven classes count for
    /// fewer rows, by the bits that their labels hold, and copies count once.
    pub fn has_few_rows(&self) -> bool {
        const DEVIATIONS: f64 = 2.33;
        let rows = &self.set.train;
        let information =
            |&class: &usize| class as f64 * libm::log2(rows.len() as f64 / class.max(1) as f64);
        let independent = self.set.copies.as_ref().map_or(1.0, |copies| copies.independent_share());
        let bits = independent * rows.class_rows().iter().map(information).sum::<f64>();
        bits - 2.0 * (rows.features() + 1) as f64 <= DEVIATIONS * bits.sqrt()
    }

    /// Whether its table repeats so much by nature that held-out rows are not new ones.
    pub fn has_few_distinct_rows(&self) -> bool {
        self.set.copies.as_ref().is_some_and(|copies| copies.are_natural())
    }

    /// The commoner class among the training rows, or on a tie the positive one.
    pub fn majority(&self) -> bool {
        let [negatives, positives] = self.set.train.class_rows();
        positives >= negatives
    }

    /// The tally of always predicting the majority.
    pub fn baseline(&self, rows: &Rows) -> Tally {
        Tally::new(rows.class_rows()[usize::from(self.majority())], rows.len())
    }

    pub fn separability(&self) -> &Separability {
        self.separability.get_or_init(|| geometry::separability(&self.set.train))
    }

    /// The word for `separability`.
    pub fn verdict(&self) -> &'static str {
        VERDICTS[match self.separability() {
            Separability::Separable(_) => 0,
            Separability::Inseparable(_) => 1,
            Separability::Undecided => 2,
        }]
    }

    fn separator(&self) -> Option<&Line> {
        if let Separability::Separable(line) = self.separability() { Some(line) } else { None }
    }

    /// The convergence theorem's margin.
    pub fn margin(&self) -> Option<f64> {
        self.margin
            .get_or_init(|| geometry::margin(&self.set.train, self.separator()?))
            .as_ref()
            .map(|found| found.margin)
    }

    pub fn widest(&self) -> Option<&Margin> {
        self.widest
            .get_or_init(|| geometry::widest_line(&self.set.train, self.separator()?))
            .as_ref()
    }

    pub fn mistake_bound(&self) -> Option<f64> {
        let ratio = geometry::radius(&self.set.train) / self.margin()?;
        Some(ratio * ratio).filter(|bound| bound.is_finite())
    }

    pub fn held_out_rows(&self) -> usize {
        self.set.held_out.as_ref().map_or(0, |rows| rows.len())
    }

    /// The values in the training rows.
    pub(super) fn size(&self) -> usize {
        self.set.train.values().len()
    }

    /// Rows of each class, training and held out together, negative first.
    pub fn class_rows(&self) -> [usize; 2] {
        let (train, held_out) = (
            self.set.train.class_rows(),
            self.set.held_out.as_deref().map_or([0; 2], Rows::class_rows),
        );
        [0, 1].map(|class| train[class] + held_out[class])
    }
}
