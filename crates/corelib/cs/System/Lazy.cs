using System.Threading;

namespace System;

public class Lazy<T>
{
    private readonly bool _keepsFailure;
    private Func<T> _factory;
    private Exception _failure;
    private bool _isCreating;
    private T _value;

    public Lazy() => _factory = Activator.CreateInstance<T>;
    public Lazy(bool isThreadSafe) : this() { }
    public Lazy(LazyThreadSafetyMode mode) : this() { }
    public Lazy(T value) => _value = value;
    public Lazy(Func<T> valueFactory) : this(valueFactory, LazyThreadSafetyMode.None) { }
    public Lazy(Func<T> valueFactory, bool isThreadSafe) : this(valueFactory) { }

    public Lazy(Func<T> valueFactory, LazyThreadSafetyMode mode)
    {
        Check.NotNull(valueFactory);
        _factory = valueFactory;
        _keepsFailure = mode != LazyThreadSafetyMode.PublicationOnly;
    }

    public bool IsValueCreated => _factory is null;
    public T Value => _factory is null ? _value : Create();

    public override string ToString() => IsValueCreated ? _value.ToString() : "Value is not created.";

    private T Create()
    {
        if (_failure is not null) throw _failure;
        if (_isCreating) throw Errors.Invalid("ValueFactory attempted to access the Value property of this instance.");
        _isCreating = _keepsFailure;
        try
        {
            _value = _factory();
        }
        catch (Exception failure) when (_keepsFailure)
        {
            _failure = failure;
            throw;
        }
        _factory = null;
        return _value;
    }
}
