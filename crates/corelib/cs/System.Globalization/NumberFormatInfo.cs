namespace System.Globalization;

/// <summary>A view of a culture in the engine. Each change defines another.</summary>
public sealed class NumberFormatInfo : IFormatProvider, ICloneable
{
    // Places in the fields of one kind of amount.
    private const int Decimals = 1, Point = 2, Separator = 3, Sizes = 4;

    internal nint Handle;

    public NumberFormatInfo() : this(Cultures.Invariant(), false) { }
    internal NumberFormatInfo(nint handle, bool isReadOnly) => (Handle, IsReadOnly) = (handle, isReadOnly);

    public static NumberFormatInfo InvariantInfo => CultureInfo.InvariantCulture.NumberFormat;
    public static NumberFormatInfo CurrentInfo => CultureInfo.CurrentCulture.NumberFormat;
    public bool IsReadOnly { get; }
    public string PositiveSign { get => Get(CultureField.Plus); set => Set(CultureField.Plus, value); }
    public string NegativeSign { get => Get(CultureField.Minus); set => Set(CultureField.Minus, value); }
    public string NaNSymbol { get => Get(CultureField.NaN); set => Set(CultureField.NaN, value); }
    public string PositiveInfinitySymbol { get => Get(CultureField.Infinity); set => Set(CultureField.Infinity,
        value); }
    public string NegativeInfinitySymbol { get => Get(CultureField.NegativeInfinity); set => Set(
        CultureField.NegativeInfinity, value); }
    public string PerMilleSymbol { get => Get(CultureField.PerMille); set => Set(CultureField.PerMille, value); }
    public string CurrencySymbol { get => Get(CultureField.Currency); set => Set(CultureField.Currency, value); }
    public string PercentSymbol { get => Get(CultureField.Percent); set => Set(CultureField.Percent, value); }

    public int NumberDecimalDigits
    {
        get => int.Parse(Get(CultureField.Number + Decimals));
        set => SetDecimals(CultureField.Number, value);
    }

    public string NumberDecimalSeparator
    {
        get => Get(CultureField.Number + Point);
        set => Set(CultureField.Number + Point, value);
    }

    public string NumberGroupSeparator
    {
        get => Get(CultureField.Number + Separator);
        set => Set(CultureField.Number + Separator, value);
    }

    public int[] NumberGroupSizes
    {
        get => Array.ConvertAll(Get(CultureField.Number + Sizes).ToCharArray(), digit => digit - '0');
        set => Set(CultureField.Number + Sizes, string.Concat(value));
    }

    public int CurrencyDecimalDigits
    {
        get => int.Parse(Get(CultureField.Currency + Decimals));
        set => SetDecimals(CultureField.Currency, value);
    }

    public string CurrencyDecimalSeparator
    {
        get => Get(CultureField.Currency + Point);
        set => Set(CultureField.Currency + Point, value);
    }

    public string CurrencyGroupSeparator
    {
        get => Get(CultureField.Currency + Separator);
        set => Set(CultureField.Currency + Separator, value);
    }

    public int[] CurrencyGroupSizes
    {
        get => Array.ConvertAll(Get(CultureField.Currency + Sizes).ToCharArray(), digit => digit - '0');
        set => Set(CultureField.Currency + Sizes, string.Concat(value));
    }

    public int PercentDecimalDigits
    {
        get => int.Parse(Get(CultureField.Percent + Decimals));
        set => SetDecimals(CultureField.Percent, value);
    }

    public string PercentDecimalSeparator
    {
        get => Get(CultureField.Percent + Point);
        set => Set(CultureField.Percent + Point, value);
    }

    public string PercentGroupSeparator
    {
        get => Get(CultureField.Percent + Separator);
        set => Set(CultureField.Percent + Separator, value);
    }

    public int[] PercentGroupSizes
    {
        get => Array.ConvertAll(Get(CultureField.Percent + Sizes).ToCharArray(), digit => digit - '0');
        set => Set(CultureField.Percent + Sizes, string.Concat(value));
    }

    public static NumberFormatInfo GetInstance(IFormatProvider formatProvider) =>
        formatProvider?.GetFormat(typeof(NumberFormatInfo)) as NumberFormatInfo ?? CurrentInfo;

    public object GetFormat(Type formatType) => formatType == typeof(NumberFormatInfo) ? this : null;
    public object Clone() => new NumberFormatInfo(Handle, false);

    private string Get(CultureField field) => Cultures.RecordOf(Handle).Split('\t')[(int)field];

    private void SetDecimals(CultureField kind, int value)
    {
        if (value is < 0 or > 99)
            throw new ArgumentOutOfRangeException(nameof(value), value,
                "Valid values are between 0 and 99, inclusive.");
        Set(kind + Decimals, value.ToString());
    }

    private void Set(CultureField field, string value)
    {
        string[] fields = Cultures.RecordOf(Handle).Split('\t');
        fields[(int)field] = CultureInfo.Writable(value, IsReadOnly);
        if (value.Contains('\t'))
            throw Errors.Unsupported("ilkit's engine does not support a tab in a culture's symbols.");
        Handle = Cultures.Define(string.Join('\t', fields));
        CultureInfo.TellEngine();
    }
}
