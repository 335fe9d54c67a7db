namespace System;

public static partial class MemoryExtensions
{
    public static SpanLineEnumerator EnumerateLines(this ReadOnlySpan<char> span) => new SpanLineEnumerator(span);
    public static SpanLineEnumerator EnumerateLines(this Span<char> span) => new SpanLineEnumerator(span);

    public static SpanSplitEnumerator<T> Split<T>(this ReadOnlySpan<T> source, T separator) where T : IEquatable<T> =>
        new SpanSplitEnumerator<T>(source, new[] { separator }, true);

    public static SpanSplitEnumerator<T> Split<T>(this ReadOnlySpan<T> source, ReadOnlySpan<T> separator)
        where T : IEquatable<T> =>
        new SpanSplitEnumerator<T>(source, separator, false);

    public static SpanSplitEnumerator<T> SplitAny<T>(this ReadOnlySpan<T> source, params ReadOnlySpan<T> separators)
        where T : IEquatable<T> =>
        new SpanSplitEnumerator<T>(source, separators.ToArray(), true);

    public ref struct SpanSplitEnumerator<T> : IDisposable where T : IEquatable<T>
    {
        private readonly ReadOnlySpan<T> _separators;
        private readonly bool _takesAny;
        private bool _hasMore;
        private int _next;

        internal SpanSplitEnumerator(ReadOnlySpan<T> source, ReadOnlySpan<T> separators, bool takesAny)
        {
            Source = source;
            _separators = separators;
            (_takesAny, _hasMore) = (takesAny, true);
        }

        public ReadOnlySpan<T> Source { get; }
        public Range Current { get; private set; }

        public SpanSplitEnumerator<T> GetEnumerator() => this;
        void IDisposable.Dispose() { }

        public bool MoveNext()
        {
            if (!_hasMore) return false;
            int found = FindSeparator(Source.Slice(_next));
            _hasMore = found >= 0;
            Current = _next..(_hasMore ? _next + found : Source.Length);
            _next += found + (_takesAny ? 1 : _separators.Length);
            return true;
        }

        /// <summary>Text that is split at any of no characters is split at white space.</summary>
        private int FindSeparator(ReadOnlySpan<T> rest)
        {
            if (!_separators.IsEmpty) return _takesAny ? rest.IndexOfAny(_separators) : rest.IndexOf(_separators);
            for (int i = 0; _takesAny && i < rest.Length; i++)
            {
                if (rest[i] is char c && char.IsWhiteSpace(c)) return i;
            }
            return -1;
        }
    }
}
