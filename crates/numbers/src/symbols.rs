//! How a culture writes numbers: .NET's `NumberFormatInfo`.

/// The signs and separators of a culture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbols<'a> {
    /// Stands before a positive exponent.
    pub plus: &'a str,
    /// Marks a negative number.
    pub minus: &'a str,
    /// The whole text of NaN.
    pub not_a_number: &'a str,
    /// The whole text of positive infinity.
    pub infinity: &'a str,
    /// The whole text of negative infinity.
    pub negative_infinity: &'a str,
    /// Stands for `‰` in a custom format.
    pub per_mille: &'a str,
    /// For the `N` format. The other formats borrow its separators.
    pub number: Notation<'a>,
    /// For the `C` format.
    pub currency: Notation<'a>,
    /// For the `P` format.
    pub percent: Notation<'a>,
}

/// How a culture writes one kind of amount.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notation<'a> {
    /// The currency or percent sign.
    pub unit: &'a str,
    /// How many decimals to show when the format does not say.
    pub decimals: usize,
    /// Stands before the decimals.
    pub decimal_separator: &'a str,
    /// Stands between groups of digits.
    pub group_separator: &'a str,
    /// The sizes of the groups, from the right. The last size repeats, unless it is 0.
    pub group_sizes: &'a [u8],
    /// The layout of a positive amount: `#` is the number and `$` the unit.
    pub positive: &'a str,
    /// The layout of a negative amount, where `-` is the culture's minus.
    pub negative: &'a str,
}

const PLAIN: Notation = Notation {
    unit: "",
    decimals: 2,
    decimal_separator: ".",
    group_separator: ",",
    group_sizes: &[3],
    positive: "#",
    negative: "-#",
};

impl Symbols<'static> {
    /// .NET's invariant culture.
    pub const INVARIANT: Self = Self {
        plus: "+",
        minus: "-",
        not_a_number: "NaN",
        infinity: "Infinity",
        negative_infinity: "-Infinity",
        per_mille: "‰",
        number: PLAIN,
        currency: Notation { unit: "¤", positive: "$#", negative: "($#)", ..PLAIN },
        percent: Notation { unit: "%", positive: "# $", negative: "-# $", ..PLAIN },
    };
}

impl Notation<'_> {
    /// Whether a separator follows a digit that has `remaining` more before the point.
    pub(crate) fn ends_group(&self, remaining: usize) -> bool {
        let mut boundary = 0;
        for size in self.group_sizes.iter().map(|&size| usize::from(size)) {
            boundary += size;
            if size == 0 || remaining <= boundary {
                return size != 0 && remaining == boundary;
            }
        }
        let repeated = self.group_sizes.last().map(|&size| usize::from(size));
        repeated.is_some_and(|size| (remaining - boundary).is_multiple_of(size))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn boundaries(group_sizes: &[u8]) -> Vec<usize> {
        let notation = Notation { group_sizes, ..PLAIN };
        (0..10).filter(|&remaining| notation.ends_group(remaining)).collect()
    }

    #[test]
    fn the_last_group_size_repeats_unless_it_is_zero() {
        assert_eq!(boundaries(&[3]), [3, 6, 9]);
        assert_eq!(boundaries(&[3, 2]), [3, 5, 7, 9]);
        assert_eq!(boundaries(&[3, 0]), [3]);
        assert!(boundaries(&[]).is_empty());
    }
}
