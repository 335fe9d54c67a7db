// SELF: Dictionary SortedDictionary

namespace System.Collections.Generic;

public partial class SELF<TKey, TValue>
{
    public sealed partial class KeyCollection
    {
        public partial struct Enumerator { public void Dispose() { } }
    }

    public sealed partial class ValueCollection
    {
        public partial struct Enumerator { public void Dispose() { } }
    }

    public partial struct Enumerator { public void Dispose() { } }
}
