//! The heads of types, and all of enums and delegates.

use ilkit_metadata::flags::{FieldFlags, GenericParamFlags, TypeFlags};
use ilkit_metadata::{TypeOrMethodDef, tables};
use ilkit_types::{FieldOrigin, GenericParameter, Method, Type, TypeKind};

use super::attributes::INTEROP;
use super::{Class, Writer};
use crate::names::identifier;
use crate::numbers::value_in;

impl Writer<'_> {
    fn visibility(&self, class: &Class) -> &'static str {
        match self.cx.type_flags(class.ty) & TypeFlags::VISIBILITY_MASK {
            TypeFlags::PUBLIC | TypeFlags::NESTED_PUBLIC => "public ",
            // The code that uses it has left the class that a compiler made around it.
            TypeFlags::NESTED_PRIVATE
                if self
                    .cx
                    .enclosing(class.definition)
                    .is_some_and(|it| self.cx.is_deferred_type(it)) =>
            {
                "internal "
            }
            TypeFlags::NESTED_PRIVATE => "private ",
            TypeFlags::NESTED_FAMILY => "protected ",
            TypeFlags::NESTED_FAMILY_AND_ASSEMBLY => "private protected ",
            TypeFlags::NESTED_FAMILY_OR_ASSEMBLY => "protected internal ",
            _ => "internal ",
        }
    }

    pub(super) fn head(&mut self, class: &Class) {
        let (cx, ty) = (self.cx, class.ty);
        let flags = cx.type_flags(ty);
        self.type_attributes(class);
        let is_static = || cx.methods(ty).iter().all(|&it| cx.method(it).is_static());
        let mut modifiers = self.visibility(class).to_owned();
        modifiers += match (flags.contains(TypeFlags::ABSTRACT), flags.contains(TypeFlags::SEALED))
        {
            _ if cx.is_value_type(ty) && cx.is_type_marked(ty, "IsReadOnlyAttribute") => {
                "readonly "
            }
            _ if cx.is_value_type(ty) || cx.is_interface(ty) => "",
            _ if cx.is_global(ty) => "static ",
            (true, true) if is_static() => "static ",
            (false, true) if cx.is_marked(class.id, "ExtensionAttribute") && is_static() => {
                "static "
            }
            (true, _) => "abstract ",
            (false, true) => "sealed ",
            (false, false) => "",
        };
        self.member_with(&modifiers, |writer| {
            writer.put(match (cx.is_value_type(ty), class.is_record) {
                _ if cx.is_interface(ty) => "interface ",
                (true, true) => "record struct ",
                (true, false) if cx.is_byref_like(ty) => "ref struct ",
                (true, false) => "struct ",
                (false, true) => "record ",
                (false, false) => "class ",
            });
            writer.name_and_parameters(class);
            let primary = class.construction.primary.as_ref();
            writer.put(primary.map_or("", |it| &it.parameters));
            let base = cx.base(ty).filter(|&base| {
                base != Type::OBJECT && !cx.is_value_type(ty) && !cx.is_interface(ty)
            });
            let is_implied = |it: &Type| {
                class.is_record
                    && cx.is_system(*it, "IEquatable`1")
                    && cx.type_arguments(*it) == [ty]
            };
            let interfaces = cx.listed_interfaces(ty).into_iter().filter(|it| !is_implied(it));
            for (index, parent) in base.into_iter().chain(interfaces).enumerate() {
                writer.put(if index == 0 { " : " } else { ", " }).qualifier(parent).out.pop();
                writer.put(
                    primary.filter(|_| Some(parent) == base).map_or("", |it| &it.base_arguments),
                );
            }
            writer.is_unsafe |= primary.is_some_and(|it| it.is_unsafe);
            writer.type_constraints(class);
        });
    }

    /// The number of generic parameters that a type has from those around it.
    fn inherited_parameters(&self, class: &Class) -> usize {
        self.cx
            .enclosing(class.definition)
            .map_or(0, |outer| self.cx.definition(outer).parameters.len())
    }

    fn name_and_parameters(&mut self, class: &Class) {
        let (cx, inherited) = (self.cx, self.inherited_parameters(class));
        self.simple_name(class.definition);
        let own: Vec<_> =
            cx.type_parameters(class.ty).zip(cx.type_arguments(class.ty)).skip(inherited).collect();
        self.put_if(!own.is_empty(), "<").commas(&own, |printer, (parameter, ty)| {
            printer.put_if(parameter.flags.contains(GenericParamFlags::COVARIANT), "out ");
            printer
                .put_if(parameter.flags.contains(GenericParamFlags::CONTRAVARIANT), "in ")
                .ty(**ty);
        });
        self.put_if(!own.is_empty(), ">");
    }

    fn type_constraints(&mut self, class: &Class) {
        let (cx, inherited) = (self.cx, self.inherited_parameters(class));
        for (parameter, &ty) in
            cx.type_parameters(class.ty).zip(cx.type_arguments(class.ty)).skip(inherited)
        {
            self.constraints(class.id.into(), ty, &parameter);
        }
    }

    /// The `where` clause of one generic parameter, if it needs one.
    pub(super) fn constraints(
        &mut self,
        owner: TypeOrMethodDef,
        ty: Type,
        parameter: &GenericParameter,
    ) {
        let cx = self.cx;
        let (TypeKind::TypeParameter(number) | TypeKind::MethodParameter(number)) = *cx.kind(ty)
        else {
            return;
        };
        let has = |flag| parameter.flags.contains(flag);
        let row = cx.image(cx.module).find::<tables::GenericParam>(owner).nth(number as usize);
        let mut words: Vec<String> = Vec::new();
        if has(GenericParamFlags::VALUE_TYPE) {
            words.push(
                if row.is_some_and(|id| cx.is_marked(id, "IsUnmanagedAttribute")) {
                    "unmanaged"
                } else {
                    "struct"
                }
                .into(),
            );
        } else if has(GenericParamFlags::REFERENCE_TYPE) {
            words.push("class".into());
        }
        let mut types = parameter.constraints.clone();
        types.retain(|it| *it != Type::OBJECT && !cx.is_system(*it, "ValueType"));
        types.sort_by_key(|&it| cx.is_interface(it) || cx.is_parameter(it));
        words.extend(types.into_iter().map(|it| self.aside(|printer| _ = printer.ty(it))));
        if has(GenericParamFlags::DEFAULT_CONSTRUCTOR) && !has(GenericParamFlags::VALUE_TYPE) {
            words.push("new()".into());
        }
        words.extend(has(GenericParamFlags::ALLOWS_BYREF_LIKE).then(|| "allows ref struct".into()));
        if !words.is_empty() {
            self.put(" where ").ty(ty).put(" : ").put(&words.join(", "));
        }
    }

    /// With those that are flags in the metadata.
    fn type_attributes(&mut self, class: &Class) {
        let (cx, flags) = (self.cx, self.cx.type_flags(class.ty));
        if flags.contains(TypeFlags::SERIALIZABLE) {
            self.line().put("[").attribute_name("System", "Serializable").put("]");
        }
        if flags.contains(TypeFlags::IMPORT) {
            self.line().put("[").attribute_name(INTEROP, "ComImport").put("]");
        }
        if !cx.is_enum(class.ty) && !cx.is_interface(class.ty) {
            self.layout(class, flags);
        }
        self.attributes(class.id, "");
    }

    fn layout(&mut self, class: &Class, flags: TypeFlags) {
        let cx = self.cx;
        let usual = if cx.is_value_type(class.ty) { "Sequential" } else { "Auto" };
        let kind = match flags & TypeFlags::LAYOUT_MASK {
            TypeFlags::SEQUENTIAL_LAYOUT => "Sequential",
            TypeFlags::EXPLICIT_LAYOUT => "Explicit",
            _ => "Auto",
        };
        let characters = match flags & TypeFlags::STRING_FORMAT_MASK {
            TypeFlags::UNICODE => Some("Unicode"),
            TypeFlags::AUTO_CHAR => Some("Auto"),
            _ => None,
        };
        let (pack, size) =
            cx.class_layout(class.ty).map_or((0, 0), |it| (it.packing_size, it.class_size));
        // C# gives an empty struct one byte by itself.
        let size = if size == 1 && cx.fields(class.ty).iter().all(|&it| cx.field(it).is_static()) {
            0
        } else {
            size
        };
        if kind == usual && characters.is_none() && (pack, size) == (0, 0) {
            return;
        }
        self.line()
            .put("[")
            .attribute_name(INTEROP, "StructLayout")
            .put("(")
            .library_type(INTEROP, "LayoutKind")
            .put(".")
            .put(kind);
        characters.into_iter().for_each(|name| {
            _ = self.put(", CharSet = ").library_type(INTEROP, "CharSet").put(".").put(name)
        });
        for (name, value) in
            [(", Pack = ", pack.into()), (", Size = ", size)].into_iter().filter(|it| it.1 != 0)
        {
            self.put(name).number(value);
        }
        self.put(")]");
    }

    pub(super) fn enumeration(&mut self, class: &Class) {
        let cx = self.cx;
        self.type_attributes(class);
        let visibility = self.visibility(class);
        self.line().put(visibility).put("enum ").simple_name(class.definition);
        let underlying = cx.enum_underlying(class.ty).unwrap_or(Type::INT32);
        if underlying != Type::INT32 {
            self.put(" : ").ty(underlying);
        }
        self.open();
        let number = cx.number(underlying).unwrap_or(ilkit_metadata::Primitive::Int32);
        let members = cx
            .fields(class.ty)
            .iter()
            .filter(|&&it| cx.field(it).flags.contains(FieldFlags::LITERAL));
        let values: Vec<_> = members
            .map(|&field| (field, value_in(number, cx.enum_bits(field).unwrap_or(0))))
            .collect();
        let is_counting = (0..).zip(&values).all(|(index, it)| it.1 == index);
        for (field, value) in values {
            if let FieldOrigin::Defined(_, id) = cx.field(field).origin {
                self.attributes(id, "");
            }
            self.line().put(&identifier(cx.field_name(field)));
            if !is_counting {
                self.put(" = ").digits(value);
            }
            self.put(",");
        }
        self.close();
    }

    pub(super) fn delegate(&mut self, class: &Class, invoke: Method) {
        self.type_attributes(class);
        let function = self.without_body(invoke);
        self.member_with(self.visibility(class), |writer| {
            writer.put("delegate ").result_type(invoke, function.result).put(" ");
            writer.name_and_parameters(class);
            writer.parameters(invoke, &function.parameters, ["(", ")"]);
            writer.type_constraints(class);
            writer.put(";");
        });
    }
}
