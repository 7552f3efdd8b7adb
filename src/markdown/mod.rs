//! All contact with the Markdown parser.
