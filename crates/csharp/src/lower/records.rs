//! The members that the compiler gives to records.

use super::function::Lowering;
use super::variables::Temporaries;
use crate::bound::*;
use crate::code::Purpose;
use crate::symbols::{Access, CLONE, CONSTRUCTOR, Field, Known, MemberDef, Type};

impl<'a> Lowering<'_, 'a> {
    pub(super) fn record_member(&mut self, body: Generated<'a>, params: &[Expr<'a>]) {
        use Generated::*;
        let (build, this) = (self.build, self.this());
        let result = match body {
            RecordEqualityContract => build
                .expr(ExprKind::Typeof { of: this.ty, is_unbound: false }, self.ty(Known::Type)),
            RecordToString => self.record_text(),
            RecordPrintMembers => self.print_members(params[0]),
            RecordEquality if this.ty.is_value_type() => {
                self.call_on(params[0], "Equals", &params[1..])
            }
            RecordEquality => {
                let equals = self.call_on(params[0], "Equals", &params[1..]);
                self.same_or(
                    params[0],
                    params[1],
                    build.logical(LogicalOp::And, self.is_not_null(params[0]), equals),
                )
            }
            RecordInequality => build.not(self.call_static(this.ty, "op_Equality", params)),
            RecordGetHashCode => {
                let own = || (!this.ty.is_value_type()).then(|| self.hash_of(self.contract(this)));
                self.hash_of_fields(self.call_base("GetHashCode", &[]).or_else(own))
            }
            RecordEqualsObject => self.record_equals_object(params[0]),
            RecordEqualsBase => self.call_on(this, "Equals", &[self.to_object(params[0])]),
            RecordEquals => self.record_equals(params[0]),
            RecordClone => self.construct(this.ty, &[this]),
            RecordCopyConstructor => return self.copy_record(params[0]),
            RecordDeconstruct(members) => {
                for (param, &(member, owner)) in params.iter().zip(members) {
                    self.assign(param, &self.member_value(member, owner), false);
                }
                return;
            }
            _ => unreachable!("the rest are not of records"),
        };
        self.value(&result);
    }

    fn base_record(&self) -> Option<Type<'a>> {
        self.method.owner.ty().base().filter(|base| base.methods(CLONE).next().is_some())
    }

    /// A call of the base record's method, if there is a base record.
    fn call_base(&self, name: &str, args: &[Expr<'a>]) -> Option<Expr<'a>> {
        let call = self.call_on(self.retyped(self.this(), self.base_record()?), name, args);
        let ExprKind::Call(plain) = call.kind else { return Some(call) };
        Some(Expr {
            kind: ExprKind::Call(self.symbols.alloc(Call { dispatch: Dispatch::Exact, ..*plain })),
            ..call
        })
    }

    /// An instance of this record, as one of its base.
    fn as_base(&self, value: Expr<'a>) -> Expr<'a> {
        self.retyped(value, self.base_record().unwrap_or(value.ty))
    }

    fn contract(&self, record: Expr<'a>) -> Expr<'a> {
        self.call_on(record, "get_EqualityContract", &[])
    }

    fn member_value(&self, member: MemberDef<'a>, owner: Type<'a>) -> Expr<'a> {
        match (member.field(), member.property().and_then(|property| property.getter)) {
            (Some(def), _) => self.build.field(Some(self.this()), Field { def, owner }),
            (_, Some(getter)) => self.build.call(Some(self.this()), getter.on(owner), &[]),
            _ => self.build.error(),
        }
    }

    fn append(&mut self, builder: Expr<'a>, value: Expr<'a>) {
        self.effect(&self.call_on(builder, "Append", &[value]));
    }

    fn record_text(&mut self) -> Expr<'a> {
        let build = self.build;
        let ty = self.ty(Known::StringBuilder);
        let closed = self.code.label();
        let builder = self.temporary(ty, Purpose::Scratch, &mut Temporaries::new());
        self.assign(&builder, &self.construct(ty, &[]), false);
        self.append(builder, build.string(self.method.owner.name));
        self.append(builder, build.string(" { "));
        self.branch(&self.call_on(self.this(), "PrintMembers", &[builder]), false, closed);
        self.append(builder, build.string(" "));
        self.code.mark(closed);
        self.append(builder, build.string("}"));
        self.call_on(builder, "ToString", &[])
    }

    fn print_members(&mut self, builder: Expr<'a>) -> Expr<'a> {
        let (build, owner) = (self.build, self.method.owner);
        let is_printed = |member: &&MemberDef<'a>| {
            let (header, property) = (member.header(), member.property());
            let is_readable = property.is_some_and(|it| {
                it.getter.is_some() && !it.is_indexer && !it.is_override() && !it.ty().is_pointer()
            });
            header.access == Access::Public
                && !header.is_static()
                && (member.field().is_some() || is_readable)
        };
        let members: Vec<_> = owner.members().all.iter().filter(is_printed).collect();
        let inherited = self.call_base("PrintMembers", &[builder]);
        if members.is_empty() {
            return inherited.unwrap_or(build.bool(false));
        }
        if let Some(inherited) = inherited {
            let first = self.code.label();
            self.branch(&inherited, false, first);
            self.append(builder, build.string(", "));
            self.code.mark(first);
        }
        for (position, &member) in members.into_iter().enumerate() {
            let separator = if position == 0 { "" } else { ", " };
            self.append(builder, build.string(&format!("{separator}{} = ", member.header().name)));
            let value = self.member_value(member, owner.ty());
            self.append(
                builder,
                if value.ty.is_value_type() { self.text_of(value) } else { self.to_object(value) },
            );
        }
        build.bool(true)
    }

    fn record_equals_object(&self, value: Expr<'a>) -> Expr<'a> {
        let (build, this) = (self.build, self.this());
        if !this.ty.is_value_type() {
            return self.call_on(
                this,
                "Equals",
                &[build.convert(value, Conversion::TryCast, this.ty)],
            );
        }
        let pattern = self.symbols.alloc(Pattern::Type(this.ty, &Pattern::Any));
        let is_same_type =
            build.expr(ExprKind::Is(value.boxed(), pattern), self.ty(Known::Boolean));
        let equals =
            self.call_on(this, "Equals", &[build.convert(value, Conversion::Unbox, this.ty)]);
        build.logical(LogicalOp::And, is_same_type, equals)
    }

    fn record_equals(&self, other: Expr<'a>) -> Expr<'a> {
        let this = self.this();
        if this.ty.is_value_type() {
            return self.fields_equal(None, other);
        }
        let first = self.call_base("Equals", &[self.as_base(other)]).unwrap_or_else(|| {
            let contracts = [this, other].map(|record| self.contract(record));
            let are_same = self.call_static(self.ty(Known::Type), "op_Equality", &contracts);
            self.build.logical(LogicalOp::And, self.is_not_null(other), are_same)
        });
        self.same_or(this, other, self.fields_equal(Some(first), other))
    }

    fn copy_record(&mut self, original: Expr<'a>) {
        match self.call_base(CONSTRUCTOR, &[self.as_base(original)]) {
            Some(call) => self.effect(&call),
            None => self.code = self.module.start_constructor(),
        }
        for field in self.fields() {
            self.assign(
                &self.own(field),
                &self.build.field(Some(original), field.as_declared()),
                false,
            );
        }
    }
}
