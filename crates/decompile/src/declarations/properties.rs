//! Properties, indexers and events.

use ilkit_metadata::flags::{MethodFlags, SemanticsFlags};
use ilkit_metadata::{HasCustomAttribute, HasSemantics, tables};
use ilkit_types::{Field, FieldOrigin, Method, Type};

use super::{Class, Writer, access_in};
use crate::context::{Accessor, COMPILER_SERVICES, Context};
use crate::ir::*;
use crate::print::member_name;

impl Writer<'_> {
    /// `field` is the one that C# makes for it, if its accessors need no bodies.
    pub(super) fn property_or_event(
        &mut self,
        class: &Class,
        accessor: Accessor,
        field: Option<Field>,
    ) {
        let cx = self.cx;
        let Some(owner) = accessor.owner else { return };
        let methods = accessors_of(cx, class, owner);
        let Some(&widest) = methods
            .iter()
            .rev()
            .max_by_key(|&&it| (cx.method(it).flags & MethodFlags::ACCESS_MASK).bits())
        else {
            return;
        };
        let (row, is_event) = match owner {
            HasSemantics::Event(id) => (HasCustomAttribute::from(id), true),
            HasSemantics::Property(id) => (id.into(), false),
        };
        let explicit = class.explicitly_implemented(cx, widest);
        if let Some((field, FieldOrigin::Defined(_, id))) =
            field.map(|field| (field, cx.field(field).origin))
        {
            self.field_layout(field, "field: ");
            self.attributes(id, "field: ");
        }
        let name = cx.accessed_name(explicit.and_then(|it| cx.accessor(it)).unwrap_or(accessor));
        if accessor.is_indexer
            && explicit.is_none()
            && name != "Item"
            && !self.modifiers(class, widest).contains("override")
        {
            self.line()
                .put("[")
                .attribute_name(COMPILER_SERVICES, "IndexerName")
                .put("(")
                .string(name)
                .put(")]");
        }
        self.attributes(row, "");
        let is_read_only = field.is_none()
            && methods.iter().all(|&it| cx.is_method_marked(it, "IsReadOnlyAttribute"));
        let mut modifiers = self.modifiers(class, widest);
        modifiers += if is_read_only { "readonly " } else { "" };
        modifiers += if cx.is_marked(row, "RequiredMemberAttribute") { "required " } else { "" };
        self.member_with(&modifiers, |writer| {
            writer.put_if(is_event, "event ");
            writer.type_and_name(
                class,
                methods[0],
                explicit,
                (!accessor.is_indexer).then_some(name),
            );
            let is_bare =
                field.is_some() || methods.iter().all(|&it| matches!(cx.body(it), Ok(None)));
            if !is_bare {
                return writer.accessors(class, &methods, widest, is_read_only);
            }
            if !is_event {
                writer.put(" {");
                methods.iter().for_each(|&method| {
                    _ = writer.put(" ").put(&accessor_head(cx, class, method, widest)).put(";")
                });
                if methods.len() == 1 && field.is_some_and(|it| class.construction.needs_setter(it))
                {
                    let is_private = modifiers.starts_with("private static");
                    writer.put(if is_private { " set;" } else { " private set;" });
                }
                writer.put(" }");
            }
            let start = writer.out.len();
            field.into_iter().for_each(|field| writer.initializer(class, field));
            let has_initializer = writer.out.len() > start;
            writer.put_if(is_event || has_initializer, ";");
        });
    }

    /// `first` is the first accessor. An indexer has no `name`, but parameters.
    fn type_and_name(
        &mut self,
        class: &Class,
        first: Method,
        explicit: Option<Method>,
        name: Option<&str>,
    ) {
        let cx = self.cx;
        let Function { result, parameters, .. } = self.without_body(first);
        let is_getter = role(cx, first) == SemanticsFlags::GETTER;
        let value = cx.signature(first).parameters.last().copied().unwrap_or(Type::VOID);
        self.result_type(first, if is_getter { result } else { value }).put(" ");
        if let Some(declaration) = explicit {
            self.qualifier(cx.method(declaration).owner);
        }
        match name {
            Some(name) => {
                let last_part = name.rsplit('.').next().filter(|_| explicit.is_some());
                self.put(&member_name(cx, class.ty, last_part.unwrap_or(name)));
            }
            None => {
                let count = parameters.len().saturating_sub((!is_getter).into());
                self.parameters(first, &parameters[..count], ["this[", "]"]);
            }
        }
    }

    fn accessors(&mut self, class: &Class, methods: &[Method], widest: Method, is_read_only: bool) {
        let cx = self.cx;
        let start = self.out.len();
        self.open();
        for &method in methods {
            let function = self.body_of(method);
            let before = self.out.len();
            self.method_attributes(method);
            let value = match function.as_ref().map(|function| &function.body[..]) {
                Some([Stmt::Expr(Expr { kind: Kind::Return, args, .. })]) => args.first(),
                _ => None,
            };
            if let Some(value) = value.filter(|_| methods.len() == 1 && self.out.len() == before) {
                self.out.truncate(start);
                self.depth -= 1;
                self.put(" => ").targeted(value).put(";");
                return;
            }
            self.line().put_if(
                !is_read_only && cx.is_method_marked(method, "IsReadOnlyAttribute"),
                "readonly ",
            );
            self.put(&accessor_head(cx, class, method, widest));
            match (value, &function) {
                (Some(value), _) => self.put(" => ").targeted(value).put(";"),
                (None, Some(function)) => self.block(&function.body),
                (None, None) => self.put(";"),
            };
        }
        self.close();
    }
}

/// Those that C# can write, with the getter or `add` first.
fn accessors_of(cx: &Context, class: &Class, owner: HasSemantics) -> Vec<Method> {
    let image = cx.image(cx.module);
    let rows = image.find::<tables::MethodSemantics>(owner).flat_map(|id| image.row(id));
    let mut methods: Vec<Method> =
        rows.flat_map(|row| cx.method_at(cx.module, row.method)).collect();
    methods.retain(|&method| cx.accessor(method).is_some() && cx.method(method).owner == class.ty);
    methods.sort_by_key(|&method| {
        !matches!(role(cx, method), SemanticsFlags::GETTER | SemanticsFlags::ADD_ON)
    });
    methods
}

fn role(cx: &Context, method: Method) -> SemanticsFlags {
    cx.accessor(method).map_or(SemanticsFlags::OTHER, |accessor| accessor.role)
}

/// Its keyword, with its access if that is not the one of the whole.
fn accessor_head(cx: &Context, class: &Class, method: Method, widest: Method) -> String {
    let [own, whole] =
        [method, widest].map(|it| access_in(cx, class.ty, cx.method(it).flags.bits()));
    let word = match role(cx, method) {
        SemanticsFlags::GETTER => "get",
        SemanticsFlags::ADD_ON => "add",
        SemanticsFlags::REMOVE_ON => "remove",
        _ if cx.is_init_accessor(method) => "init",
        _ => "set",
    };
    format!("{}{word}", if own == whole { "" } else { own })
}
