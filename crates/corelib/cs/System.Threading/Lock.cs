namespace System.Threading;

/// <summary>There is only one thread, so it just counts.</summary>
public sealed class Lock
{
    private int _depth;

    public bool IsHeldByCurrentThread => _depth > 0;

    public void Enter() => _depth++;

    public bool TryEnter()
    {
        Enter();
        return true;
    }

    public Scope EnterScope()
    {
        Enter();
        return new Scope(this);
    }

    public void Exit()
    {
        if (_depth == 0) throw new SynchronizationLockException("The calling thread does not hold the lock.");
        _depth--;
    }

    public ref struct Scope
    {
        private Lock _held;

        internal Scope(Lock held) => _held = held;

        public void Dispose()
        {
            _held?.Exit();
            _held = null;
        }
    }
}
