namespace System.Text;

public ref struct SpanLineEnumerator : IDisposable
{
    internal const string LineEndings = "\n\r\f\u0085\u2028\u2029";

    private ReadOnlySpan<char> _rest;
    private bool _hasMore;

    internal SpanLineEnumerator(ReadOnlySpan<char> text)
    {
        _rest = text;
        _hasMore = true;
    }

    public ReadOnlySpan<char> Current { get; private set; }

    public SpanLineEnumerator GetEnumerator() => this;
    void IDisposable.Dispose() { }

    public bool MoveNext()
    {
        if (!_hasMore)
        {
            Current = default;
            return false;
        }
        int end = _rest.IndexOfAny(LineEndings.AsSpan());
        _hasMore = end >= 0;
        Current = _hasMore ? _rest.Slice(0, end) : _rest;
        if (_hasMore) _rest = _rest.Slice(end + (_rest.Slice(end).StartsWith("\r\n".AsSpan()) ? 2 : 1));
        return true;
    }
}
