// A recursive enum with conversions, and `Index`.
use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};
use std::ops::Index;
#[derive(Debug, Clone, PartialEq, Default)]
enum J {
    #[default]
    Null,
    B(bool),
    N(f64),
    S(String),
    A(Vec<J>),
    O(BTreeMap<String, J>),
}
impl Display for J {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::B(b) => b.fmt(f),
            Self::N(n) => write!(f, "{n}"),
            Self::S(s) => write!(f, "\"{}\"", s.escape_default()),
            Self::A(a) => {
                write!(f, "[{}]", a.iter().map(J::to_string).collect::<Vec<_>>().join(","))
            }
            Self::O(o) => {
                write!(f, "{{")?;
                for (i, (k, v)) in o.iter().enumerate() {
                    if i > 0 {
                        f.write_str(",")?
                    }
                    write!(f, "{k:?}:{v}")?
                }
                write!(f, "}}")
            }
        }
    }
}
impl<T: Into<J>> From<Vec<T>> for J {
    fn from(v: Vec<T>) -> J {
        J::A(v.into_iter().map(Into::into).collect())
    }
}
impl From<f64> for J {
    fn from(v: f64) -> J {
        J::N(v)
    }
}
impl From<&str> for J {
    fn from(v: &str) -> J {
        J::S(v.into())
    }
}
impl Index<&str> for J {
    type Output = J;
    fn index(&self, k: &str) -> &J {
        static NULL: J = J::Null;
        match self {
            J::O(o) => o.get(k).unwrap_or(&NULL),
            _ => &NULL,
        }
    }
}
fn main() {
    let j = J::O(
        [
            ("a".to_string(), vec![1.0, 2.5].into()),
            ("b".to_string(), "x\n".into()),
            ("c".into(), J::B(true)),
        ]
        .into_iter()
        .collect(),
    );
    println!("{j} {} {}", j["a"], j["z"]["y"] == J::default());
}
