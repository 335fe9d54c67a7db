//! Coded indices: a row of one of several tables (ECMA-335 II.24.2.6).

use super::*;

macro_rules! coded_indices {
    ($($(#[$doc:meta])* $name:ident: $bits:literal bits { $($tag:literal $table:ident($id:ident)),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum $name {
            $(#[doc = concat!("A row of [`Table::", stringify!($table), "`].")] $table($id),)*
        }

        impl $name {
            const TABLES: CodedIndexKind =
                CodedIndexKind { tag_bits: $bits, tags: &[$(($tag, Table::$table)),*] };

            /// The row that `token` names, if it is of one of these tables.
            pub fn from_token(token: Token) -> Option<Self> {
                match token.table()? {
                    $(Table::$table => Some(Self::$table($id(token.row()))),)*
                    _ => None,
                }
            }
        }

        impl Column for $name {
            const KIND: ColumnKind = ColumnKind::Coded(Self::TABLES);

            #[inline]
            fn from_cell(cell: u32) -> Option<Self> {
                let row = cell >> $bits;
                match cell & ((1 << $bits) - 1) {
                    $($tag => Some(Self::$table($id(row))),)*
                    _ => None,
                }
            }

            fn to_cell(self) -> u32 {
                let (tag, row) = match self {
                    $(Self::$table(id) => ($tag, id.0),)*
                };
                row << $bits | tag
            }
        }

        impl From<$name> for Token {
            fn from(index: $name) -> Token {
                match index {
                    $($name::$table(id) => id.into(),)*
                }
            }
        }

        $(impl From<$id> for $name {
            fn from(id: $id) -> Self {
                Self::$table(id)
            }
        })*
    )*};
}

coded_indices! {
    /// A type.
    TypeDefOrRef: 2 bits { 0 TypeDef(TypeDefId), 1 TypeRef(TypeRefId), 2 TypeSpec(TypeSpecId) }
    /// What can have a constant value.
    HasConstant: 2 bits { 0 Field(FieldId), 1 Param(ParamId), 2 Property(PropertyId) }
    /// What can have attributes.
    HasCustomAttribute: 5 bits {
        0 MethodDef(MethodDefId), 1 Field(FieldId), 2 TypeRef(TypeRefId), 3 TypeDef(TypeDefId),
        4 Param(ParamId), 5 InterfaceImpl(InterfaceImplId), 6 MemberRef(MemberRefId),
        7 Module(ModuleRowId), 8 DeclSecurity(DeclSecurityId), 9 Property(PropertyId),
        10 Event(EventId), 11 StandAloneSig(StandAloneSigId), 12 ModuleRef(ModuleRefId),
        13 TypeSpec(TypeSpecId), 14 Assembly(AssemblyId), 15 AssemblyRef(AssemblyRefId),
        16 File(FileRowId), 17 ExportedType(ExportedTypeId),
        18 ManifestResource(ManifestResourceId), 19 GenericParam(GenericParamId),
        20 GenericParamConstraint(GenericParamConstraintId), 21 MethodSpec(MethodSpecId),
    }
    /// What can be marshalled.
    HasFieldMarshal: 1 bits { 0 Field(FieldId), 1 Param(ParamId) }
    /// What can have declarative security.
    HasDeclSecurity: 2 bits { 0 TypeDef(TypeDefId), 1 MethodDef(MethodDefId), 2 Assembly(AssemblyId) }
    /// The owner in a member reference; a method, for a call with variable arguments.
    MemberRefParent: 3 bits {
        0 TypeDef(TypeDefId), 1 TypeRef(TypeRefId), 2 ModuleRef(ModuleRefId),
        3 MethodDef(MethodDefId), 4 TypeSpec(TypeSpecId),
    }
    /// What can have accessors.
    HasSemantics: 1 bits { 0 Event(EventId), 1 Property(PropertyId) }
    /// A method, leaving aside its generic arguments.
    MethodDefOrRef: 1 bits { 0 MethodDef(MethodDefId), 1 MemberRef(MemberRefId) }
    /// What can be imported from a native library.
    MemberForwarded: 1 bits { 0 Field(FieldId), 1 MethodDef(MethodDefId) }
    /// Where a resource or an exported type is.
    Implementation: 2 bits { 0 File(FileRowId), 1 AssemblyRef(AssemblyRefId), 2 ExportedType(ExportedTypeId) }
    /// The constructor of an attribute.
    CustomAttributeType: 3 bits { 2 MethodDef(MethodDefId), 3 MemberRef(MemberRefId) }
    /// Where to look for a referenced type.
    ResolutionScope: 2 bits {
        0 Module(ModuleRowId), 1 ModuleRef(ModuleRefId), 2 AssemblyRef(AssemblyRefId),
        3 TypeRef(TypeRefId),
    }
    /// What can have generic parameters.
    TypeOrMethodDef: 1 bits { 0 TypeDef(TypeDefId), 1 MethodDef(MethodDefId) }
    /// What can have custom debug information.
    HasCustomDebugInformation: 5 bits {
        0 MethodDef(MethodDefId), 1 Field(FieldId), 2 TypeRef(TypeRefId), 3 TypeDef(TypeDefId),
        4 Param(ParamId), 5 InterfaceImpl(InterfaceImplId), 6 MemberRef(MemberRefId),
        7 Module(ModuleRowId), 8 DeclSecurity(DeclSecurityId), 9 Property(PropertyId),
        10 Event(EventId), 11 StandAloneSig(StandAloneSigId), 12 ModuleRef(ModuleRefId),
        13 TypeSpec(TypeSpecId), 14 Assembly(AssemblyId), 15 AssemblyRef(AssemblyRefId),
        16 File(FileRowId), 17 ExportedType(ExportedTypeId),
        18 ManifestResource(ManifestResourceId), 19 GenericParam(GenericParamId),
        20 GenericParamConstraint(GenericParamConstraintId), 21 MethodSpec(MethodSpecId),
        22 Document(DocumentId), 23 LocalScope(LocalScopeId), 24 LocalVariable(LocalVariableId),
        25 LocalConstant(LocalConstantId), 26 ImportScope(ImportScopeId),
    }
}
