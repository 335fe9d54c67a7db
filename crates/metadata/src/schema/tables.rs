//! The rows of every table: those of ECMA-335 II.22, then those of a portable PDB.
//!
//! `by` names the column that a table's rows are looked up by. A column whose name ends in `_list`
//! starts a run of rows that ends where the next row's run starts.

use super::row::tables;
use super::*;
use crate::flags::*;

tables! {
    /// This module (II.22.30).
    #[derive(Default)]
    Module ModuleRowId = 0x00 {
        generation: u16, name: StringId, mvid: GuidId, enc_id: GuidId, enc_base_id: GuidId,
    }
    /// A type defined elsewhere (II.22.38).
    TypeRef TypeRefId = 0x01 { scope: Option<ResolutionScope>, name: StringId, namespace: StringId }
    /// A type defined here (II.22.37).
    #[derive(Default)]
    TypeDef TypeDefId = 0x02 {
        flags: TypeFlags, name: StringId, namespace: StringId, extends: Option<TypeDefOrRef>,
        field_list: FieldId, method_list: MethodDefId,
    }
    /// An indirection that only edit-and-continue images use.
    FieldPtr FieldPtrId = 0x03 { field: FieldId }
    /// A field (II.22.15).
    Field FieldId = 0x04 { flags: FieldFlags, name: StringId, signature: BlobId }
    /// An indirection that only edit-and-continue images use.
    MethodPtr MethodPtrId = 0x05 { method: MethodDefId }
    /// A method (II.22.26).
    #[derive(Default)]
    MethodDef MethodDefId = 0x06 {
        rva: u32, impl_flags: MethodImplFlags, flags: MethodFlags, name: StringId,
        signature: BlobId, param_list: ParamId,
    }
    /// An indirection that only edit-and-continue images use.
    ParamPtr ParamPtrId = 0x07 { param: ParamId }
    /// The name and flags of a parameter, or for sequence 0 of the result (II.22.33).
    Param ParamId = 0x08 { flags: ParamFlags, sequence: u16, name: StringId }
    /// An interface that a type declares (II.22.23).
    InterfaceImpl InterfaceImplId = 0x09 by class: TypeDefId {
        class: TypeDefId, interface: TypeDefOrRef,
    }
    /// A field or method named by owner, name and signature (II.22.25).
    MemberRef MemberRefId = 0x0A { parent: MemberRefParent, name: StringId, signature: BlobId }
    /// The value of a literal field or an optional parameter (II.22.9).
    Constant ConstantId = 0x0B by parent: HasConstant {
        element_type: u16, parent: HasConstant, value: BlobId,
    }
    /// An attribute (II.22.10).
    CustomAttribute CustomAttributeId = 0x0C by parent: HasCustomAttribute {
        parent: HasCustomAttribute, constructor: CustomAttributeType, value: BlobId,
    }
    /// How a field or parameter is marshalled (II.22.17).
    FieldMarshal FieldMarshalId = 0x0D by parent: HasFieldMarshal {
        parent: HasFieldMarshal, native_type: BlobId,
    }
    /// Declarative security (II.22.11).
    DeclSecurity DeclSecurityId = 0x0E by parent: HasDeclSecurity {
        action: u16, parent: HasDeclSecurity, permission_set: BlobId,
    }
    /// The packing and size of a type (II.22.8).
    ClassLayout ClassLayoutId = 0x0F by parent: TypeDefId {
        packing_size: u16, class_size: u32, parent: TypeDefId,
    }
    /// The explicit offset of a field (II.22.16).
    FieldLayout FieldLayoutId = 0x10 by field: FieldId { offset: u32, field: FieldId }
    /// The signature of a method's locals or of a `calli` (II.22.36).
    StandAloneSig StandAloneSigId = 0x11 { signature: BlobId }
    /// The events of a type (II.22.12).
    EventMap EventMapId = 0x12 by parent: TypeDefId { parent: TypeDefId, event_list: EventId }
    /// An indirection that only edit-and-continue images use.
    EventPtr EventPtrId = 0x13 { event: EventId }
    /// An event (II.22.13).
    Event EventId = 0x14 { flags: EventFlags, name: StringId, event_type: Option<TypeDefOrRef> }
    /// The properties of a type (II.22.35).
    PropertyMap PropertyMapId = 0x15 by parent: TypeDefId {
        parent: TypeDefId, property_list: PropertyId,
    }
    /// An indirection that only edit-and-continue images use.
    PropertyPtr PropertyPtrId = 0x16 { property: PropertyId }
    /// A property (II.22.34).
    Property PropertyId = 0x17 { flags: PropertyFlags, name: StringId, signature: BlobId }
    /// An accessor of a property or event (II.22.28).
    MethodSemantics MethodSemanticsId = 0x18 by association: HasSemantics {
        semantics: SemanticsFlags, method: MethodDefId, association: HasSemantics,
    }
    /// An explicit override (II.22.27).
    MethodImpl MethodImplId = 0x19 by class: TypeDefId {
        class: TypeDefId, body: MethodDefOrRef, declaration: MethodDefOrRef,
    }
    /// Another module, or a native library (II.22.31).
    ModuleRef ModuleRefId = 0x1A { name: StringId }
    /// A constructed type (II.22.39).
    TypeSpec TypeSpecId = 0x1B { signature: BlobId }
    /// The native function behind a P/Invoke method (II.22.22).
    ImplMap ImplMapId = 0x1C by member: MemberForwarded {
        flags: PInvokeFlags, member: MemberForwarded, import_name: StringId,
        import_scope: ModuleRefId,
    }
    /// Where a field's initial bytes are (II.22.18).
    FieldRva FieldRvaId = 0x1D by field: FieldId { rva: u32, field: FieldId }
    /// A change, in an edit-and-continue image.
    EncLog EncLogId = 0x1E { token: u32, function_code: u32 }
    /// A changed row, in an edit-and-continue image.
    EncMap EncMapId = 0x1F { token: u32 }
    /// This assembly (II.22.2).
    #[derive(Default)]
    Assembly AssemblyId = 0x20 {
        hash_algorithm: u32, major: u16, minor: u16, build: u16, revision: u16,
        flags: AssemblyFlags, public_key: BlobId, name: StringId, culture: StringId,
    }
    /// Never written, and ignored (II.22.4).
    AssemblyProcessor AssemblyProcessorId = 0x21 { processor: u32 }
    /// Never written, and ignored (II.22.3).
    AssemblyOs AssemblyOsId = 0x22 { platform: u32, major: u32, minor: u32 }
    /// Another assembly (II.22.5).
    #[derive(Default)]
    AssemblyRef AssemblyRefId = 0x23 {
        major: u16, minor: u16, build: u16, revision: u16, flags: AssemblyFlags,
        public_key_or_token: BlobId, name: StringId, culture: StringId, hash: BlobId,
    }
    /// Never written, and ignored (II.22.7).
    AssemblyRefProcessor AssemblyRefProcessorId = 0x24 { processor: u32, assembly: AssemblyRefId }
    /// Never written, and ignored (II.22.6).
    AssemblyRefOs AssemblyRefOsId = 0x25 {
        platform: u32, major: u32, minor: u32, assembly: AssemblyRefId,
    }
    /// Another file of this assembly (II.22.19).
    File FileRowId = 0x26 { flags: FileFlags, name: StringId, hash: BlobId }
    /// A type of another module of this assembly, or one forwarded to another (II.22.14).
    ExportedType ExportedTypeId = 0x27 {
        flags: TypeFlags, type_def_hint: u32, name: StringId, namespace: StringId,
        implementation: Option<Implementation>,
    }
    /// A resource; embedded if it has no implementation (II.22.24).
    ManifestResource ManifestResourceId = 0x28 {
        offset: u32, flags: ResourceFlags, name: StringId, implementation: Option<Implementation>,
    }
    /// The type that encloses a nested one (II.22.32).
    NestedClass NestedClassId = 0x29 by nested: TypeDefId { nested: TypeDefId, enclosing: TypeDefId }
    /// A generic parameter (II.22.20).
    GenericParam GenericParamId = 0x2A by owner: TypeOrMethodDef {
        number: u16, flags: GenericParamFlags, owner: TypeOrMethodDef, name: StringId,
    }
    /// An instance of a generic method (II.22.29).
    MethodSpec MethodSpecId = 0x2B { method: MethodDefOrRef, instantiation: BlobId }
    /// A type that a generic argument must derive from or implement (II.22.21).
    GenericParamConstraint GenericParamConstraintId = 0x2C by owner: GenericParamId {
        owner: GenericParamId, constraint: TypeDefOrRef,
    }

    /// A source file.
    Document DocumentId = 0x30 { name: BlobId, hash_algorithm: GuidId, hash: BlobId, language: GuidId }
    /// The source lines of the method with the same row number.
    #[derive(Default)]
    MethodDebugInformation MethodDebugInformationId = 0x31 {
        document: Option<DocumentId>, sequence_points: BlobId,
    }
    /// A stretch of a method in which some locals have names.
    LocalScope LocalScopeId = 0x32 by method: MethodDefId {
        method: MethodDefId, import_scope: Option<ImportScopeId>, variable_list: LocalVariableId,
        constant_list: LocalConstantId, start_offset: u32, length: u32,
    }
    /// The name of a local.
    LocalVariable LocalVariableId = 0x33 { attributes: u16, index: u16, name: StringId }
    /// A constant declared in a method.
    LocalConstant LocalConstantId = 0x34 { name: StringId, signature: BlobId }
    /// The namespaces that source code imports.
    ImportScope ImportScopeId = 0x35 { parent: Option<ImportScopeId>, imports: BlobId }
    /// The method that starts a state machine.
    StateMachineMethod StateMachineMethodId = 0x36 by move_next: MethodDefId {
        move_next: MethodDefId, kickoff: MethodDefId,
    }
    /// Debug information particular to a language or tool.
    CustomDebugInformation CustomDebugInformationId = 0x37 by parent: HasCustomDebugInformation {
        parent: HasCustomDebugInformation, kind: GuidId, value: BlobId,
    }
}

impl Table {
    /// One more than the highest table number that the format allows.
    pub(crate) const LIMIT: usize = 64;

    /// Whether the format wants the rows in the order of their keys.
    ///
    /// The two maps have keys too, but keep the order of the lists that they start.
    pub(crate) fn must_be_sorted(self) -> bool {
        self.key_column().is_some() && !matches!(self, Table::EventMap | Table::PropertyMap)
    }
}
