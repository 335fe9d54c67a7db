//! The traits of operators. On primitives the compiler needs none; these are for generic code.

trait Add<R = Self> {
    type Output;
    fn add(self, right: R) -> Self::Output;
}

trait AddAssign<R = Self> {
    fn add_assign(&mut self, right: R);
}

impl<T: Scalar> Add for T {
    type Output = T;

    #[inherit_overflow_checks]
    fn add(self, right: T) -> T {
        self + right
    }
}

trait Sub<R = Self> {
    type Output;
    fn sub(self, right: R) -> Self::Output;
}

trait SubAssign<R = Self> {
    fn sub_assign(&mut self, right: R);
}

impl<T: Scalar> Sub for T {
    type Output = T;

    #[inherit_overflow_checks]
    fn sub(self, right: T) -> T {
        self - right
    }
}

trait Mul<R = Self> {
    type Output;
    fn mul(self, right: R) -> Self::Output;
}

trait MulAssign<R = Self> {
    fn mul_assign(&mut self, right: R);
}

impl<T: Scalar> Mul for T {
    type Output = T;

    #[inherit_overflow_checks]
    fn mul(self, right: T) -> T {
        self * right
    }
}

trait Div<R = Self> {
    type Output;
    fn div(self, right: R) -> Self::Output;
}

trait DivAssign<R = Self> {
    fn div_assign(&mut self, right: R);
}

impl<T: Scalar> Div for T {
    type Output = T;

    #[inherit_overflow_checks]
    fn div(self, right: T) -> T {
        self / right
    }
}

trait Rem<R = Self> {
    type Output;
    fn rem(self, right: R) -> Self::Output;
}

trait RemAssign<R = Self> {
    fn rem_assign(&mut self, right: R);
}

impl<T: Scalar> Rem for T {
    type Output = T;

    #[inherit_overflow_checks]
    fn rem(self, right: T) -> T {
        self % right
    }
}

trait BitAnd<R = Self> {
    type Output;
    fn bitand(self, right: R) -> Self::Output;
}

trait BitAndAssign<R = Self> {
    fn bitand_assign(&mut self, right: R);
}

impl<T: Scalar> BitAnd for T {
    type Output = T;

    #[inherit_overflow_checks]
    fn bitand(self, right: T) -> T {
        self & right
    }
}

trait BitOr<R = Self> {
    type Output;
    fn bitor(self, right: R) -> Self::Output;
}

trait BitOrAssign<R = Self> {
    fn bitor_assign(&mut self, right: R);
}

impl<T: Scalar> BitOr for T {
    type Output = T;

    #[inherit_overflow_checks]
    fn bitor(self, right: T) -> T {
        self | right
    }
}

trait BitXor<R = Self> {
    type Output;
    fn bitxor(self, right: R) -> Self::Output;
}

trait BitXorAssign<R = Self> {
    fn bitxor_assign(&mut self, right: R);
}

impl<T: Scalar> BitXor for T {
    type Output = T;

    #[inherit_overflow_checks]
    fn bitxor(self, right: T) -> T {
        self ^ right
    }
}

trait Shl<R = Self> {
    type Output;
    fn shl(self, right: R) -> Self::Output;
}

trait ShlAssign<R = Self> {
    fn shl_assign(&mut self, right: R);
}

impl<T: Scalar> Shl for T {
    type Output = T;

    #[inherit_overflow_checks]
    fn shl(self, right: T) -> T {
        self << right
    }
}

trait Shr<R = Self> {
    type Output;
    fn shr(self, right: R) -> Self::Output;
}

trait ShrAssign<R = Self> {
    fn shr_assign(&mut self, right: R);
}

impl<T: Scalar> Shr for T {
    type Output = T;

    #[inherit_overflow_checks]
    fn shr(self, right: T) -> T {
        self >> right
    }
}

trait Neg {
    type Output;
    fn neg(self) -> Self::Output;
}

trait Not {
    type Output;
    fn not(self) -> Self::Output;
}

trait Deref {
    type Target;
    fn deref(&self) -> &Self::Target;
}

trait DerefMut: Deref {
    fn deref_mut(&mut self) -> &mut Self::Target;
}

trait Index<I> {
    type Output;
    fn index(&self, index: I) -> &Self::Output;
}

trait IndexMut<I>: Index<I> {
    fn index_mut(&mut self, index: I) -> &mut Self::Output;
}
