namespace System;

public enum ConsoleKey
{
    None, Backspace = 8, Tab, Enter = 13, Escape = 27, Spacebar = 32, PageUp, PageDown, End, Home,
    LeftArrow, UpArrow, RightArrow, DownArrow, Insert = 45, Delete,
    D0 = 48, D1, D2, D3, D4, D5, D6, D7, D8, D9,
    A = 65, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    NumPad0 = 96, NumPad1, NumPad2, NumPad3, NumPad4, NumPad5, NumPad6, NumPad7, NumPad8, NumPad9,
    Multiply, Add, Separator, Subtract, Decimal, Divide, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
    OemPlus = 187, OemComma, OemMinus, OemPeriod,
}

[Flags]
public enum ConsoleModifiers { None, Alt, Shift, Control = 4 }

public readonly struct ConsoleKeyInfo : IEquatable<ConsoleKeyInfo>
{
    public ConsoleKeyInfo(char keyChar, ConsoleKey key, bool shift, bool alt, bool control)
    {
        if ((uint)key > 255)
            throw Errors.OutOfRange(nameof(key), "Console key values must be between 0 and 255 inclusive.");
        (KeyChar, Key) = (keyChar, key);
        Modifiers = (ConsoleModifiers)((alt ? 1 : 0) | (shift ? 2 : 0) | (control ? 4 : 0));
    }

    public char KeyChar { get; }
    public ConsoleKey Key { get; }
    public ConsoleModifiers Modifiers { get; }

    public bool Equals(ConsoleKeyInfo obj) => (KeyChar, Key, Modifiers) == (obj.KeyChar, obj.Key, obj.Modifiers);
    public override bool Equals(object value) => value is ConsoleKeyInfo other && Equals(other);
    public override int GetHashCode() => KeyChar | (int)Key << 16 | (int)Modifiers << 24;

    public static bool operator ==(ConsoleKeyInfo a, ConsoleKeyInfo b) => a.Equals(b);
    public static bool operator !=(ConsoleKeyInfo a, ConsoleKeyInfo b) => !a.Equals(b);
}
