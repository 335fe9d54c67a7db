//! Types and names (ECMA-334 8.1).

use ilkit_diagnostic::Span;

use super::{LEVEL, Mode, Parser};
use crate::syntax::token::Kind;
use crate::syntax::tree::*;

/// Where a type stands, which decides whether `?`, `*` and `[` after it are its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TypePlace {
    Declaration,
    /// After `is` or `as`, in a pattern, or in a tuple, where an operator may follow.
    Expression,
    /// After `new` or `stackalloc`, where `[` starts the sizes.
    Creation,
}

pub(super) fn type_keyword(kind: Kind) -> Option<TypeKeyword> {
    Some(match kind {
        Kind::Void => TypeKeyword::Void,
        Kind::Bool => TypeKeyword::Bool,
        Kind::Char => TypeKeyword::Char,
        Kind::Sbyte => TypeKeyword::SByte,
        Kind::Byte => TypeKeyword::Byte,
        Kind::Short => TypeKeyword::Short,
        Kind::Ushort => TypeKeyword::UShort,
        Kind::Int => TypeKeyword::Int,
        Kind::Uint => TypeKeyword::UInt,
        Kind::Long => TypeKeyword::Long,
        Kind::Ulong => TypeKeyword::ULong,
        Kind::Float => TypeKeyword::Float,
        Kind::Double => TypeKeyword::Double,
        Kind::Decimal => TypeKeyword::Decimal,
        Kind::String => TypeKeyword::String,
        Kind::Object => TypeKeyword::Object,
        _ => return None,
    })
}

impl<'a> Parser<'a, '_> {
    pub(super) fn starts_type(&self, index: usize) -> bool {
        match self.token_at(index).kind {
            Kind::Identifier | Kind::OpenParen => true,
            Kind::Delegate => self.token_at(index + 1).kind == Kind::Star,
            kind => type_keyword(kind).is_some(),
        }
    }

    pub(super) fn ty(&mut self) -> TypeSyntax<'a> {
        self.type_in(TypePlace::Declaration)
    }

    /// A type with any `ref` or `ref readonly`.
    pub(super) fn type_use(&mut self) -> TypeUse<'a> {
        TypeUse { ref_kind: self.ref_kind(), ty: self.ty() }
    }

    pub(super) fn ref_kind(&mut self) -> RefKind {
        match self.eat(Kind::Ref) {
            true if self.eat(Kind::Readonly) => RefKind::RefReadonly,
            true => RefKind::Ref,
            false => RefKind::None,
        }
    }

    /// How an argument or parameter is passed.
    pub(super) fn passing_kind(&mut self) -> RefKind {
        if self.eat(Kind::Out) {
            RefKind::Out
        } else if self.eat(Kind::In) {
            RefKind::In
        } else {
            self.ref_kind()
        }
    }

    pub(super) fn type_in(&mut self, place: TypePlace) -> TypeSyntax<'a> {
        self.nested(LEVEL, |this| {
            let ty = this.unsuffixed_type();
            this.type_suffixes(ty, place)
        })
    }

    fn type_node(&self, start: Span, kind: TypeSyntaxKind<'a>) -> TypeSyntax<'a> {
        TypeSyntax { kind, span: self.since(start) }
    }

    fn unsuffixed_type(&mut self) -> TypeSyntax<'a> {
        let start = self.span();
        let kind = match (self.kind(), type_keyword(self.kind())) {
            (Kind::Identifier, _) => return self.dotted_name(),
            (_, Some(keyword)) => {
                self.bump();
                TypeSyntaxKind::Keyword(keyword)
            }
            (Kind::OpenParen, _) => self.tuple_type(),
            (Kind::Delegate, _) if self.ahead(1) == Kind::Star => self.function_pointer_type(),
            _ => {
                self.missing("CS1031", "a type");
                TypeSyntaxKind::Error
            }
        };
        self.type_node(start, kind)
    }

    fn type_suffixes(&mut self, mut ty: TypeSyntax<'a>, place: TypePlace) -> TypeSyntax<'a> {
        loop {
            let is_operator = place == TypePlace::Expression
                && self.starts_expression(self.at + 1)
                && !self.starts_rank(self.at + 1);
            let kind = match self.kind() {
                Kind::Question if !is_operator => TypeSyntaxKind::Nullable(self.alloc(ty)),
                Kind::Star if !is_operator => TypeSyntaxKind::Pointer(self.alloc(ty)),
                Kind::OpenBracket if self.starts_rank(self.at) && self.owns_ranks(place) => {
                    ty = self.ranks(ty);
                    continue;
                }
                _ => return ty,
            };
            self.bump();
            self.link();
            ty = self.type_node(ty.span, kind);
        }
    }

    /// In `new int[]?[3]` the first ranks are the element's; in `new int[][] { }` they are not.
    fn owns_ranks(&self, place: TypePlace) -> bool {
        let mut index = self.at;
        while let Some(next) = self.after_brackets(index).filter(|_| self.starts_rank(index)) {
            index = next;
        }
        place != TypePlace::Creation || self.token_at(index).kind == Kind::Question
    }

    pub(super) fn starts_rank(&self, index: usize) -> bool {
        self.token_at(index).kind == Kind::OpenBracket
            && matches!(self.token_at(index + 1).kind, Kind::Comma | Kind::CloseBracket)
    }

    /// `[,]`
    pub(super) fn rank(&mut self) -> u8 {
        let start = self.bump();
        let commas = self.many(|this| this.eat(Kind::Comma).then_some(())).len();
        self.expect(Kind::CloseBracket);
        self.checked_rank(commas + 1, start)
    }

    pub(super) fn checked_rank(&mut self, rank: usize, start: Span) -> u8 {
        const MAX_RANK: usize = 32;
        if rank > MAX_RANK {
            self.unsupported(self.since(start), "arrays of more than 32 dimensions, nor does .NET");
        }
        rank.min(MAX_RANK) as u8
    }

    /// Wraps `element` in the ranks that follow, of which the first is the outermost.
    pub(super) fn ranks(&mut self, element: TypeSyntax<'a>) -> TypeSyntax<'a> {
        let ranks = self.many(|this| {
            this.link();
            this.starts_rank(this.at).then(|| this.rank())
        });
        ranks.iter().rfold(element, |element, &rank| {
            self.type_node(element.span, TypeSyntaxKind::Array(self.alloc(element), rank))
        })
    }

    fn tuple_type(&mut self) -> TypeSyntaxKind<'a> {
        let (start, opener) = (self.span(), self.at);
        if self.mode == Mode::Attempting && self.not_type_lists.contains(&opener) {
            self.mode = Mode::AttemptFailed;
            return TypeSyntaxKind::Error;
        }
        let elements = self.bracketed(Kind::OpenParen, |this| {
            (this.ty(), this.is(Kind::Identifier).then(|| this.ident()))
        });
        if elements.len() < 2 {
            self.error("CS8124", self.since(start), "a tuple needs at least two elements");
        }
        if self.mode == Mode::AttemptFailed {
            self.not_type_lists.insert(opener);
        }
        TypeSyntaxKind::Tuple(elements)
    }

    fn function_pointer_type(&mut self) -> TypeSyntaxKind<'a> {
        self.at += 2;
        if self.is_word("unmanaged") {
            let start = self.bump();
            self.at = self.after_brackets(self.at).unwrap_or(self.at);
            self.unsupported(start, "unmanaged function pointers");
        }
        self.eat_word("managed");
        self.expect(Kind::Less);
        self.separated(|this| (this.passing_kind(), this.ty()));
        self.expect(Kind::Greater);
        TypeSyntaxKind::FunctionPointer
    }

    /// `A`, `A.B<C>` or `global::A`. It stops before a dot that no name follows.
    pub(super) fn name(&mut self) -> TypeSyntax<'a> {
        self.nested(0, Self::dotted_name)
    }

    fn dotted_name(&mut self) -> TypeSyntax<'a> {
        let start = self.span();
        let kind = if self.ahead(1) == Kind::ColonColon {
            let alias = self.ident();
            self.bump();
            TypeSyntaxKind::AliasQualified(alias, self.simple_name())
        } else {
            TypeSyntaxKind::Name(self.simple_name())
        };
        let mut name = self.type_node(start, kind);
        while self.is(Kind::Dot) && !matches!(self.ahead(1), Kind::This | Kind::Operator) {
            self.bump();
            self.link();
            let kind = TypeSyntaxKind::Qualified(self.alloc(name), self.simple_name());
            name = self.type_node(start, kind);
        }
        name
    }

    fn simple_name(&mut self) -> SimpleName<'a> {
        let ident = self.ident();
        let type_args = if self.is(Kind::Less) { self.type_arguments() } else { &[] };
        SimpleName { ident, type_args }
    }

    fn type_arguments(&mut self) -> &'a [TypeSyntax<'a>] {
        let opener = self.at;
        let is_known_to_fail =
            self.mode == Mode::Attempting && self.not_type_lists.contains(&opener);
        if is_known_to_fail || self.mode == Mode::AttemptFailed {
            self.mode = Mode::AttemptFailed;
            return &[];
        }
        self.bump();
        let is_unbound = matches!(self.kind(), Kind::Comma | Kind::Greater);
        let arguments = self.separated(|this| match is_unbound {
            true => TypeSyntax { kind: TypeSyntaxKind::Omitted, span: this.span() },
            false => this.ty(),
        });
        self.expect(Kind::Greater);
        if self.mode == Mode::AttemptFailed {
            self.not_type_lists.insert(opener);
        }
        arguments
    }

    /// A name in an expression, where what follows `>` says whether `<` is an operator (6.2.5).
    pub(super) fn name_in_expression(&mut self) -> SimpleName<'a> {
        use Kind::*;
        let ident = self.ident();
        if !self.is(Less) {
            return SimpleName { ident, type_args: &[] };
        }
        let type_args = self.attempt(|this| {
            let arguments = this.type_arguments();
            let ends_name =
                matches!(this.kind(), OpenParen | CloseParen | CloseBracket | CloseBrace)
                    || matches!(this.kind(), Colon | Semicolon | Comma | Dot | Question | FatArrow)
                    || matches!(this.kind(), EqualEqual | BangEqual | Or | Caret | AndAnd | OrOr)
                    || matches!(this.kind(), QuestionQuestion | Is | As | HoleEnd | End)
                    || this.is_query_keyword(this.at);
            ends_name.then_some(arguments)
        });
        SimpleName { ident, type_args: type_args.unwrap_or_default() }
    }
}
