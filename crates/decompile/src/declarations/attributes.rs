//! Attributes.

use ilkit_metadata::tables::{CustomAttribute, FieldMarshal};
use ilkit_metadata::{HasCustomAttribute, HasFieldMarshal, Reader};
use ilkit_types::{Member, Method, Type};

use super::Writer;
use super::attribute_values::{Arguments, decode};
use crate::context::{COMPILER_SERVICES, Context};
use crate::ir::{Expr, Kind};
use crate::names::identifier;
use crate::print::Printer;

pub(super) const INTEROP: &str = "System.Runtime.InteropServices";

/// Those of `System.Runtime.CompilerServices` that C# adds by itself, or has a keyword for.
const IMPLIED: &[&str] = &[
    "AsyncIteratorStateMachine",
    "AsyncStateMachine",
    "CompilationRelaxations",
    "CompilerFeatureRequired",
    "CompilerGenerated",
    "Dynamic",
    "Extension",
    "ExtensionMarker",
    "FixedBuffer",
    "IsByRefLike",
    "IsReadOnly",
    "IsUnmanaged",
    "IteratorStateMachine",
    "NativeInteger",
    "Nullable",
    "NullableContext",
    "NullablePublicOnly",
    "ParamCollection",
    "PreserveBaseOverrides",
    "RefSafetyRules",
    "RequiredMember",
    "RequiresLocation",
    "RuntimeCompatibility",
    "ScopedRef",
    "TupleElementNames",
    "UnsafeValueType",
];

/// The constructor and the bytes of each attribute of a row that the C# has to state.
fn shown<'c>(
    cx: &'c Context,
    parent: HasCustomAttribute,
) -> impl Iterator<Item = (Method, &'c [u8])> {
    let image = cx.image(cx.module);
    let all =
        image.find::<CustomAttribute>(parent).flat_map(|id| image.row(id)).filter_map(|row| {
            let Ok(Member::Method(constructor)) = cx.member_at(cx.module, row.constructor.into())
            else {
                return None;
            };
            Some((constructor, image.blob(row.value).ok()?))
        });
    all.filter(move |&(constructor, _)| {
        let (namespace, name) = cx.name_of(cx.method(constructor).owner);
        let is_field = matches!(parent, HasCustomAttribute::Field(_));
        match (namespace, name.strip_suffix("Attribute").unwrap_or(name)) {
            (COMPILER_SERVICES, "DecimalConstant") => !is_field,
            (COMPILER_SERVICES, name) => !IMPLIED.contains(&name),
            ("System", "ParamArray")
            | ("System.Security", "UnverifiableCode")
            | ("System.Diagnostics", "Debuggable") => false,
            ("System.Reflection", "DefaultMember") => !has_indexer(cx, parent),
            ("System.Diagnostics", "DebuggerBrowsable") => {
                !cx.is_marked(parent, "CompilerGeneratedAttribute")
            }
            // It keeps older compilers away from a feature.
            ("System", "Obsolete") => {
                !cx.is_marked(parent, "CompilerFeatureRequiredAttribute")
                    && !cx.is_marked(parent, "IsByRefLikeAttribute")
            }
            _ => true,
        }
    })
}

fn has_indexer(cx: &Context, parent: HasCustomAttribute) -> bool {
    let HasCustomAttribute::TypeDef(id) = parent else { return false };
    let methods = cx.methods(cx.open_type(cx.definition_at(cx.module, id)));
    methods.iter().any(|&method| cx.accessor(method).is_some_and(|accessor| accessor.is_indexer))
}

pub(super) fn has_shown(cx: &Context, parent: HasCustomAttribute) -> bool {
    shown(cx, parent).next().is_some()
}

impl Printer<'_> {
    /// The name of one of the class library's attributes, which `name` gives without its suffix.
    pub(super) fn attribute_name(&mut self, namespace: &str, name: &str) -> &mut Self {
        self.library_type(namespace, &format!("{name}Attribute"));
        self.drop_attribute_suffix(name)
    }

    /// C# would not know which is meant, if a type without the suffix were an attribute too.
    fn drop_attribute_suffix(&mut self, stem: &str) -> &mut Self {
        if self.out.ends_with("Attribute")
            && !stem.is_empty()
            && !stem.ends_with("Attribute")
            && identifier(stem) == stem
        {
            self.out.truncate(self.out.len() - "Attribute".len());
        }
        self
    }
}

impl Writer<'_> {
    /// Each on a line. `target` is such as `return: `.
    pub(super) fn attributes(&mut self, parent: impl Into<HasCustomAttribute>, target: &str) {
        for text in self.attribute_texts(parent.into()) {
            self.line().put("[").put(target).put(&text).put("]");
        }
    }

    /// What goes between the brackets of each.
    pub(super) fn attribute_texts(&mut self, parent: HasCustomAttribute) -> Vec<String> {
        let cx = self.cx;
        shown(cx, parent)
            .map(|(constructor, value)| {
                self.aside(|printer| attribute(printer, constructor, value))
            })
            .collect()
    }

    /// The usual forms of `MarshalAs` (ECMA-335 II.23.4).
    pub(super) fn marshal(&mut self, parent: HasFieldMarshal) -> Option<String> {
        use ilkit_keywords::native::{ARRAY, FIXED_ARRAY, FIXED_STRING, UNSPECIFIED};
        let (cx, image) = (self.cx, self.cx.image(self.cx.module));
        let mut bytes = Reader::new(
            image.blob(image.find_row::<FieldMarshal>(parent).ok()??.native_type).ok()?,
        );
        let unmanaged = cx.core_type(INTEROP, "UnmanagedType");
        let native = |printer: &mut Printer, code: u32| _ = printer.integer(code.into(), unmanaged);
        let code = bytes.u8().ok()?;
        let names = match code {
            ARRAY => &["ArraySubType", "SizeParamIndex", "SizeConst"][..],
            FIXED_ARRAY => &["SizeConst", "ArraySubType"],
            FIXED_STRING => &["SizeConst"],
            _ => &[],
        };
        let values: Vec<(&str, u32)> = names
            .iter()
            .map_while(|&name| Some((name, bytes.compressed_unsigned().ok()?)))
            .collect();
        let lacks_parameter = code == ARRAY && bytes.peek() == Some(0);
        Some(self.aside(|printer| {
            native(printer.attribute_name(INTEROP, "MarshalAs").put("("), code.into());
            for (name, value) in values {
                match name {
                    "ArraySubType" if value == u32::from(UNSPECIFIED) => {}
                    "SizeParamIndex" if lacks_parameter => {}
                    "ArraySubType" => native(printer.put(", ArraySubType = "), value),
                    _ => _ = printer.put(", ").put(name).put(" = ").number(value),
                }
            }
            printer
                .put(")")
                .put_if(bytes.rest().len() > 1, " /* the rest of its descriptor is left out */");
        }))
    }
}

fn attribute(printer: &mut Printer, constructor: Method, value: &[u8]) {
    let cx = printer.cx;
    let owner = cx.method(constructor).owner;
    printer
        .ty(owner)
        .drop_attribute_suffix(cx.name_of(owner).1.strip_suffix("Attribute").unwrap_or_default());
    let Some(Arguments { fixed, named }) = decode(cx, constructor, value) else {
        printer.put("(/* its arguments cannot be read */)");
        return;
    };
    if fixed.is_empty() && named.is_empty() {
        return;
    }
    let has_overloads = cx
        .methods_named(owner, ".ctor")
        .filter(|&it| cx.signature(it).parameters.len() == fixed.len())
        .count()
        > 1;
    let types = &cx.signature(constructor).parameters;
    let argument = |(value, &ty): (Expr, &Type)| match value.kind {
        Kind::Null if has_overloads || cx.element(ty).is_some() => value.cast(ty),
        _ if has_overloads && value.ty != ty => value.cast(ty),
        _ => value,
    };
    let fixed: Vec<Expr> = fixed.into_iter().zip(types).map(argument).collect();
    printer.put("(").values(&fixed);
    for (index, (name, value)) in named.iter().enumerate() {
        printer
            .put_if(index > 0 || !fixed.is_empty(), ", ")
            .put(&identifier(name))
            .put(" = ")
            .value(value);
    }
    printer.put(")");
}
