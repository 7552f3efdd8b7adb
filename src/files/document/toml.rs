//! TOML as a tree of facts.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::tree::{Builder, Object};
use crate::diagnostic::{Diagnostic, Result};
use crate::facts::Fact;
use crate::files::decode::place;
use crate::files::scalar;
use crate::files::table::too_large;
use crate::limits;

pub fn read(builder: &mut Builder, text: &str) -> Result<Fact> {
    if text.len() > limits::TOML_BYTES {
        return Err(too_large(builder.path, limits::TOML_BYTES, "bytes of TOML"));
    }
    let document = DeTable::parse(text).map_err(|error| {
        Diagnostic::invalid(format!("{} is not valid TOML: {}", builder.path, error.message()))
            .at(place(builder.path, text, error.span().unwrap_or_default()))
    })?;
    Ok(table(builder, text, document.get_ref(), false))
}

fn table(builder: &mut Builder, text: &str, table: &DeTable, is_text: bool) -> Fact {
    let fields = table.iter().map(|(key, own)| {
        let (name, spelled) = builder.name(key.get_ref());
        (name, value(builder, text, own, is_text || spelled), ())
    });
    let object = Object::new(fields.collect()).expect("TOML repeats no key");
    builder.record(object)
}

fn value(builder: &mut Builder, text: &str, own: &Spanned<DeValue>, is_text: bool) -> Fact {
    let spelling = text.get(own.span()).unwrap_or_default();
    match own.get_ref() {
        DeValue::Table(inner) => table(builder, text, inner, is_text),
        DeValue::Array(items) => {
            let items = items.iter().map(|item| value(builder, text, item, is_text)).collect();
            builder.list(items)
        }
        DeValue::String(string) => (&**string).into(),
        DeValue::Boolean(truth) if !is_text => (*truth).into(),
        DeValue::Integer(whole) if !is_text => i128::from_str_radix(whole.as_str(), whole.radix())
            .map_or_else(|_| spelling.into(), Fact::Integer),
        DeValue::Float(float) if !is_text => {
            scalar::number(builder.path, spelling, float.as_str().parse().unwrap_or(f64::NAN))
        }
        _ => spelling.into(),
    }
}
