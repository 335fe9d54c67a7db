//! The library's methods that are a few instructions, or a constant, and so are emitted in place.
//!
//! Even quickly compiled code gets these, which spares compiling a method for each.

use ilkit_metadata::Signedness::{Signed, Unsigned};
use ilkit_metadata::{BinaryOperator, Comparison};
use ilkit_types::{Method, Type};

use super::Emitter;
use super::calls::{Call, CallShape};
use crate::class::{Class, Shape};
use crate::failure::{Fault, Result};
use crate::ir::*;
use crate::library::{INTERNAL, is_decimal, is_primitive, owner_name};
use crate::object::{ARRAY_HEADER_SIZE, LENGTH_OFFSET, UNITS_OFFSET};

#[derive(Clone, Copy)]
pub(super) enum Intrinsic {
    Operator(Unary),
    /// Gives its arguments, as another type.
    Identity,
    Ignore,
    Fact(Fact),
    Extreme(Comparison),
    Compare(Comparison),
    FramePointer,
    Invoke,
    Length,
    Dimension,
    StringChar,
    StringSpan,
    ArrayData,
    Offset,
    SpanLength,
    SpanItem,
    SpanSlice,
    TypeOfObject,
    TypeOfClass,
    /// `Internal.Defaults`, by the interface that a type may have for it.
    Default(&'static str),
}

#[derive(Clone, Copy)]
pub(super) enum Fact {
    IsValueType,
    IsNumber,
    IsIntegral,
    AreSame,
    HasReferences,
}

impl Intrinsic {
    pub(super) fn of(types: &ilkit_types::Universe, method: Method) -> Option<Self> {
        let owner = owner_name(types, method);
        let name = types.method_name(method);
        let is_unary = types.signature(method).parameters.len() == 1;
        Some(match (owner, name) {
            ("Math" | "MathF" | "Double" | "Single", _) if is_unary => Self::Operator(match name {
                "Abs" => Unary::Absolute,
                "Sqrt" => Unary::SquareRoot,
                "Floor" => Unary::Floor,
                "Ceiling" => Unary::Ceiling,
                "Truncate" => Unary::RoundTowardZero,
                "Round" => Unary::RoundToEven,
                _ => return None,
            }),
            ("Math", "Min") => Self::Extreme(Comparison::Less),
            ("Math", "Max") => Self::Extreme(Comparison::Greater),
            ("BitConverter", _) => Self::Operator(Unary::Reinterpret),
            ("BitOperations", "PopCount") => Self::Operator(Unary::CountOnes),
            ("BitOperations", "LeadingZeroCount") => Self::Operator(Unary::LeadingZeros),
            ("BitOperations", "TrailingZeroCount") => Self::Operator(Unary::TrailingZeros),
            ("Unsafe", "As" | "AsRef" | "AsPointer") | ("Span`1", "op_Implicit") => Self::Identity,
            ("Unsafe", "Add") => Self::Offset,
            ("Unsafe", "SkipInit") => Self::Ignore,
            ("Traits", "IsValueType") => Self::Fact(Fact::IsValueType),
            ("Traits", "IsNumber") => Self::Fact(Fact::IsNumber),
            ("Traits", "IsIntegral") => Self::Fact(Fact::IsIntegral),
            ("Traits", "AreSame") => Self::Fact(Fact::AreSame),
            (_, "IsReferenceOrContainsReferences") => Self::Fact(Fact::HasReferences),
            ("Engine", "FramePointer") => Self::FramePointer,
            ("Engine", "Invoke") => Self::Invoke,
            ("String" | "Array", "get_Length") => Self::Length,
            ("Array", "GetLength") => Self::Dimension,
            ("String", "get_Chars") => Self::StringChar,
            ("String", "op_Implicit") | ("MemoryExtensions", "AsSpan") => Self::StringSpan,
            ("MemoryMarshal", "GetArrayDataReference") => Self::ArrayData,
            ("Span`1" | "ReadOnlySpan`1", "get_Length") => Self::SpanLength,
            ("Span`1" | "ReadOnlySpan`1", "get_Item") => Self::SpanItem,
            ("Span`1" | "ReadOnlySpan`1", "Slice") => Self::SpanSlice,
            ("Object", "GetType") => Self::TypeOfObject,
            ("Type", "GetTypeFromHandle") | ("Classes", "TypeOf") => Self::TypeOfClass,
            ("Type", "op_Equality") => Self::Compare(Comparison::Equal),
            ("Type", "op_Inequality") => Self::Compare(Comparison::NotEqual),
            ("Defaults", "AreEqual") => Self::Default("IEquatable`1"),
            ("Defaults", "Compare") => Self::Default("IComparable`1"),
            _ => return None,
        })
    }
}

fn is_integral(ty: Type) -> bool {
    is_primitive(ty) && !matches!(ty, Type::FLOAT32 | Type::FLOAT64)
}

impl<'r> Emitter<'r, '_> {
    pub(super) fn intrinsic(
        &mut self,
        intrinsic: Intrinsic,
        method: Method,
        mut shape: CallShape<'r>,
    ) -> Result<()> {
        match intrinsic {
            Intrinsic::Default(interface) => self.default_comparison(method, interface),
            Intrinsic::Invoke => {
                shape.parameters.pop();
                let callee = Callee::Indirect(self.pop_non_null()?);
                self.finish_call(Call { callee, shape })
            }
            _ => {
                let arguments = self.pop_arguments(&shape.parameters)?;
                let results = self.compute(intrinsic, method, &arguments, shape.returns)?;
                self.push_passed(shape.returns, &mut results.into_iter());
                Ok(())
            }
        }
    }

    fn compute(
        &mut self,
        intrinsic: Intrinsic,
        method: Method,
        arguments: &[Value],
        returns: Shape<'r>,
    ) -> Result<Values> {
        let info = self.types.method(method);
        let generic =
            info.arguments.first().or(self.types.type_arguments(info.owner).first()).copied();
        let size =
            generic.map_or(Ok(Scalar::U16.size()), |ty| self.runtime.shape(ty).map(Shape::size))?;
        let result = match (intrinsic, arguments) {
            (Intrinsic::Identity | Intrinsic::Ignore, _) => return Ok(arguments.into()),
            (Intrinsic::Operator(Unary::Reinterpret), &[value])
                if let Shape::Scalar(scalar) = returns =>
            {
                self.unary(scalar.kind(), Unary::Reinterpret, value)
            }
            (Intrinsic::Operator(operator), &[value]) => {
                let kind = self.kind(value);
                let result = self.unary(kind, operator, value);
                if kind.is_float() { result } else { self.resize(result, Kind::I32)? }
            }
            (Intrinsic::Fact(fact), _) => {
                let holds = self.holds(fact, &info.arguments)?;
                self.integer(Kind::I32, holds.into())
            }
            (Intrinsic::Extreme(comparison), &[left, right]) => {
                let is_unsigned = matches!(
                    self.types.signature(method).returns,
                    Type::UINT32 | Type::UINT64 | Type::NATIVE_UINT
                );
                let signedness = if is_unsigned { Unsigned } else { Signed };
                let holds = self.compare(comparison, signedness, left, right);
                self.select(holds, left, right)
            }
            (Intrinsic::Compare(comparison), &[left, right]) => {
                self.compare(comparison, Signed, left, right)
            }
            (Intrinsic::FramePointer, _) => self.define(Kind::I64, Expression::FramePointer),
            (Intrinsic::Length, &[object]) => self.length_of(object),
            (Intrinsic::Dimension, &[array, dimension]) => self.dimension_length(array, dimension),
            (Intrinsic::StringChar, &[text, index]) => {
                let length = self.length_of(text);
                let unit = self.checked_item(text, index, length, size)?;
                self.load_constant(unit, UNITS_OFFSET, Scalar::U16)
            }
            (Intrinsic::StringSpan, &[text]) => return Ok(self.string_span(text)),
            (Intrinsic::ArrayData, &[array]) => {
                self.require(array, Fault::NullReference);
                self.address_of(Address::from(array).plus(ARRAY_HEADER_SIZE))
            }
            (Intrinsic::Offset, &[start, index]) => {
                let index = self.resize(index, Kind::I64)?;
                self.item_at(start, index, size)
            }
            (Intrinsic::SpanLength, &[span]) => self.span_parts(span).1,
            (Intrinsic::SpanItem, &[span, index]) => {
                let (start, length) = self.span_parts(span);
                let item = self.checked_item(start, index, length, size)?;
                self.address_of(item.into())
            }
            (Intrinsic::SpanSlice, &[span, skipped, ref count @ ..]) => {
                return Ok(self.slice(span, skipped, count.first().copied(), size));
            }
            (Intrinsic::TypeOfObject, &[object]) => {
                self.require(object, Fault::NullReference);
                let class = self.class_of(object);
                self.type_object(class)?
            }
            (Intrinsic::TypeOfClass, &[class]) => {
                let ty = self.type_object(class)?;
                self.select(class, ty, class)
            }
            _ => unreachable!("the library declares each with its parameters"),
        };
        Ok(smallvec::smallvec![result])
    }

    fn holds(&self, fact: Fact, arguments: &[Type]) -> Result<bool> {
        let (types, ty) = (self.types, arguments[0]);
        Ok(match fact {
            Fact::IsValueType => types.is_value_type(ty),
            Fact::IsNumber => match ty {
                Type::BOOL | Type::CHAR => false,
                _ => is_primitive(ty) || is_decimal(types, ty),
            },
            Fact::IsIntegral => is_integral(types.enum_underlying(ty).unwrap_or(ty)),
            Fact::AreSame => ty == arguments[1],
            Fact::HasReferences => !self.runtime.shape(ty)?.references().is_empty(),
        })
    }

    /// Calls the variant of `method` that suits its type argument. An enum passes for its number.
    fn default_comparison(&mut self, method: Method, interface: &'static str) -> Result<()> {
        let types = self.types;
        let name = self.types.method_name(method);
        let given = self.types.method(method).arguments[0];
        let ty = types.enum_underlying(given).unwrap_or(given);
        if name == "AreEqual" && is_integral(ty) {
            let are_equal = self.comparison(Comparison::Equal, Signed, Signed)?;
            self.push(are_equal);
            return Ok(());
        }
        let has_interface =
            || types.is_castable(ty, types.instantiate(self.runtime.system_type(interface), &[ty]));
        let (variant, argument) = match types.nullable_underlying(ty) {
            Some(underlying) => ("Nullables", underlying),
            None if ty.primitive().is_some() && ty != Type::OBJECT || has_interface() => {
                ("ByInterface", ty)
            }
            None => ("Objects", ty),
        };
        let name = format!("{name}{variant}");
        let generic = types.methods_named(types.core_type(INTERNAL, "Defaults"), &name).next();
        self.call_directly(
            types.instantiate_method(generic.expect("the library has each variant"), &[argument]),
        )
    }

    fn length_of(&mut self, object: Value) -> Value {
        self.require(object, Fault::NullReference);
        self.load_constant(object, LENGTH_OFFSET, Scalar::I32)
    }

    fn checked_item(
        &mut self,
        start: Value,
        index: Value,
        length: Value,
        size: u32,
    ) -> Result<Value> {
        let index = self.checked_index(index, length)?;
        Ok(self.item_at(start, index, size))
    }

    fn span_parts(&mut self, span: Value) -> (Value, Value) {
        self.require(span, Fault::NullReference);
        (
            self.load(span.into(), Scalar::I64),
            self.load(Address::from(span).plus(Scalar::I64.size()), Scalar::I32),
        )
    }

    fn slice(&mut self, span: Value, skipped: Value, count: Option<Value>, size: u32) -> Values {
        let (start, length) = self.span_parts(span);
        let rest = self.binary(BinaryOperator::Subtract, length, skipped);
        for (part, whole) in [(skipped, length)].into_iter().chain(count.map(|count| (count, rest)))
        {
            let fits = self.compare(Comparison::LessOrEqual, Unsigned, part, whole);
            self.require(fits, Fault::OutsideSpan);
        }
        let skipped = self.unary(Kind::I64, Unary::Extend(Unsigned), skipped);
        smallvec::smallvec![self.item_at(start, skipped, size), count.unwrap_or(rest)]
    }

    /// Null reads its length from the empty string, which spares a branch.
    fn string_span(&mut self, text: Value) -> Values {
        let empty = self.runtime.literal(Vec::new()).0.address();
        let empty = self.pointer(empty);
        let present = self.select(text, text, empty);
        smallvec::smallvec![
            self.address_of(Address::from(present).plus(UNITS_OFFSET)),
            self.load_constant(present, LENGTH_OFFSET, Scalar::I32)
        ]
    }

    fn type_object(&mut self, class: Value) -> Result<Value> {
        self.runtime.prepare_type_objects()?;
        Ok(self.binary_with(BinaryOperator::Add, class, Class::TYPE_OBJECT_OFFSET.into()))
    }
}
