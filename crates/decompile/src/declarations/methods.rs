//! Methods and operators, with their modifiers and parameters.

use ilkit_metadata::flags::{MethodFlags, MethodImplFlags, PInvokeFlags, ParamFlags};
use ilkit_metadata::tables;
use ilkit_types::{Method, Type};

use super::attributes::INTEROP;
use super::{Class, Writer, access_in, is_of_interface};
use crate::context::{COMPILER_SERVICES, Passing};
use crate::ir::*;
use crate::operators::{self, Form};
use crate::print::method_name;

impl Writer<'_> {
    pub(super) fn method(&mut self, class: &Class, method: Method) {
        let cx = self.cx;
        let body = self.body_of(method);
        let has_body = body.is_some();
        let function = body.unwrap_or_else(|| self.without_body(method));
        self.gap();
        self.method_attributes(method);
        if let Some(body) = self.as_finalizer(&function) {
            return self.member_with("", |writer| {
                _ = writer.put("~").simple_name(class.definition).put("()").block(body)
            });
        }
        let explicit = class.explicitly_implemented(cx, method);
        let modifiers = self.modifiers(class, method);
        self.member_with(&modifiers, |writer| {
            writer.signature(&function, explicit);
            if explicit.is_none() && !modifiers.contains("override") {
                writer.method_constraints(method);
            }
            if has_body {
                writer.block(&function.body)
            } else {
                writer.put(";")
            };
        });
        self.missing_partner(class, &function);
        // C# ties a method to that of an interface only by its name, and only if it is public.
        let others = class
            .overridden_by(cx, method)
            .filter(|&it| Some(it) != explicit && is_of_interface(cx, it));
        for declaration in others.filter(|&it| {
            explicit.is_none()
                && (cx.method_name(it) != cx.method_name(method)
                    || !modifiers.starts_with("public") && !cx.is_interface(class.ty))
        }) {
            self.forwarder(&function, declaration);
        }
    }

    fn signature(&mut self, function: &Function, explicit: Option<Method>) {
        let (cx, method) = (self.cx, function.method);
        let named = explicit.unwrap_or(method);
        let returns = cx.signature(method).returns;
        let interface = |writer: &mut Self| {
            explicit.into_iter().for_each(|it| _ = writer.qualifier(cx.method(it).owner))
        };
        match operators::of(cx, named) {
            Some(symbol) if symbol.form == Form::Conversion => {
                self.put(symbol.text).put(" ");
                interface(self);
                self.put("operator ").put_if(symbol.is_checked, "checked ").ty(returns);
            }
            symbol => {
                self.result_type(method, returns).put(" ");
                interface(self);
                match symbol {
                    Some(symbol) => {
                        self.put("operator ").put_if(symbol.is_checked, "checked ").put(symbol.text)
                    }
                    None => self
                        .put(&method_name(cx, named))
                        .type_arguments(&own_parameters(cx, method)),
                };
            }
        }
        self.parameters(method, &function.parameters, ["(", ")"]);
    }

    fn forwarder(&mut self, function: &Function, declaration: Method) {
        let (cx, method) = (self.cx, function.method);
        self.gap();
        self.member_with(if cx.method(method).is_static() { "static " } else { "" }, |writer| {
            writer.signature(function, Some(declaration));
            let arguments: Vec<Expr> =
                function.parameters.iter().map(|&var| writer.code.variables.load(var)).collect();
            writer
                .put(" => ")
                .put(&method_name(cx, method))
                .type_arguments(&own_parameters(cx, method));
            writer.arguments(&Expr::effect(Kind::New(method), arguments), 0).put(";");
        });
    }

    fn method_constraints(&mut self, method: Method) {
        let cx = self.cx;
        let Some(id) = cx.own_row(method) else { return };
        for (parameter, ty) in cx.method_parameters(method).zip(own_parameters(cx, method)) {
            self.constraints(id.into(), ty, &parameter);
        }
    }

    /// The statements of `~T() { .. }`.
    fn as_finalizer<'f>(&self, function: &'f Function) -> Option<&'f [Stmt]> {
        let (cx, method) = (self.cx, function.method);
        if !cx.is_named(method, "Finalize")
            || !cx.method(method).is_virtual()
            || !function.parameters.is_empty()
        {
            return None;
        }
        let calls_base =
            |it: &Stmt| it.as_expr().and_then(|it| cx.call_named(it, "Finalize")).is_some();
        match &function.body[..] {
            [before @ .., Stmt::Try { body, catches, finally: Some(finally) }]
                if before.is_empty()
                    && catches.is_empty()
                    && matches!(&finally[..], [only] if calls_base(only)) =>
            {
                Some(body)
            }
            [body @ .., last] if calls_base(last) => Some(body),
            body => Some(body),
        }
    }

    /// With a space after each.
    pub(super) fn modifiers(&self, class: &Class, method: Method) -> String {
        let cx = self.cx;
        let info = cx.method(method);
        let has = |flag| info.flags.contains(flag);
        let is_interface = cx.is_interface(class.ty);
        let is_explicit = class.explicitly_implemented(cx, method).is_some();
        // Its signature may name what is private, and only code in its own type calls it.
        let is_local =
            cx.method_name(method).contains(">g__") && !cx.name_of(class.ty).1.starts_with('<');
        let access = if is_local { "private " } else { access_in(cx, class.ty, info.flags.bits()) };
        let overrides = info.is_virtual()
            && !is_interface
            && (class.overridden_by(cx, method).any(|it| !is_of_interface(cx, it))
                || !has(MethodFlags::NEW_SLOT)
                    && (cx.overridden_by_name(method).is_some()
                        || cx.missing_for(class.ty).is_some()));
        let can_be_overridden = info.is_virtual()
            && !has(MethodFlags::FINAL)
            && !cx.is_sealed(class.ty)
            && access != "private ";
        let dispatch =
            match (info.is_abstract(), overrides) {
                (true, _) if is_explicit => "abstract ",
                _ if is_explicit => "",
                _ if is_interface && !info.is_static() => {
                    if info.is_virtual() || access == "private " { "" } else { "sealed " }
                }
                (true, true) => "abstract override ",
                (true, false) => "abstract ",
                (false, true) if has(MethodFlags::FINAL) => "sealed override ",
                (false, true) => "override ",
                (false, false) if can_be_overridden => "virtual ",
                (false, false) => "",
            };
        let is_extern = !info.is_abstract() && matches!(cx.body(method), Ok(None));
        let is_read_only = cx.is_value_type(class.ty)
            && cx.accessor(method).is_none()
            && cx.is_method_marked(method, "IsReadOnlyAttribute");
        let has_no_access =
            is_explicit || is_interface && access == "public " || cx.is_named(method, ".cctor");
        let words = [
            (!has_no_access, access),
            (info.is_static(), "static "),
            (is_extern, "extern "),
            (true, dispatch),
            (is_read_only, "readonly "),
        ];
        words.into_iter().filter(|word| word.0).map(|word| word.1).collect()
    }

    /// With those that are flags and rows of other tables in the metadata.
    pub(super) fn method_attributes(&mut self, method: Method) {
        let cx = self.cx;
        let Some(id) = cx.own_row(method) else { return };
        let flags = cx.method(method).impl_flags;
        if cx.method(method).flags.contains(MethodFlags::PINVOKE_IMPL) {
            cx.image(cx.module)
                .find_row::<tables::ImplMap>(id)
                .into_iter()
                .flatten()
                .for_each(|row| self.import(method, &row));
        } else if flags.contains(MethodImplFlags::PRESERVE_SIG) {
            self.line().put("[").attribute_name(INTEROP, "PreserveSig").put("]");
        }
        let options = [
            (MethodImplFlags::NO_INLINING, "NoInlining"),
            (MethodImplFlags::SYNCHRONIZED, "Synchronized"),
            (MethodImplFlags::NO_OPTIMIZATION, "NoOptimization"),
            (MethodImplFlags::AGGRESSIVE_INLINING, "AggressiveInlining"),
            (MethodImplFlags::AGGRESSIVE_OPTIMIZATION, "AggressiveOptimization"),
            (MethodImplFlags::INTERNAL_CALL, "InternalCall"),
        ];
        let mut has_any = false;
        for (_, name) in options.into_iter().filter(|option| flags.contains(option.0)) {
            match std::mem::replace(&mut has_any, true) {
                false => {
                    self.line().put("[").attribute_name(COMPILER_SERVICES, "MethodImpl").put("(")
                }
                true => self.put(" | "),
            };
            self.library_type(COMPILER_SERVICES, "MethodImplOptions").put(".").put(name);
        }
        self.put_if(has_any, ")]");
        self.attributes(id, "");
        if let Some((_, result)) = cx.parameter_row(method, 0) {
            self.marshal(result.into())
                .into_iter()
                .for_each(|text| _ = self.line().put("[return: ").put(&text).put("]"));
            self.attributes(result, "return: ");
        }
    }

    fn import(&mut self, method: Method, row: &tables::ImplMap) {
        let (cx, image) = (self.cx, self.cx.image(self.cx.module));
        let library =
            image.row(row.import_scope).and_then(|it| image.string(it.name)).unwrap_or_default();
        self.line().put("[").attribute_name(INTEROP, "DllImport").put("(").string(library);
        let entry = image.string(row.import_name).unwrap_or_default();
        if entry != method_name(cx, method) && !entry.is_empty() {
            self.put(", EntryPoint = ").string(entry);
        }
        let choices = [
            (PInvokeFlags::CHAR_SET_MASK, PInvokeFlags::ANSI, "CharSet", "Ansi"),
            (PInvokeFlags::CHAR_SET_MASK, PInvokeFlags::UNICODE, "CharSet", "Unicode"),
            (PInvokeFlags::CHAR_SET_MASK, PInvokeFlags::AUTO_CHAR, "CharSet", "Auto"),
            (PInvokeFlags::CONVENTION_MASK, PInvokeFlags::CDECL, "CallingConvention", "Cdecl"),
            (PInvokeFlags::CONVENTION_MASK, PInvokeFlags::STDCALL, "CallingConvention", "StdCall"),
            (
                PInvokeFlags::CONVENTION_MASK,
                PInvokeFlags::THISCALL,
                "CallingConvention",
                "ThisCall",
            ),
            (
                PInvokeFlags::CONVENTION_MASK,
                PInvokeFlags::FASTCALL,
                "CallingConvention",
                "FastCall",
            ),
        ];
        for (_, _, name, value) in
            choices.into_iter().filter(|choice| row.flags.is(choice.0, choice.1))
        {
            self.put(", ").put(name).put(" = ").library_type(INTEROP, name).put(".").put(value);
        }
        self.put_if(row.flags.contains(PInvokeFlags::NO_MANGLE), ", ExactSpelling = true");
        self.put_if(row.flags.contains(PInvokeFlags::LAST_ERROR), ", SetLastError = true");
        self.put_if(row.flags.contains(PInvokeFlags::BEST_FIT_OFF), ", BestFitMapping = false");
        self.put_if(
            row.flags.contains(PInvokeFlags::CHAR_MAP_ERROR_ON),
            ", ThrowOnUnmappableChar = true",
        );
        self.put_if(
            !cx.method(method).impl_flags.contains(MethodImplFlags::PRESERVE_SIG),
            ", PreserveSig = false",
        )
        .put(")]");
    }

    pub(super) fn parameters(
        &mut self,
        method: Method,
        parameters: &[Var],
        [open, close]: [&str; 2],
    ) {
        let cx = self.cx;
        let has_params =
            parameters.len() == cx.signature(method).parameters.len() && cx.has_params(method);
        // Only those at the end can have a default.
        let has_default = |index| {
            !matches!(cx.passing(method, index), Passing::Ref | Passing::Out)
                && cx
                    .parameter_flags(method, index)
                    .contains(ParamFlags::OPTIONAL | ParamFlags::HAS_DEFAULT)
        };
        let required = (0..parameters.len() - usize::from(has_params))
            .rposition(|index| !has_default(index))
            .map_or(0, |last| last + 1);
        self.put(open);
        for (index, &var) in parameters.iter().enumerate() {
            self.put_if(index > 0, ", ");
            let is_params = has_params && index + 1 == parameters.len();
            let is_optional = index >= required;
            let row = cx.parameter_row(method, index + 1).map(|it| it.1);
            row.into_iter()
                .for_each(|row| self.parameter_attributes(method, index, row, is_optional));
            self.put_if(
                index == 0
                    && cx.method(method).is_static()
                    && cx.is_method_marked(method, "ExtensionAttribute"),
                "this ",
            );
            self.put_if(is_params, "params ").put_if(
                row.is_some_and(|it| cx.is_marked(it, "ScopedRefAttribute")) && !is_params,
                "scoped ",
            );
            self.put(match cx.passing(method, index) {
                Passing::Value => "",
                Passing::Ref => "ref ",
                Passing::Out => "out ",
                Passing::In => "in ",
                Passing::RefReadonly => "ref readonly ",
            });
            let Variable { ty, ref name, .. } = self.code.variables[var];
            let ty = cx.referent(ty).unwrap_or(ty);
            let name = name.clone().unwrap_or_default();
            self.ty(ty).put(" ").put(&name);
            if let Some(value) = row
                .filter(|_| is_optional && !is_params)
                .and_then(|row| self.constant(row.into(), ty))
            {
                self.put(" = ").targeted(&value);
            }
        }
        if cx.signature(method).convention == ilkit_metadata::CallingConvention::VARARG {
            self.put_if(!parameters.is_empty(), ", ").put("__arglist");
        }
        self.put(close);
    }

    fn parameter_attributes(
        &mut self,
        method: Method,
        index: usize,
        row: ilkit_metadata::ParamId,
        has_default: bool,
    ) {
        let flags = self.cx.parameter_flags(method, index);
        let passing = self.cx.passing(method, index);
        let is_plain = matches!(passing, Passing::Value | Passing::Ref);
        let marks = [
            (ParamFlags::IN, is_plain, "In"),
            (ParamFlags::OUT, is_plain, "Out"),
            (ParamFlags::OPTIONAL, !has_default, "Optional"),
        ];
        for (_, _, name) in marks.into_iter().filter(|mark| flags.contains(mark.0) && mark.1) {
            self.put("[").attribute_name(INTEROP, name).put("] ");
        }
        let marshal =
            flags.contains(ParamFlags::HAS_MARSHAL).then(|| self.marshal(row.into())).flatten();
        for text in marshal.into_iter().chain(self.attribute_texts(row.into())) {
            self.put("[").put(&text).put("] ");
        }
    }
}

/// `!!0`, `!!1` and so on.
fn own_parameters(cx: &crate::context::Context, method: Method) -> Vec<Type> {
    (0..cx.signature(method).generic_arity.min(u16::MAX.into()))
        .map(|index| cx.method_parameter(index))
        .collect()
}
