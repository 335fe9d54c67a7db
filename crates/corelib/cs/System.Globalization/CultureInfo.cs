namespace System.Globalization;

public class CultureInfo : IFormatProvider, ICloneable
{
    private static CultureInfo s_invariant, s_users, s_forMessages, s_current, s_default;

    internal readonly nint Handle;
    private string[] _fields;
    private NumberFormatInfo _numberFormat;
    private DateTimeFormatInfo _dateTimeFormat;

    public CultureInfo(string name) : this(Find(name), false) { }
    public CultureInfo(string name, bool useUserOverride) : this(name) { }
    private CultureInfo(nint handle, bool isReadOnly) => (Handle, IsReadOnly) = (handle, isReadOnly);

    public static CultureInfo InvariantCulture => s_invariant ??= new CultureInfo(Cultures.Invariant(), true);

    public static CultureInfo CurrentCulture
    {
        get => s_current ?? s_default ?? (s_users ??= new CultureInfo(Cultures.Current(), true));
        set
        {
            s_users ??= new CultureInfo(Cultures.Current(), true);
            s_current = value ?? throw Errors.Null(nameof(value));
            TellEngine();
        }
    }

    public static CultureInfo DefaultThreadCurrentCulture
    {
        get => s_default;
        set
        {
            s_default = value;
            TellEngine();
        }
    }

    /// <summary>The library's messages are in English whatever it is.</summary>
    public static CultureInfo CurrentUICulture
    {
        get => s_forMessages ?? (s_users ??= new CultureInfo(Cultures.Current(), true));
        set => s_forMessages = value ?? throw Errors.Null(nameof(value));
    }

    public bool IsReadOnly { get; private set; }
    public virtual string Name => Fields[(int)CultureField.Name];
    public virtual string EnglishName => Fields[(int)CultureField.EnglishName];
    public virtual string TwoLetterISOLanguageName => Name.Length == 0 ? "iv" : Name.Split('-')[0];
    public virtual TextInfo TextInfo => new TextInfo(this);
    public virtual CompareInfo CompareInfo => new CompareInfo(this);
    internal string[] Fields => _fields ??= Cultures.RecordOf(Handle).Split('\t');

    public virtual NumberFormatInfo NumberFormat
    {
        get => _numberFormat ??= new NumberFormatInfo(Handle, IsReadOnly);
        set
        {
            _numberFormat = Writable(value, IsReadOnly);
            TellEngine();
        }
    }

    public virtual DateTimeFormatInfo DateTimeFormat
    {
        get => _dateTimeFormat ??= new DateTimeFormatInfo(Fields, IsReadOnly);
        set => _dateTimeFormat = Writable(value, IsReadOnly);
    }

    public static CultureInfo GetCultureInfo(string name) => new CultureInfo(Find(name), true);

    public virtual object GetFormat(Type formatType) =>
        formatType == typeof(NumberFormatInfo)
            ? NumberFormat
            : formatType == typeof(DateTimeFormatInfo) ? DateTimeFormat : (object)null;

    public virtual object Clone() =>
        new CultureInfo(Handle, false) { _numberFormat = (NumberFormatInfo)_numberFormat?.Clone(),
            _dateTimeFormat = (DateTimeFormatInfo)_dateTimeFormat?.Clone() };

    public override bool Equals(object value) => value is CultureInfo other && Name == other.Name;
    public override int GetHashCode() => Name.GetHashCode();
    public override string ToString() => Name;

    /// <summary>The engine formats and compares by itself, so it has to hear of every change.</summary>
    internal static void TellEngine() =>
        Cultures.MakeCurrent(CurrentCulture.Handle, CurrentCulture.NumberFormat.Handle);

    internal static T Writable<T>(T value, bool isReadOnly) where T : class
    {
        if (isReadOnly) throw Errors.Invalid("Instance is read-only.");
        return value ?? throw Errors.Null(nameof(value));
    }

    private static nint Find(string name)
    {
        Check.NotNull(name);
        nint handle = Cultures.Find(name);
        string reason = Cultures.Find("en") != 0
            ? "Culture is not supported."
            : "Only the invariant culture is supported in globalization-invariant mode. "
                + "See https://aka.ms/GlobalizationInvariantMode for more information.";
        return handle != 0 ? handle : throw new CultureNotFoundException(nameof(name), name, reason);
    }
}

public class CultureNotFoundException : ArgumentException
{
    public CultureNotFoundException(string paramName, string invalidCultureName, string message)
        : base(message ?? "Culture is not supported.", paramName) =>
        InvalidCultureName = invalidCultureName;

    public virtual string InvalidCultureName { get; }
    public override string Message =>
        InvalidCultureName is null
            ? base.Message
            : base.Message + "\n" + InvalidCultureName + " is an invalid culture identifier.";
}

public sealed class CompareInfo
{
    private readonly CultureInfo _culture;

    internal CompareInfo(CultureInfo culture) => _culture = culture;

    public string Name => _culture.Name;

    public override string ToString() => "CompareInfo - " + Name;
    public int Compare(string string1, string string2) => Compare(string1, string2, CompareOptions.None);
    public int Compare(string string1, string string2, CompareOptions options) =>
        string.Compare(string1, string2, _culture, options);
}

public sealed class TextInfo
{
    private readonly CultureInfo _culture;

    internal TextInfo(CultureInfo culture) => _culture = culture;

    public string CultureName => _culture.Name;
    public string ListSeparator => _culture.Fields[(int)CultureField.ListSeparator];

    public override string ToString() => "TextInfo - " + CultureName;
    public char ToLower(char c) => char.ToLower(c, _culture);
    public char ToUpper(char c) => char.ToUpper(c, _culture);
    public string ToLower(string str) => (str ?? throw Errors.Null(nameof(str))).ToLower(_culture);
    public string ToUpper(string str) => (str ?? throw Errors.Null(nameof(str))).ToUpper(_culture);

    /// <summary>A word that is all in capitals stays so.</summary>
    public string ToTitleCase(string str)
    {
        Check.NotNull(str);
        TextBuffer text = default;
        for (int start = 0, end; start < str.Length; start = end)
        {
            end = start + 1;
            while (char.IsLetter(str[start]) && end < str.Length && (str[end] == '\'' || !SeparatesWords(str[end])))
                end++;
            string word = str.Substring(start, end - start), rest = word.Substring(1);
            text.Append(char.IsLetter(word[0]) ? ToUpper(word[0]) : word[0]);
            text.Append(Array.Exists(word.ToCharArray(), char.IsLower) ? ToLower(rest) : rest);
        }
        return text.Finish();
    }

    private static bool SeparatesWords(char c) =>
        char.IsSeparator(c) || char.IsControl(c) || char.IsPunctuation(c) || char.IsSymbol(c);
}
