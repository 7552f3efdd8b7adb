//! Every limit on size and work, as docs/limits.md states them. They count work, never time.

// Input files.
pub const WRITE_UP_BYTES: u64 = 8 << 20;
/// Problems reported in one write-up.
pub const PROBLEMS: usize = 100;
pub const DATA_FILE_BYTES: u64 = 1 << 30;

// Steps.
/// Paths and patterns in `report.toml`.
pub const STEP_PATHS: usize = 2_000;
/// Files that one of them matches.
pub const STEP_FILES: usize = 1_000_000;

// Notebooks.
pub const NOTEBOOK_BYTES: u64 = 64 << 20;
pub const NOTEBOOK_CELLS: usize = 10_000;

// Tables.
pub const ROWS: usize = 20_000_000;
pub const COLUMNS: usize = 20_000;
/// Rows times columns, in a file, or in all the generated data sets of a write-up.
pub const CELLS: usize = 100_000_000;
/// Rows, blank lines and comments together.
pub const LINES: usize = 2 * ROWS;
/// The lines in which a table must begin.
pub const LEADING_LINES: usize = 2_000_000;
/// The different values of a text column that is one-hot encoded.
pub const CATEGORIES: usize = 1_000;
/// Rows times the different values of all such columns.
pub const ONE_HOT_CELLS: usize = 30_000_000;
/// The different values of a label column.
pub const LABELS: usize = 100_000;
/// The classes that a diagnosis sets against the rest in turn.
pub const CLASSES: usize = 300;
/// What an xlsx workbook may unpack to, in all and as a multiple of its own size.
pub const UNPACKED_BYTES: usize = 512 << 20;
pub const UNPACKED_RATIO: usize = 100;
/// In a JSON or YAML file that is not a list of objects. One that is has the limits of a table.
pub const DOCUMENT_VALUES: usize = 10_000_000;
pub const TOML_BYTES: usize = 8 << 20;
/// What `report facts` prints.
pub const JSON_VALUES: usize = 3_000_000;

// Training.
pub const EPOCHS: usize = 10_000_000;
pub const SEEDS: usize = 1_000_000;
pub const FOLDS: usize = 10_000;
/// Multiplications of floats, or their worth in other work, for one run, its folds or one sweep.
pub const TRAINING_WORK: u64 = 1_000_000_000_000;
/// The work in which a run must end, if its settings could take it past the limit.
pub const TRAINING_TRIAL: u64 = 3_000_000_000;

// Figures.
/// Updates in a stepper.
pub const STEPPER_UPDATES: usize = 200;
/// In a plot, or lines `beside` a boundary.
pub const PLOT_SERIES: usize = 60;
/// Bars or boxes in a plot.
pub const PLOT_BARS: usize = 1000;
/// The values of `facet`.
pub const PLOT_PANELS: usize = 60;
/// In a heat map, over all of its panels.
pub const PLOT_CELLS: usize = 40_000;

// Templates.
/// The stack of each thread that builds pages, since templates recurse.
pub const STACK_BYTES: usize = 32 << 20;
pub const NESTING: usize = 64;
/// Tokens in one tag, and branches in one `if`.
pub const TAG_TOKENS: usize = 10_000;
pub const EXPRESSIONS: usize = 1_000_000;
/// Steps that the guard takes to follow values through variables.
pub const GUARD_WORK: usize = 4_000_000;
/// One for each expression, and for each 16 bytes of text or cells of a column that it reads.
pub const TEMPLATE_WORK: u64 = 40_000_000;
/// Reading a run's epochs and steps may cost this many whole runs, and `REPLAY_WORK` multiplications.
pub const REPLAYS: u64 = 8;
pub const REPLAY_WORK: u64 = 300_000_000;
/// In a list that a template builds.
pub const LIST_ITEMS: usize = 5_000_000;
pub const RANGE_ITEMS: usize = 100_000;
pub const DECIMAL_PLACES: usize = 30;
/// Facts, claims, figures and tables printed on one page.
pub const PIECES: usize = 1_000_000;
/// A write-up's body, once its template has run.
pub const MARKDOWN_BYTES: usize = 16 << 20;
/// Its line breaks, and characters such as `*` and `|`.
pub const MARKUP: usize = 2_000_000;
/// One printed or joined text.
pub const TEXT_BYTES: usize = 8 << 20;
/// With its macros expanded.
pub const FORMULA_BYTES: usize = 20_000;
/// What all the macros of a page expand to.
pub const MACRO_BYTES: usize = 2_000_000;
pub const BIBTEX_FIELD_BYTES: usize = 200_000;
pub const TABLE_CELLS: usize = 200_000;
pub const IMAGE_BYTES: usize = 32 << 20;
pub const PAGE_BYTES: usize = 64 << 20;

// Geometry.
/// Multiplications of floats, or their worth in finer arithmetic, for one verdict or one margin.
pub const GEOMETRY_WORK: u64 = 400_000_000_000;
