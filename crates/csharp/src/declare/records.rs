//! The members that a record has unless it declares them itself.

use super::members::SourceType;
use crate::bind::FieldInitializer;
use crate::bound::Generated;
use crate::compilation::Part;
use crate::generated::backing_field_name;
use crate::symbols::{
    Access, CLONE, CONSTRUCTOR, Header, Known, MemberDef, MethodDef, MethodKind, Modifiers, Param,
    PropertyDef, RefKind, Signature, Type,
};
use crate::syntax::tree::{self, ExprKind, ParamDecl, SimpleName};

/// A primary constructor, with where and how it is written.
pub(super) type Primary<'p, 'a> = (&'a MethodDef<'a>, &'p Part<'a>, &'a [ParamDecl<'a>]);

pub(super) fn is_copy_constructor(def: &MethodDef<'_>) -> bool {
    def.name == CONSTRUCTOR
        && !def.owner.is_value_type()
        && matches!(def.params(), [only] if only.ty == def.owner.ty())
}

/// A member that stands for a parameter must give a value of the parameter's type.
fn check_positional<'a>(
    member: MemberDef<'a>,
    holder: Type<'a>,
    param: &Param<'a>,
    decl: &ParamDecl<'a>,
) {
    let readable = match member {
        MemberDef::Field(field) => Some(field.ty()),
        MemberDef::Property(property) => property.getter.map(|_| property.ty()),
        MemberDef::Method(_) | MemberDef::Event(_) => None,
    };
    if member.header().is_static() || readable.map(|ty| holder.apply(ty)) != Some(param.ty) {
        let message = format!(
            "the member `{}` must be a readable `{}`, like this parameter",
            param.name, param.ty
        );
        holder.symbols().error("CS8866", decl.name.span, message);
    }
}

/// What keeps a method that is written from serving as one that a record would have been given.
fn replacement_fault<'a>(
    written: &MethodDef<'a>,
    wanted: &Header<'a>,
    result: Type<'a>,
) -> Option<(&'static str, String)> {
    let signature = written.signature();
    Some(if wanted.is_static() {
        ("CS0111", "is made by the compiler, and cannot be declared".to_owned())
    } else if wanted.is_override() && !written.is_override() {
        ("CS8869", "must be an `override`".to_owned())
    } else if written.is_static() {
        ("CS8877", "cannot be static".to_owned())
    } else if signature.result != result || signature.result_ref_kind.is_ref() {
        ("CS8874", format!("must return `{result}`"))
    } else if written.access == Access::Private && wanted.access != Access::Private {
        let code = if wanted.name == CONSTRUCTOR { "CS8878" } else { "CS8875" };
        (code, "cannot be private".to_owned())
    } else {
        return None;
    })
}

impl<'a> SourceType<'a> {
    pub(super) fn record_members(&mut self, primary: Option<Primary<'_, 'a>>) {
        let (def, symbols) = (self.def(), self.symbols());
        let own = def.ty();
        let base = def.ty().base().filter(|base| base.methods(CLONE).next().is_some());
        if let Some(span) = def.origin.span()
            && base.is_none()
            && !def.is_value_type()
            && own.base().is_some_and(|base| !base.is(Known::Object) && !base.is_error())
        {
            symbols.error("CS8864", span, "a record can derive only from another record");
        }
        let bool = symbols.ty(Known::Boolean);
        let object = symbols.ty(Known::Object);
        let overridable = if def.is_sealed() { Modifiers::empty() } else { Modifiers::VIRTUAL };
        let (inner_access, inner) = match base {
            Some(_) => (Access::Protected, Modifiers::OVERRIDE),
            None if def.is_sealed() => (Access::Private, Modifiers::empty()),
            None => (Access::Protected, Modifiers::VIRTUAL),
        };
        let positional = primary.map(|primary| self.positional_members(primary, base));
        if !def.is_value_type() && !self.has_member("EqualityContract") {
            let header = self.members.header("EqualityContract", inner_access, inner);
            let property = self.members.computed_property(
                header,
                symbols.ty(Known::Type),
                Generated::RecordEqualityContract,
            );
            self.members.add_property(property);
        }
        let is_sealed = |ty: Type<'a>| {
            ty.method("ToString", &[]).is_some_and(|method| method.def.has(Modifiers::SEALED))
        };
        if !base.is_some_and(|base| base.and_bases().any(is_sealed)) {
            self.supply(
                ("ToString", Access::Public, Modifiers::OVERRIDE),
                symbols.ty(Known::String),
                &[],
                Generated::RecordToString,
            );
        }
        let builder = [Param::new("builder", symbols.ty(Known::StringBuilder))];
        self.supply(
            ("PrintMembers", inner_access, inner),
            bool,
            &builder,
            Generated::RecordPrintMembers,
        );
        let pair = [Param::new("left", own), Param::new("right", own)];
        self.supply(
            ("op_Inequality", Access::Public, Modifiers::STATIC),
            bool,
            &pair,
            Generated::RecordInequality,
        );
        self.supply(
            ("op_Equality", Access::Public, Modifiers::STATIC),
            bool,
            &pair,
            Generated::RecordEquality,
        );
        self.supply(
            ("GetHashCode", Access::Public, Modifiers::OVERRIDE),
            symbols.ty(Known::Int32),
            &[],
            Generated::RecordGetHashCode,
        );
        self.supply(
            ("Equals", Access::Public, Modifiers::OVERRIDE),
            bool,
            &[Param::new("obj", object)],
            Generated::RecordEqualsObject,
        );
        if let Some(base) = base {
            let modifiers = Modifiers::OVERRIDE | Modifiers::SEALED;
            self.supply(
                ("Equals", Access::Public, modifiers),
                bool,
                &[Param::new("other", base)],
                Generated::RecordEqualsBase,
            );
        }
        self.supply(
            ("Equals", Access::Public, overridable),
            bool,
            &[Param::new("other", own)],
            Generated::RecordEquals,
        );
        if !def.is_value_type() {
            self.cloning_members(base, overridable);
        }
        if let Some(((constructor, ..), members)) =
            primary.zip(positional).filter(|(_, members)| !members.is_empty())
        {
            let outs: Vec<_> = constructor
                .params()
                .iter()
                .map(|param| Param { ref_kind: RefKind::Out, ..Param::new(param.name, param.ty) })
                .collect();
            self.supply(
                ("Deconstruct", Access::Public, Modifiers::empty()),
                symbols.ty(Known::Void),
                &outs,
                Generated::RecordDeconstruct(members),
            );
        }
    }

    fn cloning_members(&mut self, base: Option<Type<'a>>, overridable: Modifiers) {
        let (def, void) = (self.def(), self.symbols().ty(Known::Void));
        let inherited = base.and_then(|base| base.methods(CLONE).next());
        let mut modifiers = if inherited.is_some() { Modifiers::OVERRIDE } else { overridable };
        if def.is_abstract() {
            modifiers = (modifiers - Modifiers::VIRTUAL) | Modifiers::ABSTRACT;
        }
        self.supply(
            (CLONE, Access::Public, modifiers),
            inherited.map_or(def.ty(), |clone| clone.result()),
            &[],
            Generated::RecordClone,
        );
        let access = if def.is_sealed() { Access::Private } else { Access::Protected };
        self.supply(
            (CONSTRUCTOR, access, Modifiers::empty()),
            void,
            &[Param::new("original", def.ty())],
            Generated::RecordCopyConstructor,
        );
    }

    fn has_member(&self, name: &str) -> bool {
        self.members.all.iter().any(|member| member.header().name == name)
    }

    fn supply(
        &mut self,
        (name, access, mut modifiers): (&'a str, Access, Modifiers),
        result: Type<'a>,
        params: &[Param<'a>],
        body: Generated<'a>,
    ) {
        let written = self.declared(name).find(|own| {
            let key = |param: &Param<'a>| (param.ty, param.ref_kind.is_ref());
            own.type_params().is_empty() && own.params().iter().map(key).eq(params.iter().map(key))
        });
        if let Some(written) = written {
            let wanted = self.members.header(name, access, modifiers);
            if let Some((span, (code, fault))) =
                written.origin.span().zip(replacement_fault(written, &wanted, result))
            {
                let what = if name == CONSTRUCTOR {
                    "copy constructor".to_owned()
                } else {
                    format!("`{name}`")
                };
                self.symbols().error(code, span, format!("a record's {what} {fault}"));
            }
            return;
        }
        let kind = match name {
            CONSTRUCTOR => MethodKind::Constructor,
            _ if modifiers.contains(Modifiers::STATIC) => MethodKind::Operator,
            _ => MethodKind::Ordinary,
        };
        modifiers
            .set(Modifiers::READONLY, self.def().is_value_type() && kind == MethodKind::Ordinary);
        let params = self.symbols().collect(params.iter().cloned());
        self.members.method(
            self.members.header(name, access, modifiers),
            kind,
            result,
            params,
            body,
        );
    }

    /// The property or field for each parameter. New ones go before the members that are written.
    fn positional_members(
        &mut self,
        (constructor, part, decls): Primary<'_, 'a>,
        base: Option<Type<'a>>,
    ) -> &'a [(MemberDef<'a>, Type<'a>)] {
        let written = self.members.all.len();
        let written_initializers = self.initializers.len();
        let holds_a_value =
            |member: &MemberDef<'a>| matches!(member, MemberDef::Field(_) | MemberDef::Property(_));
        let mut positional = Vec::new();
        for (param, decl) in constructor.params().iter().zip(decls) {
            let own = self
                .members
                .all
                .iter()
                .copied()
                .find(|member| member.header().name == param.name && holds_a_value(member));
            let mut inherited = base
                .into_iter()
                .flat_map(Type::and_bases)
                .flat_map(|ty| ty.members(param.name).iter().map(move |&member| (member, ty)));
            let inherited = inherited.find(|(member, _)| {
                holds_a_value(member) && member.header().access != Access::Private
            });
            positional.push(match own.map(|member| (member, self.def().ty())).or(inherited) {
                Some((member, holder)) if !member.header().is_abstract() || own.is_some() => {
                    check_positional(member, holder, param, decl);
                    (member, holder)
                }
                abstract_one => {
                    let modifiers = if abstract_one.is_some() {
                        Modifiers::OVERRIDE
                    } else {
                        Modifiers::empty()
                    };
                    (self.positional_property(param, decl, part, modifiers), self.def().ty())
                }
            });
        }
        self.members.all.rotate_left(written);
        self.initializers.rotate_left(written_initializers);
        self.symbols().slice(&positional)
    }

    fn positional_property(
        &mut self,
        param: &Param<'a>,
        decl: &ParamDecl<'a>,
        part: &Part<'a>,
        modifiers: Modifiers,
    ) -> MemberDef<'a> {
        let (def, span) = (self.def(), decl.name.span);
        let is_init = !def.is_value_type() || def.modifiers.contains(Modifiers::READONLY);
        let field_modifiers = if is_init { Modifiers::READONLY } else { Modifiers::empty() };
        let field = self.members.hidden_field(
            &backing_field_name(param.name),
            field_modifiers,
            param.ty,
            span,
        );
        let value = self.symbols().alloc(tree::Expr {
            kind: ExprKind::Name(SimpleName { ident: decl.name, type_args: &[] }),
            span,
        });
        self.initializers.push(FieldInitializer {
            field,
            value,
            scope: part.inside,
            is_unsafe: false,
        });

        let header = self.members.header(param.name, Access::Public, modifiers);
        let property = self.members.computed_property(header, param.ty, Generated::Getter(field));
        let signature = Signature { is_init, ..self.members.taking_value(&[], param.ty) };
        let setter = self.members.add_method(
            self.members.accessor_header(header, "set"),
            MethodKind::Accessor,
            span,
            signature,
        );
        self.members.generate(setter, Generated::Setter(field));
        MemberDef::Property(self.members.add_property(PropertyDef {
            setter: Some(setter),
            backing_field: Some(field),
            ..property
        }))
    }
}
