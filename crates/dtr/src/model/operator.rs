//! The operations that one instruction can perform, with their names in Rust and in DTR.

/// What is done to a list of operands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Binary(BinaryOp),
    Unary(UnaryOp),
    /// The first operand is what is called.
    Call,
    /// The first operand is the receiver. The name includes any `::<T>`.
    Method(String),
    Field(String),
    Index,
    Cast(String),
    Await,
    /// `?`
    Try,
    Tuple,
    Array,
    /// `[item; count]`
    Repeat,
    /// `vec![item; count]`
    RepeatList,
    Range(RangeKind),
    /// An operand beyond the last field is the base, as in `..base`.
    Struct {
        path: String,
        fields: Vec<String>,
    },
    /// A macro whose arguments are known to be expressions. The path has no `!`.
    Macro(String),
    /// Any other macro call, or syntax that nothing here knows, as written. It has no operands.
    Verbatim(String),
    /// `name = value` among the arguments of a format macro.
    Named(String),
    Attributes(String),
    /// A `match` with no arms.
    Absurd,
}

impl Operator {
    /// Whether the first operand is used where it stands, and not read.
    pub(crate) fn takes_place(&self) -> bool {
        match self {
            Self::Method(_) | Self::Field(_) | Self::Index => true,
            Self::Unary(operator) => !matches!(operator, UnaryOp::Not | UnaryOp::Negate),
            _ => false,
        }
    }

    /// Whether the result is a part of the first operand.
    pub(crate) fn projects(&self) -> bool {
        matches!(self, Self::Field(_) | Self::Index | Self::Unary(UnaryOp::Dereference))
    }
}

/// How tightly an expression binds, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Precedence {
    Any,
    Assign,
    Range,
    Or,
    And,
    Let,
    Compare,
    BitOr,
    BitXor,
    BitAnd,
    Shift,
    Sum,
    Product,
    Cast,
    Prefix,
    Postfix,
}

macro_rules! binary_operators {
    ($($name:ident $symbol:literal $dtr:literal $precedence:ident $by:literal $method:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum BinaryOp { $($name,)* }

        impl BinaryOp {
            pub(crate) fn from_dtr_name(name: &str) -> Option<Self> {
                match name { $($dtr => Some(Self::$name),)* _ => None }
            }

            pub(crate) fn dtr_name(self) -> &'static str {
                match self { $(Self::$name => $dtr,)* }
            }

            pub(crate) fn symbol(self) -> &'static str {
                match self { $(Self::$name => $symbol,)* }
            }

            pub(crate) fn precedence(self) -> Precedence {
                match self { $(Self::$name => Precedence::$precedence,)* }
            }

            /// The trait and the method that overload it.
            pub(crate) fn overload(self) -> (&'static str, &'static str) {
                match self { $(Self::$name => ($by, $method),)* }
            }
        }
    };
}

binary_operators! {
    Add            "+"  "add"                      Sum     "Add"        "add";
    Subtract       "-"  "subtract"                 Sum     "Sub"        "sub";
    Multiply       "*"  "multiply"                 Product "Mul"        "mul";
    Divide         "/"  "divide"                   Product "Div"        "div";
    Remainder      "%"  "modulo"                   Product "Rem"        "rem";
    BitAnd         "&"  "bit_and"                  BitAnd  "BitAnd"     "bitand";
    BitOr          "|"  "bit_or"                   BitOr   "BitOr"      "bitor";
    BitXor         "^"  "bit_xor"                  BitXor  "BitXor"     "bitxor";
    ShiftLeft      "<<" "shift_left"               Shift   "Shl"        "shl";
    ShiftRight     ">>" "shift_right"              Shift   "Shr"        "shr";
    Equal          "==" "equal_to"                 Compare "PartialEq"  "eq";
    NotEqual       "!=" "not_equal_to"             Compare "PartialEq"  "ne";
    Less           "<"  "less_than"                Compare "PartialOrd" "lt";
    LessOrEqual    "<=" "less_than_or_equal_to"    Compare "PartialOrd" "le";
    Greater        ">"  "greater_than"             Compare "PartialOrd" "gt";
    GreaterOrEqual ">=" "greater_than_or_equal_to" Compare "PartialOrd" "ge";
    // DTR's `and` and `or`, whose operands have both been computed.
    StrictAnd      "&"  "and"                      BitAnd  "BitAnd"     "bitand";
    StrictOr       "|"  "or"                       BitOr   "BitOr"      "bitor";
}

impl BinaryOp {
    pub(crate) fn is_comparison(self) -> bool {
        self.precedence() == Precedence::Compare
    }

    pub(crate) fn is_shift(self) -> bool {
        self.precedence() == Precedence::Shift
    }

    /// Whether DTR has an instruction of this name. The others are built-ins of `evaluate`.
    pub(crate) fn is_instruction(self) -> bool {
        self.precedence() >= Precedence::Sum || matches!(self, Self::StrictAnd | Self::StrictOr)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnaryOp {
    Not,
    Negate,
    Dereference,
    Borrow,
    BorrowMut,
    RawConst,
    RawMut,
}

impl UnaryOp {
    pub(crate) fn symbol(self) -> &'static str {
        match self {
            Self::Not => "!",
            Self::Negate => "-",
            Self::Dereference => "*",
            Self::Borrow => "&",
            Self::BorrowMut => "&mut ",
            Self::RawConst => "&raw const ",
            Self::RawMut => "&raw mut ",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RangeKind {
    pub(crate) has_start: bool,
    pub(crate) has_end: bool,
    pub(crate) is_inclusive: bool,
}

impl RangeKind {
    pub(crate) const HALF_OPEN: Self = Self::new(true, true, false);
    pub(crate) const INCLUSIVE: Self = Self::new(true, true, true);

    const TYPES: [(&str, Self); 6] = [
        ("Range", Self::HALF_OPEN),
        ("RangeInclusive", Self::INCLUSIVE),
        ("RangeFrom", Self::new(true, false, false)),
        ("RangeTo", Self::new(false, true, false)),
        ("RangeToInclusive", Self::new(false, true, true)),
        ("RangeFull", Self::new(false, false, false)),
    ];

    pub(crate) const fn new(has_start: bool, has_end: bool, is_inclusive: bool) -> Self {
        Self { has_start, has_end, is_inclusive: is_inclusive && has_end }
    }

    pub(crate) fn from_type_name(name: &str) -> Option<Self> {
        Self::TYPES.iter().find(|(known, _)| *known == name).map(|&(_, kind)| kind)
    }

    pub(crate) fn type_name(self) -> &'static str {
        Self::TYPES.iter().find(|(_, kind)| *kind == self).expect("every kind is listed").0
    }

    pub(crate) fn operand_count(self) -> usize {
        usize::from(self.has_start) + usize::from(self.has_end)
    }
}
