namespace Internal;

/// <summary>The exceptions that many types throw. Calling these keeps their classes from loading early.</summary>
internal static class Errors
{
    public static Exception Null(string name) => new ArgumentNullException(name);
    public static Exception Argument(string message, string name = null) => new ArgumentException(message, name);
    public static Exception OutOfRange(string name, string message = null) =>
        new ArgumentOutOfRangeException(name, message);
    public static Exception OutOfRange(string name, object value, string message) =>
        new ArgumentOutOfRangeException(name, value, message);
    public static Exception Invalid(string message) => new InvalidOperationException(message);
    public static Exception Format(string message) => new FormatException(message);
    public static Exception Overflow(string message = null) => new OverflowException(message);
    public static Exception Unsupported(string message = null) => new NotSupportedException(message);
    public static Exception Disposed(string name, string message) => new ObjectDisposedException(name, message);

    /// <summary>The message is that the value "must" meet the requirement.</summary>
    public static Exception Must(string name, object value, string requirement) =>
        new ArgumentOutOfRangeException(name, value, name + " ('" + value + "') must " + requirement + ".");

    public static Exception Negative(string name, int value) => Must(name, value, "be a non-negative value");
    public static Exception NeedsNonNegative(string name) => OutOfRange(name, "Non-negative number required.");
    public static Exception Index(string name, object value = null) =>
        OutOfRange(name, value,
            "Index was out of range. Must be non-negative and less than the size of the collection.");

    public static Exception Position(string name, object value = null) =>
        OutOfRange(name, value,
            "Index was out of range. Must be non-negative and less than or equal to the size of the collection.");

    public static Exception EmptySpan(string name) => Argument("Span may not be empty.", name);

    public static Exception Count() =>
        OutOfRange("count",
            "Count must be positive and count must refer to a location within the string/array/collection.");

    public static Exception OffsetAndLength() =>
        Argument("Offset and length were out of bounds for the array or count is greater than the number of elements "
            + "from index to the end of the source collection.");

    public static Exception DestinationTooShort() => Argument("Destination is too short.", "destination");

    public static Exception NoRoomInArray() =>
        Argument("Destination array is not long enough to copy all the items in the collection. "
            + "Check array index and length.");

    public static Exception NotVector() =>
        Argument("Only single dimensional arrays are supported for the requested action.", "array");
    public static Exception Modified() => Invalid("Collection was modified; enumeration operation may not execute.");
    public static Exception NotEnumerating() => Invalid("Enumeration has either not started or has already finished.");
    public static Exception NotStarted() => Invalid("Enumeration has not started. Call MoveNext.");
    public static Exception Finished() => Invalid("Enumeration already finished.");
    public static Exception ReadOnly() => Unsupported("Collection is read-only.");
    public static Exception FixedSize() => Unsupported("Collection was of a fixed size.");
    public static Exception KeyNotFound(object key) =>
        new KeyNotFoundException("The given key '" + key + "' was not present in the dictionary.");
    public static Exception DuplicateKey(object key, string name = null) =>
        Argument("An item with the same key has already been added. Key: " + key, name);
    public static Exception MustBe(string type) => Argument("Object must be of type " + type + ".");
    public static Exception MinAboveMax(object min, object max) =>
        Argument("'" + min + "' cannot be greater than " + max + ".");
    public static Exception NegatedMinimum() =>
        Overflow("Negating the minimum value of a twos complement number is invalid.");
    public static Exception Cast(string from, string to) =>
        new InvalidCastException("Invalid cast from '" + from + "' to '" + to + "'.");
}
