//! Files, namespaces and type declarations (ECMA-334 14).

use ilkit_diagnostic::Span;

use super::{LEVEL, Parser};
use crate::syntax::token::Kind;
use crate::syntax::tree::*;

/// What a file or namespace has been found to hold.
#[derive(Default)]
struct Contents<'a> {
    usings: Vec<Using<'a>>,
    namespaces: Vec<NamespaceDecl<'a>>,
    types: Vec<TypeDecl<'a>>,
    attributes: Vec<Attribute<'a>>,
    statements: Vec<Stmt<'a>>,
    has_late_statements: bool,
}

impl Contents<'_> {
    fn has_declarations(&self) -> bool {
        !self.namespaces.is_empty() || !self.types.is_empty()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Container {
    File,
    FileScopedNamespace,
    Namespace,
}

impl<'a> Parser<'a, '_> {
    pub(super) fn compilation_unit(&mut self, symbols: &'a [&'a str]) -> CompilationUnit<'a> {
        let contents = self.contents(Container::File);
        CompilationUnit {
            body: self.namespace_body(&contents),
            attributes: self.slice(&contents.attributes),
            statements: self.slice(&contents.statements),
            symbols,
            span: Span::new(self.file, 0..self.text.len()),
        }
    }

    fn namespace_body(&self, contents: &Contents<'a>) -> NamespaceBody<'a> {
        NamespaceBody {
            usings: self.slice(&contents.usings),
            namespaces: self.slice(&contents.namespaces),
            types: self.slice(&contents.types),
        }
    }

    fn contents(&mut self, container: Container) -> Contents<'a> {
        let mut contents = Contents::default();
        let end = if container == Container::Namespace { Kind::CloseBrace } else { Kind::End };
        while !self.is(Kind::End) && !self.is(end) {
            self.resume();
            self.item(container, &mut contents);
        }
        contents
    }

    fn item(&mut self, container: Container, contents: &mut Contents<'a>) {
        let start = self.span();
        if self.starts_using_directive() {
            if contents.has_declarations() || !contents.statements.is_empty() {
                self.error("CS1529", start, "`using` directives must come before all else");
            }
            contents.usings.push(self.using_directive());
        } else if self.is(Kind::Namespace) {
            let namespace = self.nested(LEVEL, |this| this.namespace(container, contents));
            contents.namespaces.push(namespace);
        } else if self.starts_global_attributes() {
            if container != Container::File || contents.has_declarations() {
                self.error(
                    "CS1730",
                    start,
                    "assembly attributes must come before all declarations",
                );
            }
            contents.attributes.extend(self.attribute_section());
        } else if self.is(Kind::Extern) && self.token_at(self.at + 1).is_word("alias") {
            self.unsupported(start, "`extern alias`");
            self.bump();
        } else if self.starts_type_declaration() {
            let (attributes, modifiers) = (self.attributes(), self.modifiers());
            contents.types.push(self.type_declaration(attributes, modifiers));
        } else if self.is(Kind::CloseBrace) {
            self.unexpected("CS1022", "a type, a namespace or the end of the file");
            self.bump();
        } else {
            let statement = self.statement();
            if container != Container::File {
                let message = "a namespace holds types, and no methods, fields or statements";
                self.error("CS0116", statement.span, message);
            } else if contents.has_declarations() && !contents.has_late_statements {
                let message = "top-level statements must come before types and namespaces";
                self.error("CS8803", statement.span, message);
                contents.has_late_statements = true;
            }
            contents.statements.push(statement);
        }
    }

    fn starts_global_attributes(&self) -> bool {
        let target = self.token_at(self.at + 1);
        self.is(Kind::OpenBracket)
            && self.ahead(2) == Kind::Colon
            && (target.is_word("assembly") || target.is_word("module"))
    }

    /// Tells `using A.B;` from `using (a)` and `using A b = c;`.
    fn starts_using_directive(&mut self) -> bool {
        if !self.is(Kind::Using) {
            return self.ahead(1) == Kind::Using && self.is_word("global");
        }
        let first = self.at;
        let declaration = self.attempt(|this| {
            this.bump();
            this.ty();
            (this.is(Kind::Identifier) && this.ahead(1) == Kind::Equal).then_some(())
        });
        self.at = first;
        declaration.is_none() && self.ahead(1) != Kind::OpenParen
    }

    fn using_directive(&mut self) -> Using<'a> {
        let is_global = self.eat_word("global");
        self.bump();
        let is_static = self.eat(Kind::Static);
        self.eat(Kind::Unsafe);
        let alias = self.name_before_equal();
        let target = if alias.is_some() || is_static { self.ty() } else { self.name() };
        self.expect(Kind::Semicolon);
        Using { is_global, is_static, alias, target }
    }

    fn namespace(&mut self, outer: Container, before: &Contents<'a>) -> NamespaceDecl<'a> {
        self.bump();
        let mut is_first = true;
        let path = self.many(|this| {
            this.link();
            (std::mem::take(&mut is_first) || this.eat(Kind::Dot)).then(|| this.ident())
        });
        let is_file_scoped = self.eat(Kind::Semicolon);
        let misplaced = match (outer, is_file_scoped) {
            (Container::FileScopedNamespace, true) => Some("CS8954"),
            (Container::FileScopedNamespace, false) | (Container::Namespace, true) => {
                Some("CS8955")
            }
            (_, true) if before.has_declarations() || !before.statements.is_empty() => {
                Some("CS8956")
            }
            _ => None,
        };
        if let Some(code) = misplaced {
            let message = "a file-scoped namespace must hold all the declarations of its file";
            self.error(code, path[0].span, message);
        }
        let contents = if is_file_scoped {
            self.contents(Container::FileScopedNamespace)
        } else {
            self.expect(Kind::OpenBrace);
            let contents = self.contents(Container::Namespace);
            self.expect(Kind::CloseBrace);
            self.eat(Kind::Semicolon);
            contents
        };
        NamespaceDecl { path, body: self.namespace_body(&contents) }
    }

    fn starts_type_declaration(&self) -> bool {
        let mut index = self.at;
        while self.token_at(index).kind == Kind::OpenBracket
            && let Some(next) = self.after_brackets(index)
        {
            index = next;
        }
        while self.modifier_at(index).is_some() {
            index += 1;
        }
        self.is_type_keyword(index)
    }

    fn is_type_keyword(&self, index: usize) -> bool {
        use Kind::*;
        let token = self.token_at(index);
        match (token.kind, self.token_at(index + 1).kind) {
            (Class | Struct | Interface | Enum, _) => true,
            (Delegate, OpenParen) => self
                .after_brackets(index + 1)
                .is_some_and(|next| self.token_at(next).kind != OpenBrace),
            (Delegate, next) => !matches!(next, Star | OpenBrace),
            (Identifier, Class | Struct | Identifier) => token.is_word("record"),
            _ => false,
        }
    }

    fn type_declaration(
        &mut self,
        attributes: &'a [Attribute<'a>],
        modifiers: Modifiers,
    ) -> TypeDecl<'a> {
        let is_record = self.eat_word("record");
        let category = match self.kind() {
            Kind::Struct => TypeCategory::Struct,
            Kind::Interface => TypeCategory::Interface,
            Kind::Enum => TypeCategory::Enum,
            Kind::Delegate => TypeCategory::Delegate,
            _ => TypeCategory::Class,
        };
        if self.kind().is_keyword() {
            self.bump();
        }
        let result = (category == TypeCategory::Delegate).then(|| self.type_use());
        let name = self.ident();
        let type_params = self.type_parameters();
        let params = (result.is_some() || self.is(Kind::OpenParen)).then(|| self.parameters());
        let mut base_args = None;
        let bases = match self.eat(Kind::Colon) {
            true => self.separated(|this| {
                let base = this.ty();
                base_args =
                    base_args.or_else(|| this.is(Kind::OpenParen).then(|| this.arguments()));
                base
            }),
            false => &[],
        };
        let generics = Generics { params: type_params, clauses: self.where_clauses() };
        let (members, nested) = self.nested(LEVEL, |this| this.type_body(category));
        TypeDecl {
            attributes,
            modifiers,
            category,
            is_record,
            name,
            generics,
            params,
            result,
            bases,
            base_args,
            members,
            nested,
        }
    }

    fn type_body(&mut self, category: TypeCategory) -> (&'a [MemberDecl<'a>], &'a [TypeDecl<'a>]) {
        if category == TypeCategory::Delegate || self.is(Kind::Semicolon) {
            self.expect(Kind::Semicolon);
            return (&[], &[]);
        }
        let body = match category {
            TypeCategory::Enum => (self.listed(Kind::OpenBrace, Self::enum_member), &[][..]),
            _ => self.members(),
        };
        self.eat(Kind::Semicolon);
        body
    }

    fn enum_member(&mut self) -> MemberDecl<'a> {
        let attributes = self.attributes();
        let name = self.ident();
        let value = self.eat(Kind::Equal).then(|| self.boxed_expression());
        let kind = MemberKind::EnumMember(Declarator { name, value });
        MemberDecl { attributes, modifiers: Modifiers::empty(), explicit_interface: None, kind }
    }

    fn members(&mut self) -> (&'a [MemberDecl<'a>], &'a [TypeDecl<'a>]) {
        let (mut members, mut nested) = (Vec::new(), Vec::new());
        self.expect(Kind::OpenBrace);
        while !matches!(self.kind(), Kind::CloseBrace | Kind::End | Kind::Namespace) {
            self.resume();
            let attributes = self.attributes();
            let modifiers = self.modifiers();
            if self.is_type_keyword(self.at) {
                nested.push(self.type_declaration(attributes, modifiers));
            } else if let Some((explicit_interface, kind)) = self.member(modifiers) {
                members.push(MemberDecl { attributes, modifiers, explicit_interface, kind });
            } else {
                self.skip_member();
            }
        }
        self.expect(Kind::CloseBrace);
        (self.slice(&members), self.slice(&nested))
    }

    /// Skips past the next `;` or pair of braces.
    pub(super) fn skip_member(&mut self) {
        let mut depth = 0usize;
        loop {
            let kind = self.kind();
            match kind {
                Kind::End => return,
                Kind::CloseBrace if depth == 0 => return,
                Kind::OpenBrace => depth += 1,
                Kind::CloseBrace => depth -= 1,
                _ => {}
            }
            self.bump();
            if depth == 0 && matches!(kind, Kind::Semicolon | Kind::CloseBrace) {
                return;
            }
        }
    }
}
