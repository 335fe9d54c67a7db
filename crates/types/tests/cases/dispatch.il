.assembly extern mscorlib {}
.assembly dispatch {}

.class A<T> {
  .method public virtual newslot void M(!T) { ret }
  .method public virtual newslot void M(int32) { ret }
  .method public virtual newslot void G<U>(!!U) { ret }
}
.class B<T> extends class A<!T> {
  .method public virtual void M(!T) { ret }
  .method public virtual void G<U>(!!U) { ret }
}
.class Hides extends class B<int32> { .method public virtual newslot void G<U>(!!U) { ret } }

.class interface abstract I {
  .method public virtual newslot abstract void F() {}
  .method public static virtual abstract void S() {}
}
.class First implements I {
  .method public virtual newslot void F() { ret }
  .method static void Static() { .override I::S  ret }
}
.class Shadows extends First { .method public virtual newslot void F() { ret } }
.class Again extends First implements I { .method public virtual newslot void F() { ret } }
.class Renames extends First { .method public virtual newslot void R() { .override First::F  ret } }
.class Follows extends Renames { .method public virtual void R() { ret } }

.class interface abstract Left implements I { .method virtual final void L() { .override I::F  ret } }
.class interface abstract Right implements I { .method virtual final void R() { .override I::F  ret } }
.class interface abstract Both implements Left, Right { .method virtual final void B() { .override I::F  ret } }
.class Torn implements Left, Right {}
.class Settled implements Both {}

.class interface abstract Out<+T> { .method public virtual newslot abstract !T Get() {} }
.class Strings implements class Out<string> { .method public virtual newslot string Get() { ldnull ret } }

.method static void Questions() {
  ldtoken class B<int32>  ldtoken method instance void class A<int32>::M(!0)  // reaches: instance void B<int32>::M(int32)
  ldtoken class B<int32>  ldtoken method instance void class A<int32>::M(int32)  // reaches: instance void A<int32>::M(int32)
  ldtoken Hides  ldtoken method instance void class A<int32>::G<string>(!!0)  // reaches: instance void B<int32>::G<string>(string)
  ldtoken Shadows  ldtoken method instance void I::F()  // reaches: instance void First::F()
  ldtoken Again  ldtoken method instance void I::F()  // reaches: instance void Again::F()
  ldtoken Follows  ldtoken method instance void I::F()  // reaches: instance void Follows::R()
  ldtoken Follows  ldtoken method void I::S()  // reaches: void First::Static()
  ldtoken Torn  ldtoken method instance void I::F()  // reaches: nothing
  ldtoken Settled  ldtoken method instance void I::F()  // reaches: instance void Both::B()
  ldtoken Strings  ldtoken method instance !0 class Out<object>::Get()  // reaches: instance string Strings::Get()
  ldtoken int32  ldtoken method instance string object::ToString()  // reaches: instance string System.Int32::ToString()
  ldtoken string[]  ldtoken method instance int32 class [mscorlib]System.Collections.Generic.IList`1<object>::get_Count()  // reaches: instance int32 System.SZArrayHelper::get_Count<object>()
  ret
}
