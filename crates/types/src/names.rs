//! Names for people: as IL writes them, and as .NET's reflection does.

use std::iter::successors;

use crate::lookup::dotted;
use crate::{
    Definition, Field, GenericParameter, Method, MethodOrigin, Primitive, Signature, Type,
    TypeKind, Universe,
};

/// How deeply types may be declared inside one another.
pub(crate) const MAX_NESTING: usize = 1024;

/// Names are cut short here, since `Pair<T, T>` doubles the length at every level.
const LONGEST_NAME: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// ``System.Collections.Generic.List`1/Enumerator<int32>``
    Il,
    /// ``System.Collections.Generic.List`1+Enumerator[System.Int32]``
    Reflection,
    /// `Enumerator`
    Simple,
    /// As [`Style::Reflection`], but `Int32` for a number.
    Signature,
}

impl Universe {
    /// A type as IL writes it, less its assembly: ``System.Nullable`1<int32>``.
    pub fn type_name(&self, ty: Type) -> String {
        self.written(Style::Il, |writer| writer.ty(ty))
    }

    /// What `Type.ToString` gives: ``System.Nullable`1[System.Int32]``.
    pub fn reflection_name(&self, ty: Type) -> String {
        self.written(Style::Reflection, |writer| writer.ty(ty))
    }

    /// What `Type.Name` gives: ``Nullable`1``.
    pub fn simple_name(&self, ty: Type) -> String {
        self.written(Style::Simple, |writer| writer.ty(ty))
    }

    /// A method's owner and name: `Circle::Area`.
    pub fn method_path(&self, method: Method) -> String {
        self.written(Style::Il, |writer| writer.method_path(method))
    }

    /// A method as IL writes it: `instance float64 Circle::Area(int32)`.
    pub fn describe_method(&self, method: Method) -> String {
        let signature = self.signature(method);
        self.written(Style::Il, |writer| {
            writer.signature(signature, |writer| writer.method_path(method))
        })
    }

    /// A field as IL writes it: `float64 Circle::radius`.
    pub fn describe_field(&self, field: Field) -> String {
        self.written(Style::Il, |writer| {
            writer.ty(self.field_type(field));
            writer.text(" ");
            writer.member_path(self.field(field).owner, self.field_name(field));
        })
    }

    /// A method as `MissingMethodException` names it: `Void Circle.Draw(Int32, System.String)`.
    pub fn reflection_signature(&self, method: Method) -> String {
        let signature = self.signature(method);
        let owner = self.method(method).owner;
        let owner = self.definition_of(owner).map_or(owner, |found| self.bare_type(found));
        self.written(Style::Signature, |writer| {
            writer.ty(signature.returns);
            writer.text(&format!(" {}.{}", self.reflection_name(owner), self.method_name(method)));
            writer.list(["(", ", ", ")"], &signature.parameters);
        })
    }

    /// A method as a stack trace shows it: `Shapes.Circle.Scale[T](Int32 factor, T tag)`.
    pub fn frame_name(&self, method: Method) -> String {
        let MethodOrigin::Defined(module, id) = self.method(method).origin else {
            return self.method_path(method);
        };
        let open = self.method_at(module, id).unwrap_or(method);
        let owner = self.method(open).owner;
        let mut writer =
            Writer { universe: self, style: Style::Simple, scope: Some(open), out: String::new() };
        if let Some(definition) = self.definition_of(owner).filter(|_| !self.is_global(owner)) {
            writer.definition(definition, ".");
            writer.text(".");
        }
        writer.text(self.method_name(open));
        let generic: Vec<&str> =
            self.method_parameters(open).map(|parameter| parameter.name).collect();
        if !generic.is_empty() {
            writer.text(&format!("[{}]", generic.join(",")));
        }
        writer.text("(");
        for (index, &ty) in self.signature(open).parameters.iter().enumerate() {
            writer.text(if index == 0 { "" } else { ", " });
            writer.ty(ty);
            if let Some(name) = self.parameter_name(open, index) {
                writer.text(&format!(" {name}"));
            }
        }
        writer.out + ")"
    }

    /// The name of a parameter, counting from 0 and leaving out `this`.
    pub fn parameter_name(&self, method: Method, index: usize) -> Option<&str> {
        let MethodOrigin::Defined(module, id) = self.method(method).origin else { return None };
        let image = self.image(module);
        let row = image.row(image.param(id, index + 1)?).ok()?;
        Some(self.string(module, row.name)).filter(|name| !name.is_empty())
    }

    /// A definition, then the one that it is nested in, and so on outwards.
    pub fn nesting(&self, definition: Definition) -> impl Iterator<Item = Definition> {
        successors(Some(definition), |&inner| self.enclosing(inner)).take(MAX_NESTING)
    }

    /// Whether this is `<Module>`, the owner of global members.
    pub fn is_global(&self, ty: Type) -> bool {
        matches!(*self.kind(ty), TypeKind::Named { definition, .. } if self.definition(definition).id.0 == 1)
    }

    fn written(&self, style: Style, write: impl FnOnce(&mut Writer)) -> String {
        let mut writer = Writer { universe: self, style, scope: None, out: String::new() };
        write(&mut writer);
        writer.out
    }
}

struct Writer<'u> {
    universe: &'u Universe,
    style: Style,
    /// The method whose generic parameters are written by name.
    scope: Option<Method>,
    out: String,
}

impl Writer<'_> {
    fn text(&mut self, text: &str) {
        self.out.push_str(text);
    }

    /// Reflection puts a backslash before the characters that its type names give a meaning.
    fn name(&mut self, name: &str) {
        for character in name.chars() {
            if self.style != Style::Il && r"+,[]&*\".contains(character) {
                self.out.push('\\');
            }
            self.out.push(character);
        }
    }

    fn ty(&mut self, ty: Type) {
        if self.out.len() > LONGEST_NAME {
            return self.text("…");
        }
        match self.universe.kind(ty) {
            &TypeKind::Primitive(primitive) => self.primitive(primitive),
            &TypeKind::Named { definition, .. } => self.named(ty, definition),
            TypeKind::Missing(missing) => {
                match self.style {
                    Style::Il => self.text(&missing.name),
                    Style::Simple => {
                        self.text(missing.name.rsplit(['.', '/']).next().unwrap_or(""))
                    }
                    _ => self.text(&missing.name.replace('/', "+")),
                }
                self.arguments(&missing.arguments);
            }
            &TypeKind::Vector(element) => self.suffixed(element, "[]"),
            &TypeKind::Array { element, rank: 0 | 1 } => {
                self.suffixed(element, if self.style == Style::Il { "[...]" } else { "[*]" });
            }
            &TypeKind::Array { element, rank } => {
                let commas = ",".repeat(rank as usize - 1);
                self.suffixed(element, &format!("[{commas}]"));
            }
            &TypeKind::Pointer(target) => self.suffixed(target, "*"),
            &TypeKind::ByRef(target) if self.style == Style::Signature => {
                self.suffixed(target, " ByRef")
            }
            &TypeKind::ByRef(target) => self.suffixed(target, "&"),
            TypeKind::FunctionPointer(signature) if self.style == Style::Il => {
                self.text("method ");
                self.signature(signature, |writer| writer.text("*"));
            }
            TypeKind::FunctionPointer(signature) => {
                self.ty(signature.returns);
                self.list(["(", ", ", ")"], &signature.parameters);
            }
            TypeKind::TypeParameter(index) => self.parameter(ty, &format!("!{index}")),
            TypeKind::MethodParameter(index) => self.parameter(ty, &format!("!!{index}")),
        }
    }

    fn primitive(&mut self, primitive: Primitive) {
        let is_object = matches!(primitive, Primitive::String | Primitive::Object);
        match self.style {
            Style::Il => {
                self.text(ilkit_keywords::PRIMITIVES.phrase(primitive).unwrap_or_default())
            }
            Style::Simple => self.text(primitive.type_name()),
            Style::Signature if !is_object => self.text(primitive.type_name()),
            _ => self.text(&dotted("System", primitive.type_name())),
        }
    }

    fn named(&mut self, ty: Type, definition: Definition) {
        let universe = self.universe;
        match self.style {
            Style::Il => self.definition(definition, "/"),
            Style::Simple => self.name(universe.definition_name(definition).1),
            _ => self.definition(definition, "+"),
        }
        if self.style == Style::Reflection && universe.lacks_arguments(ty) {
            let names: Vec<&str> = universe.type_parameters(ty).map(|found| found.name).collect();
            self.text(&format!("[{}]", names.join(",")));
        }
        self.arguments(universe.type_arguments(ty));
    }

    fn definition(&mut self, definition: Definition, separator: &str) {
        let names =
            self.universe.nesting(definition).map(|level| self.universe.definition_name(level));
        let mut names: Vec<String> =
            names.map(|(namespace, name)| dotted(namespace, name)).collect();
        self.name(&names.pop().unwrap_or_default());
        for name in names.iter().rev() {
            self.text(separator);
            self.name(name);
        }
    }

    fn parameter(&mut self, ty: Type, positional: &str) {
        let declared = self.scope.and_then(|scope| self.universe.generic_parameter(scope, ty));
        self.text(declared.map_or(positional, |GenericParameter { name, .. }| name));
    }

    fn suffixed(&mut self, ty: Type, suffix: &str) {
        self.ty(ty);
        self.text(suffix);
    }

    fn arguments(&mut self, arguments: &[Type]) {
        match self.style {
            _ if arguments.is_empty() => {}
            Style::Il => self.list(["<", ", ", ">"], arguments),
            Style::Reflection | Style::Signature => self.list(["[", ",", "]"], arguments),
            Style::Simple => {}
        }
    }

    fn list(&mut self, [open, separator, close]: [&str; 3], types: &[Type]) {
        self.text(open);
        for (index, &ty) in types.iter().enumerate() {
            self.text(if index == 0 { "" } else { separator });
            self.ty(ty);
        }
        self.text(close);
    }

    fn signature(&mut self, signature: &Signature, write_name: impl FnOnce(&mut Self)) {
        self.text(if signature.has_this { "instance " } else { "" });
        self.suffixed(signature.returns, " ");
        write_name(self);
        self.list(["(", ", ", ")"], &signature.parameters);
    }

    fn method_path(&mut self, method: Method) {
        let info = self.universe.method(method);
        self.member_path(info.owner, self.universe.method_name(method));
        self.arguments(&info.arguments);
    }

    fn member_path(&mut self, owner: Type, name: &str) {
        match owner.primitive() {
            Some(primitive) => self.text(&format!("System.{}::", primitive.type_name())),
            None if self.universe.is_global(owner) => {}
            None => self.suffixed(owner, "::"),
        }
        self.text(name);
    }
}
