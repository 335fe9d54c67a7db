//! The methods whose bodies follow from their declarations: accessors, forwarders and anonymous types'
//! members.

use super::function::Lowering;
use super::variables::{Storage, Temporaries};
use super::walk::read;
use crate::bound::*;
use crate::code::Purpose;
use crate::symbols::{FieldDef, Known, Method, RefKind, Type};

/// What Roslyn multiplies a hash by before it adds the next field's.
const HASH_FACTOR: i32 = -1521134295;

impl<'a> Lowering<'_, 'a> {
    pub(super) fn generated(&mut self, body: Generated<'a>) {
        use Generated::*;
        self.storage.insert(self.closures.this, Storage::Argument(0));
        let first = u16::from(!self.method.is_static());
        let params = self.method.params().iter().zip(first..).map(|(param, index)| {
            let variable =
                self.build.variable(param.name, VariableKind::Local, param.ref_kind, param.ty);
            self.storage.insert(variable, Storage::Argument(index));
            read(variable)
        });
        let params: Vec<_> = params.collect();
        match body {
            Getter(field) => self.value(&self.own(field)),
            Setter(field) => self.assign(&self.own(field), &params[0], false),
            EventAdder(field) => self.change_handlers(field, "Combine", params[0]),
            EventRemover(field) => self.change_handlers(field, "Remove", params[0]),
            Forward(method) => self.forward(method, &params),
            AnonymousConstructor => {
                self.code = self.module.start_constructor();
                for (field, param) in self.fields().into_iter().zip(&params) {
                    self.assign(&self.own(field), param, false);
                }
            }
            AnonymousEquals => self.anonymous_equals(params[0]),
            AnonymousGetHashCode => self.value(&self.hash_of_fields(None)),
            AnonymousToString => self.value(&self.anonymous_text()),
            _ => self.record_member(body, &params),
        }
        self.finish(None);
    }

    pub(super) fn this(&self) -> Expr<'a> {
        self.build.expr(ExprKind::This, self.method.owner.ty())
    }

    pub(super) fn own(&self, field: &'a FieldDef<'a>) -> Expr<'a> {
        self.build.field((!field.is_static()).then(|| self.this()), field.as_declared())
    }

    pub(super) fn fields(&self) -> Vec<&'a FieldDef<'a>> {
        self.method.owner.instance_fields().collect()
    }

    fn forward(&mut self, method: Method<'a>, params: &[Expr<'a>]) {
        let build = self.build;
        let args = params.iter().zip(method.def.params()).map(|(&value, param)| {
            if param.ref_kind.is_ref() { build.reference(value) } else { value }
        });
        let receiver = (!method.def.is_static()).then(|| self.this());
        let call = build.call(receiver, method, &args.collect::<Vec<_>>());
        match method.def.signature().result_ref_kind {
            _ if call.ty.is_void() => self.effect(&call),
            RefKind::None => self.value(&call),
            _ => self.address(&call),
        }
    }

    /// Tries again if another thread changed the handlers meanwhile.
    fn change_handlers(&mut self, field: &'a FieldDef<'a>, change: &str, handler: Expr<'a>) {
        let build = self.build;
        let place = self.own(field);
        let delegate = self.ty(Known::Delegate);
        let changed = |this: &Self, old| {
            let operands = [old, handler].map(|operand| this.retyped(operand, delegate));
            build.convert(this.call_static(delegate, change, &operands), Conversion::Cast, place.ty)
        };
        let interlocked = self.symbols.find_library_type("System.Threading", "Interlocked", 0);
        let mut overloads =
            interlocked.into_iter().flat_map(|def| def.ty().methods("CompareExchange"));
        let Some(exchange) = overloads.find(|method| method.def.type_params().len() == 1) else {
            return self.assign(&place, &changed(self, place), false);
        };
        let [seen, expected, new] =
            [(); 3].map(|()| self.temporary(place.ty, Purpose::Scratch, &mut Temporaries::new()));
        let again = self.code.label();
        self.assign(&seen, &place, false);
        self.code.mark(again);
        self.assign(&expected, &seen, false);
        self.assign(&new, &changed(self, expected), false);
        let args = [build.reference(place), new, expected];
        self.assign(&seen, &build.call(None, exchange.with_type_args(&[place.ty]), &args), false);
        self.branch(&build.binary(BinaryOp::NotEqual, seen, expected), true, again);
    }

    fn comparer(&self, ty: Type<'a>) -> Expr<'a> {
        self.call_static(self.symbols.generic(Known::EqualityComparer, &[ty]), "get_Default", &[])
    }

    /// `first`, and every field equal to the other instance's.
    pub(super) fn fields_equal(&self, first: Option<Expr<'a>>, other: Expr<'a>) -> Expr<'a> {
        let tests = self.fields().into_iter().map(|field| {
            let operands = [self.own(field), self.build.field(Some(other), field.as_declared())];
            self.call_on(self.comparer(field.ty()), "Equals", &operands)
        });
        let all = first
            .into_iter()
            .chain(tests)
            .reduce(|left, right| self.build.logical(LogicalOp::And, left, right));
        all.unwrap_or(self.build.bool(true))
    }

    pub(super) fn hash_of(&self, value: Expr<'a>) -> Expr<'a> {
        self.call_on(self.comparer(value.ty), "GetHashCode", &[value])
    }

    pub(super) fn hash_of_fields(&self, first: Option<Expr<'a>>) -> Expr<'a> {
        let build = self.build;
        let hashes = self.fields().into_iter().map(|field| self.hash_of(self.own(field)));
        let combine = |hash, next| {
            build.binary(
                BinaryOp::Add,
                build.binary(BinaryOp::Multiply, hash, build.int(HASH_FACTOR)),
                next,
            )
        };
        first.into_iter().chain(hashes).reduce(combine).unwrap_or(build.int(0))
    }

    pub(super) fn is_not_null(&self, value: Expr<'a>) -> Expr<'a> {
        self.build.binary(BinaryOp::NotEqual, value, self.build.default(value.ty))
    }

    /// The same instance as `other`, or else `test`.
    pub(super) fn same_or(&self, one: Expr<'a>, other: Expr<'a>, test: Expr<'a>) -> Expr<'a> {
        self.build.logical(LogicalOp::Or, self.build.binary(BinaryOp::Equal, one, other), test)
    }

    fn anonymous_equals(&mut self, value: Expr<'a>) {
        let this = self.this();
        let other = self.keep(
            &self.build.convert(value, Conversion::TryCast, this.ty),
            &mut Temporaries::new(),
        );
        self.value(&self.same_or(
            this,
            other,
            self.fields_equal(Some(self.is_not_null(other)), other),
        ));
    }

    fn anonymous_text(&self) -> Expr<'a> {
        let (build, members) = (self.build, self.method.owner.members().all);
        let join = |left: Expr<'a>, right: Expr<'a>| {
            build.expr(ExprKind::Concat(left.boxed(), right.boxed()), left.ty)
        };
        let names = members.iter().filter_map(|member| Some(member.property()?.name));
        let mut text = build.string("{");
        for (position, (name, field)) in names.zip(self.fields()).enumerate() {
            let label = format!("{} {name} = ", if position == 0 { "" } else { "," });
            text = join(join(text, build.string(&label)), self.own(field));
        }
        join(text, build.string(" }"))
    }
}
