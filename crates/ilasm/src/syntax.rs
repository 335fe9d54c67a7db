//! What the text declares, with every reference still a [`SymbolId`].

use std::borrow::Cow;
use std::ops::Range;

use ilkit_diagnostic::{Diagnostic, Span};
use ilkit_metadata::flags::*;
use ilkit_metadata::{DataSection, ExceptionClause};
use thin_vec::ThinVec;

use crate::Header;
use crate::blob::Blob;
use crate::signatures::SignatureId;
use crate::source_map::ClauseSpans;
use crate::symbols::{NameId, SymbolId, Symbols, TypeName};

pub(crate) type Name<'a> = Cow<'a, str>;

/// A name that something else declares, and where it is used.
pub(crate) type Mention<'a> = (Name<'a>, Span);

/// One piece of the text, parsed.
#[derive(Debug, Default)]
pub(crate) struct Unit<'a> {
    pub(crate) symbols: Symbols<'a>,
    /// Each before those nested in it. A class may be declared several times, to add members.
    pub(crate) classes: Vec<Class<'a>>,
    pub(crate) globals: Members<'a>,
    pub(crate) code: AllCode,
    pub(crate) manifest: Vec<Declaration<'a>>,
    pub(crate) data: Vec<Data<'a>>,
    /// What `.typelist` names.
    pub(crate) type_order: Vec<SymbolId>,
    /// If instructions outside any method have made the last global one: the offset of each `ret`.
    pub(crate) snippet_exits: Option<Vec<u32>>,
    /// Whether `.typedef` has changed what later pieces mean.
    pub(crate) has_aliases: bool,
    /// Whether a declaration was lost to an error, so that linking would only find false ones.
    pub(crate) is_broken: bool,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

#[derive(Debug)]
pub(crate) struct Class<'a> {
    pub(crate) symbol: SymbolId,
    pub(crate) span: Span,
    pub(crate) flags: TypeFlags,
    pub(crate) is_value_type: bool,
    pub(crate) generics: Vec<GenericParameter<'a>>,
    pub(crate) extends: Option<SymbolId>,
    pub(crate) implements: Vec<SymbolId>,
    pub(crate) packing: Option<u16>,
    pub(crate) size: Option<u32>,
    pub(crate) annotations: Annotations,
    pub(crate) members: Members<'a>,
}

#[derive(Debug, Default)]
pub(crate) struct Members<'a> {
    pub(crate) fields: Vec<Field<'a>>,
    pub(crate) methods: Vec<Method<'a>>,
    pub(crate) properties: Vec<Property>,
    pub(crate) events: Vec<Event>,
    /// Each is a declaration and the method that implements it.
    pub(crate) overrides: Vec<(SymbolId, SymbolId)>,
}

#[derive(Debug)]
pub(crate) struct GenericParameter<'a> {
    pub(crate) flags: GenericParamFlags,
    pub(crate) name: Name<'a>,
    pub(crate) constraints: Vec<SymbolId>,
}

#[derive(Debug)]
pub(crate) struct Field<'a> {
    pub(crate) name: NameId,
    pub(crate) span: Span,
    pub(crate) flags: FieldFlags,
    pub(crate) signature: SignatureId,
    pub(crate) offset: Option<u32>,
    pub(crate) marshal: Option<Vec<u8>>,
    pub(crate) data: Option<Mention<'a>>,
    pub(crate) constant: Option<Constant>,
    pub(crate) attributes: Vec<Attribute>,
}

/// There are many, and the linker reads them all several times, so lists that are mostly empty
/// are thin.
#[derive(Debug)]
pub(crate) struct Method<'a> {
    pub(crate) name: NameId,
    pub(crate) span: Span,
    pub(crate) flags: MethodFlags,
    pub(crate) impl_flags: MethodImplFlags,
    pub(crate) signature: SignatureId,
    pub(crate) generics: ThinVec<GenericParameter<'a>>,
    /// Those that need a row, in order.
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) import: Option<Box<Import<'a>>>,
    /// The declarations that this implements.
    pub(crate) overrides: ThinVec<SymbolId>,
    pub(crate) annotations: Annotations,
    pub(crate) entry_point: Option<Span>,
    pub(crate) native_entry: Option<Box<NativeEntry<'a>>>,
    pub(crate) body: Option<Body<'a>>,
}

#[derive(Debug, Default)]
pub(crate) struct Parameter {
    /// 0 is the result.
    pub(crate) sequence: u16,
    pub(crate) flags: ParamFlags,
    pub(crate) name: Option<NameId>,
    pub(crate) marshal: Option<Box<[u8]>>,
    pub(crate) constant: Option<Box<Constant>>,
}

/// `pinvokeimpl(...)`
#[derive(Debug)]
pub(crate) struct Import<'a> {
    pub(crate) library: Name<'a>,
    pub(crate) function: Option<Name<'a>>,
    pub(crate) flags: PInvokeFlags,
}

/// How native code reaches a method.
#[derive(Debug, Default)]
pub(crate) struct NativeEntry<'a> {
    /// `.vtentry`: the number of a `.vtfixup` and of a slot in it, both from 1.
    pub(crate) slot: Option<(u16, u16)>,
    /// `.export`: an ordinal, and a name if not the method's own.
    pub(crate) export: Option<(u16, Option<Name<'a>>)>,
}

#[derive(Debug)]
pub(crate) struct Body<'a> {
    pub(crate) max_stack: u16,
    pub(crate) init_locals: bool,
    pub(crate) locals: Option<SymbolId>,
    pub(crate) locals_span: Option<Span>,
    /// These are runs of the unit's [`AllCode`].
    pub(crate) code: Run,
    pub(crate) references: Run,
    pub(crate) places: Run,
    /// The token of a caught type is a symbol's id too.
    pub(crate) clauses: ThinVec<ExceptionClause>,
    pub(crate) clause_spans: ThinVec<ClauseSpans>,
    pub(crate) debug: Option<Box<BodyDebug<'a>>>,
}

/// A range of a list, in half the room.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Run {
    start: u32,
    end: u32,
}

impl Run {
    pub(crate) fn to_end_of<T>(list: &[T], start: usize) -> Self {
        Self { start: start as u32, end: list.len() as u32 }
    }

    pub(crate) fn of<T>(self, list: &[T]) -> &[T] {
        &list[self.start as usize..self.end as usize]
    }
}

/// The code of all the bodies of a unit, one after another.
#[derive(Debug, Default)]
pub(crate) struct AllCode {
    pub(crate) bytes: Vec<u8>,
    /// Where in a body's code the token of a symbol is to go.
    pub(crate) references: Vec<(u32, SymbolId)>,
    /// Each instruction's offset in its body, and its text.
    pub(crate) places: Vec<(u32, Span)>,
}

impl AllCode {
    /// With room for what a disassembly of this size is likely to hold, since growing copies it all.
    pub(crate) fn for_text(size: usize) -> Self {
        Self {
            bytes: Vec::with_capacity(size / 16),
            references: Vec::with_capacity(size / 128),
            places: Vec::with_capacity(size / 32),
        }
    }
}

/// What only a PDB has a use for.
#[derive(Debug, Default)]
pub(crate) struct BodyDebug<'a> {
    /// What `.line` says of the code from each offset on.
    pub(crate) lines: Vec<(u32, SourceLine<'a>)>,
    /// Each before those within it.
    pub(crate) scopes: Vec<LocalScope<'a>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SourceLine<'a> {
    pub(crate) document: Option<Name<'a>>,
    pub(crate) language: Option<[u8; 16]>,
    /// The first and the last.
    pub(crate) lines: (u32, u32),
    /// The first, and the one after the last if it is known.
    pub(crate) columns: (u16, Option<u16>),
}

#[derive(Debug)]
pub(crate) struct LocalScope<'a> {
    pub(crate) code: Range<u32>,
    pub(crate) names: Vec<(u16, Name<'a>)>,
}

#[derive(Debug)]
pub(crate) struct Property {
    pub(crate) name: NameId,
    pub(crate) flags: PropertyFlags,
    pub(crate) signature: SignatureId,
    pub(crate) constant: Option<Constant>,
    pub(crate) accessors: Accessors,
}

#[derive(Debug)]
pub(crate) struct Event {
    pub(crate) name: NameId,
    pub(crate) flags: EventFlags,
    pub(crate) ty: Option<SymbolId>,
    pub(crate) accessors: Accessors,
}

/// What stands in the braces of a property or event.
#[derive(Debug, Default)]
pub(crate) struct Accessors {
    pub(crate) methods: Vec<(SemanticsFlags, SymbolId)>,
    pub(crate) attributes: Vec<Attribute>,
}

#[derive(Debug)]
pub(crate) struct Constant {
    pub(crate) element_type: u8,
    pub(crate) bytes: Vec<u8>,
}

/// What can be said of a class, a method or an assembly.
#[derive(Debug, Default)]
pub(crate) struct Annotations {
    pub(crate) attributes: ThinVec<Attribute>,
    pub(crate) permissions: ThinVec<PermissionSet>,
    /// Whether these call for the flag that no word sets.
    pub(crate) implies_security: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Attribute {
    pub(crate) target: Target,
    pub(crate) constructor: SymbolId,
    pub(crate) value: Blob,
    pub(crate) span: Span,
}

/// Which part of a declaration an attribute is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Whole,
    /// By sequence number.
    Parameter(u16),
    GenericParameter(u16),
    Constraint(u16, SymbolId),
    Interface(SymbolId),
    /// No part of it, but whatever `.custom (owner)` names.
    Other(SymbolId),
}

#[derive(Debug)]
pub(crate) struct PermissionSet {
    pub(crate) action: u16,
    pub(crate) form: PermissionForm,
}

#[derive(Debug)]
pub(crate) enum PermissionForm {
    Bytes(Vec<u8>),
    Attributes(Vec<Permission>),
}

#[derive(Debug)]
pub(crate) struct Permission {
    pub(crate) type_name: Blob,
    pub(crate) property_count: u32,
    pub(crate) properties: Blob,
}

/// One `.data` directive.
#[derive(Debug)]
pub(crate) struct Data<'a> {
    pub(crate) span: Span,
    pub(crate) section: DataSection,
    pub(crate) label: Option<Mention<'a>>,
    pub(crate) items: Vec<DataItem<'a>>,
}

#[derive(Debug)]
pub(crate) enum DataItem<'a> {
    /// Bytes, and how many times they stand.
    Bytes(Vec<u8>, u32),
    /// `&(label)`
    Address(Mention<'a>),
}

/// What is said of the module or the assembly as a whole.
#[derive(Debug)]
pub(crate) enum Declaration<'a> {
    Module(Name<'a>),
    ModuleAttribute(Attribute),
    ModuleRef(Name<'a>),
    Assembly(Box<Assembly<'a>>),
    AssemblyRef(Box<Assembly<'a>>),
    /// One that stands outside the braces of `.assembly`.
    AssemblyPermission(PermissionSet, Span),
    File(File<'a>),
    ExportedType(ExportedType<'a>),
    Resource(Resource<'a>),
    Win32Resources(Mention<'a>),
    VtableFixup(VtableFixup<'a>),
    Header(Box<Header>),
}

/// An assembly, or a reference to one.
#[derive(Debug)]
pub(crate) struct Assembly<'a> {
    pub(crate) name: Name<'a>,
    pub(crate) span: Span,
    pub(crate) alias: Option<Name<'a>>,
    pub(crate) flags: AssemblyFlags,
    pub(crate) version: [u16; 4],
    pub(crate) culture: Name<'a>,
    /// A token, if the flags of a reference do not say that it is the whole key.
    pub(crate) public_key: Vec<u8>,
    pub(crate) hash: Vec<u8>,
    pub(crate) hash_algorithm: u32,
    pub(crate) annotations: Annotations,
}

#[derive(Debug)]
pub(crate) struct File<'a> {
    pub(crate) name: Mention<'a>,
    pub(crate) flags: FileFlags,
    pub(crate) hash: Option<Vec<u8>>,
    pub(crate) has_entry_point: bool,
    pub(crate) attributes: Vec<Attribute>,
}

#[derive(Debug)]
pub(crate) struct ExportedType<'a> {
    pub(crate) name: TypeName<'a>,
    pub(crate) span: Span,
    pub(crate) flags: TypeFlags,
    pub(crate) home: Option<Home<'a>>,
    pub(crate) type_def_hint: u32,
    pub(crate) attributes: Vec<Attribute>,
}

#[derive(Debug)]
pub(crate) struct Resource<'a> {
    pub(crate) name: Name<'a>,
    /// The file to embed, if it has no other home.
    pub(crate) path: Mention<'a>,
    pub(crate) flags: ResourceFlags,
    pub(crate) home: Option<Home<'a>>,
    pub(crate) offset: u32,
    pub(crate) attributes: Vec<Attribute>,
}

/// Where an exported type or a resource is.
#[derive(Debug)]
pub(crate) enum Home<'a> {
    File(Mention<'a>),
    /// An assembly, or a raw token.
    Symbol(SymbolId),
    /// An exported type, by its name and those that enclose it, outermost first.
    ExportedType(Vec<Name<'a>>, Span),
}

/// `.vtfixup`
#[derive(Debug)]
pub(crate) struct VtableFixup<'a> {
    pub(crate) count: u16,
    pub(crate) flags: VtableFlags,
    pub(crate) label: Mention<'a>,
}

/// The line number by which compilers mark code that a debugger should step over.
pub(crate) const HIDDEN_LINE: u32 = 0xFE_EFEE;
