//! Types, signatures and generic parameters (ECMA-335 II.7, II.10.1.7, II.15.3).

use ilkit_diagnostic::Diagnostic;
use ilkit_keywords::{CONVENTIONS, PRIMITIVES, flags};
use ilkit_metadata::flags::GenericParamFlags;
use ilkit_metadata::{
    ArrayShape, CallingConvention, MAX_RANK, MethodSig, Modifier, NamedType, Primitive, TypeSig,
};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Alias, Parser, Result};
use crate::lexer::Kind;
use crate::symbols::{Symbol, SymbolId};
use crate::syntax::{GenericParameter, Name};

/// The names that `!T` and `!!T` can use.
#[derive(Default)]
pub(super) struct GenericNames<'a> {
    pub(super) of_class: GenericList<'a>,
    pub(super) of_method: GenericList<'a>,
    /// In a head that may declare a name after using it: whether an unknown one has been met.
    met_unknown: Option<bool>,
}

/// The generic parameters of one class or method.
#[derive(Default)]
pub(super) struct GenericList<'a> {
    pub(super) count: usize,
    /// Of two with one name, the first counts.
    numbers: IndexMap<Name<'a>, u32, FxBuildHasher>,
}

impl<'a> GenericList<'a> {
    pub(super) fn of(parameters: &[GenericParameter<'a>]) -> Self {
        let mut numbers = IndexMap::default();
        for (number, parameter) in (0..).zip(parameters) {
            numbers.entry(parameter.name.clone()).or_insert(number);
        }
        Self { count: parameters.len(), numbers }
    }
}

/// What stands before a parameter's type: flags or, for a local, its number.
#[derive(Clone, Copy)]
pub(super) enum Marks {
    Flags(u16),
    Number(u16),
}

/// A parameter or a local, but for its type.
pub(super) struct Variable<'a> {
    pub(super) marks: Marks,
    pub(super) marshal: Option<Vec<u8>>,
    pub(super) name: Option<Name<'a>>,
}

impl<'a> Parser<'a> {
    pub(super) fn ty(&mut self) -> Result<TypeSig> {
        match self.optional_type()? {
            Some(ty) => Ok(ty),
            None if self.at("[")
                || self.at_name()
                    && !self.at_start_of_item()
                    && familiar_type(self.token.text).is_none() =>
            {
                self.bare_type()
            }
            None => Err(self.expected_type()),
        }
    }

    /// A class with no `class` or `valuetype` before it, which Mono's assembler takes as a type.
    fn bare_type(&mut self) -> Result<TypeSig> {
        let start = self.checkpoint();
        let class = self.class_name()?;
        // Then it is a member's owner or name, and the type before that is missing.
        if self.at("::") || self.at("(") {
            self.rewind(start);
            return Err(self.expected_type());
        }
        self.class_as_type(class)
    }

    /// The type that starts with a class just read, of whichever kind that class turns out to be.
    pub(super) fn class_as_type(&mut self, class: SymbolId) -> Result<TypeSig> {
        let named = NamedType { is_value_type: false, row: class.as_row_of_any_kind() };
        self.nested(|parser| {
            parser.named_type_from(class, named).and_then(|ty| parser.suffixes(ty))
        })
    }

    #[cold]
    fn expected_type(&mut self) -> super::Stop {
        let Some(familiar) = familiar_type(self.token.text) else {
            return self
                .expected_among("a type", PRIMITIVES.phrases().chain(["class", "valuetype"]));
        };
        let error = Diagnostic::error(format!("IL has no type `{}`", self.token.text));
        self.report(error.at(self.token.span).with_help(format!("did you mean `{familiar}`?")))
    }

    /// A type, if one starts here. A bare class name is none.
    pub(super) fn optional_type(&mut self) -> Result<Option<TypeSig>> {
        self.nested(|parser| parser.simple_type()?.map(|ty| parser.suffixes(ty)).transpose())
    }

    fn simple_type(&mut self) -> Result<Option<TypeSig>> {
        Ok(Some(if self.eat("class") {
            self.named_type(false)?
        } else if self.eat("valuetype") {
            self.named_type(true)?
        } else if self.eat("!") {
            self.generic_variable()?
        } else if let Some(primitive) = self.eat_any(PRIMITIVES) {
            primitive.into()
        } else if self.eat_phrase("value class") {
            self.named_type(true)?
        } else if self.eat("method") {
            let mut signature = self.call_head()?;
            self.expect("*")?;
            self.parameter_types(&mut signature)?;
            TypeSig::FunctionPointer(Box::new(signature))
        } else if let Some(Alias::Type(ty)) = self.alias() {
            self.advance();
            ty
        } else {
            return Ok(None);
        }))
    }

    fn named_type(&mut self, is_value_type: bool) -> Result<TypeSig> {
        let class = self.class_name()?;
        self.named_type_from(class, NamedType { is_value_type, row: class.as_row() })
    }

    fn named_type_from(&mut self, class: SymbolId, named: NamedType) -> Result<TypeSig> {
        let is_value_type = named.is_value_type;
        if self.eat("<") {
            let arguments = self.list(">", Self::ty)?;
            if !arguments.is_empty() {
                return Ok(TypeSig::Generic(named, arguments));
            }
        }
        // The runtime matches signatures by their bytes, and these two have a short form.
        Ok(match self.unit.symbols.get(class).0 {
            Symbol::Class(_, name) if !is_value_type && name.full == "System.String" => {
                Primitive::String.into()
            }
            Symbol::Class(_, name) if !is_value_type && name.full == "System.Object" => {
                Primitive::Object.into()
            }
            _ => TypeSig::Named(named),
        })
    }

    /// What follows a first `!`.
    fn generic_variable(&mut self) -> Result<TypeSig> {
        let is_of_method = self.eat("!");
        let index =
            if self.at_number() { self.compressible()? } else { self.generic_index(is_of_method)? };
        Ok(if is_of_method {
            TypeSig::MethodParameter(index)
        } else {
            TypeSig::TypeParameter(index)
        })
    }

    pub(super) fn generic_index(&mut self, is_of_method: bool) -> Result<u32> {
        let (name, span) = self.mention()?;
        self.memo.use_context();
        let GenericNames { of_class, of_method, met_unknown } = &mut self.generics;
        let (names, owner) = if is_of_method { (of_method, "method") } else { (of_class, "class") };
        if let Some(&number) = names.numbers.get(&name) {
            return Ok(number);
        } else if met_unknown.is_some() {
            *met_unknown = Some(true);
            return Ok(0);
        }
        let error = Diagnostic::error(format!("this {owner} has no generic parameter `{name}`"));
        let error = error.at(span).suggesting(&name, names.numbers.keys());
        Err(self.report(error))
    }

    /// Parses a head that may use a generic parameter before declaring it, twice if it does.
    pub(super) fn generic_head<T>(&mut self, head: impl Fn(&mut Self) -> Result<T>) -> Result<T> {
        let (start, said) = (self.checkpoint(), self.unit.diagnostics.len());
        self.generics.met_unknown = Some(false);
        let parsed = head(self);
        if self.generics.met_unknown.take() == Some(true) && parsed.is_ok() {
            self.rewind(start);
            self.unit.diagnostics.truncate(said);
            return head(self);
        }
        parsed
    }

    /// `<+T, class (Bound) U>`, if that comes next.
    pub(super) fn generic_parameters(&mut self) -> Result<Vec<GenericParameter<'a>>> {
        let start = self.token.span;
        if !self.eat("<") {
            return Ok(Vec::new());
        }
        let parameters = self.list(">", |parser| {
            let flags =
                GenericParamFlags::from_bits_retain(parser.flags(flags::GENERIC_PARAMETER)? as u16);
            let constraints = parser.after("(", |parser| parser.list(")", Self::type_spec))?;
            Ok(GenericParameter {
                flags,
                constraints: constraints.unwrap_or_default(),
                name: parser.dotted_name()?,
            })
        })?;
        if parameters.len() > u16::MAX.into() {
            self.warn(start, ".NET will refuse more than 65535 generic parameters");
        }
        Ok(parameters)
    }

    fn suffixes(&mut self, mut ty: TypeSig) -> Result<TypeSig> {
        loop {
            ty = match self.token.text {
                "[" if self.at_array_suffix() => self.array_of(ty)?,
                "&" => self.wrap(TypeSig::ByRef, ty),
                // Before `(`, a star stands for the name of a function pointer.
                "*" if self.peek().text != "(" => self.wrap(TypeSig::Pointer, ty),
                "pinned" => self.wrap(TypeSig::Pinned, ty),
                "modreq" | "modopt" => {
                    let is_required = self.advance().text == "modreq";
                    let row = self.parenthesised(Self::type_spec)?.as_row();
                    TypeSig::Modified(Box::new(ty), Modifier { is_required, row })
                }
                _ => return Ok(ty),
            };
            self.deepen()?;
        }
    }

    fn wrap(&mut self, wrapper: fn(Box<TypeSig>) -> TypeSig, ty: TypeSig) -> TypeSig {
        self.advance();
        wrapper(Box::new(ty))
    }

    /// Tells `int32[5]` from `int32 [mscorlib]System.Math::Abs`.
    pub(super) fn at_array_suffix(&self) -> bool {
        let next = self.peek();
        next.kind == Kind::Number || matches!(next.text, "]" | "," | "...")
    }

    fn array_of(&mut self, element: TypeSig) -> Result<TypeSig> {
        self.advance();
        if self.eat("]") {
            return Ok(TypeSig::Vector(Box::new(element)));
        }
        let mut shape = ArrayShape::default();
        loop {
            let (lower_bound, size) = self.bound()?;
            let earlier = shape.rank as usize;
            if let Some(lower_bound) = lower_bound {
                shape.lower_bounds.resize(earlier, 0);
                shape.lower_bounds.push(lower_bound);
            }
            if let Some(size) = size {
                shape.sizes.resize(earlier, 0);
                shape.sizes.push(size);
            }
            shape.rank += 1;
            if shape.rank > MAX_RANK {
                let message = format!("an array can have at most {MAX_RANK} dimensions");
                return Err(self.error(self.previous, message));
            }
            if !self.eat(",") {
                self.expect("]")?;
                return Ok(TypeSig::Array(Box::new(element), Box::new(shape)));
            }
        }
    }

    /// One dimension's lower bound and size. `...n`, a size alone, is our own addition.
    fn bound(&mut self) -> Result<(Option<i32>, Option<u32>)> {
        const BOUNDS: std::ops::RangeInclusive<i128> = -0x1000_0000..=0x0FFF_FFFF;
        if self.eat("...") || !self.at_number() {
            return Ok((None, self.at_number().then(|| self.compressible()).transpose()?));
        } else if self.peek().text != "..." {
            return Ok((Some(0), Some(self.compressible()?)));
        }
        let lower = self.integer_in(BOUNDS)?;
        self.advance();
        let upper = self.at_number().then(|| self.integer_in(lower - 1..=lower + 0x1FFF_FFFE));
        Ok((Some(lower as i32), upper.transpose()?.map(|upper| (upper - lower + 1) as u32)))
    }

    /// A calling convention and a result: a signature with no parameters yet.
    pub(super) fn call_head(&mut self) -> Result<MethodSig> {
        let convention = self.calling_convention()?;
        Ok(MethodSig { returns: self.ty()?, ..convention })
    }

    /// A signature with only its first byte filled in.
    pub(super) fn calling_convention(&mut self) -> Result<MethodSig> {
        let mut signature = MethodSig::new(Primitive::Void.into(), Vec::new());
        loop {
            if self.eat("instance") {
                signature.has_this = true;
            } else if self.eat("explicit") {
                signature.explicit_this = true;
            } else if self.eat_phrase("callconv(") {
                let byte = self.bits(8)? as u8;
                signature.has_this |= byte & 0x20 != 0;
                signature.explicit_this |= byte & 0x40 != 0;
                signature.convention = CallingConvention(byte & 0x0F);
                self.expect(")")?;
            } else if let Some(convention) = self.eat_any(CONVENTIONS) {
                signature.convention = convention;
            } else {
                return Ok(signature);
            }
        }
    }

    /// `( ... )`, where only the types matter.
    pub(super) fn parameter_types(&mut self, signature: &mut MethodSig) -> Result<()> {
        self.parameters(signature, |_, _| {})
    }

    /// `( ... )`: adds the types to `signature`, and hands the rest of each to `each`.
    pub(super) fn parameters(
        &mut self,
        signature: &mut MethodSig,
        mut each: impl FnMut(&mut Self, Variable<'a>),
    ) -> Result<()> {
        let MethodSig { parameters, sentinel, .. } = signature;
        self.expect("(")?;
        self.list(")", |parser| {
            if parser.eat("...") {
                sentinel.get_or_insert(parameters.len() as u32);
                if parser.at(",") || parser.at(")") {
                    return Ok(());
                }
            }
            let (ty, variable) = parser.variable()?;
            parameters.push(ty);
            each(parser, variable);
            Ok(())
        })?;
        sentinel.take_if(|first| *first as usize == parameters.len());
        Ok(())
    }

    pub(super) fn variable(&mut self) -> Result<(TypeSig, Variable<'a>)> {
        let marks = self.marks()?;
        let ty = self.ty()?;
        let marshal = self.marshal_clause()?;
        let name = self.at_name().then(|| self.id()).transpose()?;
        Ok((ty, Variable { marks, marshal, name }))
    }

    pub(super) fn marks(&mut self) -> Result<Marks> {
        let mut bits = 0;
        while self.at("[") {
            if self.peek().kind == Kind::Number {
                return self.bracketed(Self::uint16).map(Marks::Number);
            }
            match flags::PARAMETER.0.iter().find(|flag| self.eat_phrase(flag.phrase)) {
                Some(flag) => bits = flag.apply(bits),
                None => break,
            }
        }
        Ok(Marks::Flags(bits as u16))
    }
}

/// IL's word for a type of C#.
fn familiar_type(word: &str) -> Option<&'static str> {
    Some(match word {
        "int" => "int32",
        "uint" => "uint32",
        "long" => "int64",
        "ulong" => "uint64",
        "short" => "int16",
        "byte" => "uint8",
        "float" => "float32",
        "double" => "float64",
        _ => return None,
    })
}
