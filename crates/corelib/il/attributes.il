// Attributes and modifiers. The engine knows the ones that it heeds by name alone.

.class public abstract serializable beforefieldinit System.Attribute
{
  .method family hidebysig specialname rtspecialname instance void .ctor() { ret }
}

.class public beforefieldinit System.FlagsAttribute extends System.Attribute { .method CONSTRUCTOR() { ret } }

.class public sealed beforefieldinit System.Runtime.CompilerServices.RuntimeCompatibilityAttribute
    extends System.Attribute
{
  .method CONSTRUCTOR() { ret }
}

.class public abstract sealed beforefieldinit System.Runtime.CompilerServices.IsVolatile {}
