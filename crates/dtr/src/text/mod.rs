//! DTR as text. The reader takes every dialect; the writer writes the newest.
//!
//! What the format has no place for goes where other readers ignore it: in keys after `scope`, and
//! in an `[Outline]` section that lists the items in their order.

pub(crate) mod read;
mod scan;
mod types;
pub(crate) mod write;

use crate::model::{BinaryOp, Expr, Head};

/// The built-ins of `evaluate` that stand for Rust's own syntax.
mod builtin {
    pub(super) const PREFIX: &str = "rust::";
    pub(super) const ABSURD: &str = "rust::match_nothing";
    pub(super) const ATTRIBUTES: &str = "rust::attributes";
    pub(super) const AWAIT: &str = "rust::await";
    pub(super) const CAST: &str = "rust::cast";
    pub(super) const CLOSURE: &str = "rust::closure";
    pub(super) const DEFERRED: &str = "rust::deferred";
    pub(super) const DISCARD: &str = "rust::discard";
    pub(super) const FAILURE: &str = "rust::failure";
    pub(super) const IS_FAILURE: &str = "rust::is_failure";
    pub(super) const ITEM: &str = "rust::item";
    pub(super) const REPEAT_LIST: &str = "rust::repeat_list";
    pub(super) const SUCCESS: &str = "rust::success";
    pub(super) const VERBATIM: &str = "rust::verbatim";
    pub(super) const INCLUSIVE_RANGE: &str = "core::ops::RangeInclusive::new";
}

/// Separates a name from its type.
const TYPE_MARK: &str = "|||";

/// Whether a function of this name must be written `r#name` to be called.
fn is_builtin(name: &str) -> bool {
    matches!(name, "index" | "repeat" | "start" | "try_assign")
        || name.starts_with(builtin::PREFIX)
        || BinaryOp::from_dtr_name(name).is_some_and(|operator| !operator.is_instruction())
}

/// What `print` stands for, unless it says. Soroban's `log!` takes an environment first. A lone
/// value has no format, so it fits neither.
fn usual_print_macro(arguments: &[Expr]) -> Option<&'static str> {
    match arguments {
        [first, ..] if !first.as_literal().is_some_and(|text| text.ends_with(['"', '#'])) => {
            (arguments.len() > 1).then_some("log")
        }
        _ => Some("println"),
    }
}

/// Where a function is listed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Section {
    Interface,
    Helpers,
    /// Under this heading.
    Implementations(String),
}

impl Section {
    /// The section for the functions of a group.
    fn of(group: &Head) -> Self {
        if group.has_keyword("mod") {
            Self::Helpers
        } else if group.preamble.contains("#[contractimpl") && !group.name.contains(" for ") {
            Self::Interface
        } else {
            Self::Implementations(group.name.clone())
        }
    }
}
