namespace System.ComponentModel;

public interface INotifyPropertyChanged
{
    event PropertyChangedEventHandler PropertyChanged;
}

public delegate void PropertyChangedEventHandler(object sender, PropertyChangedEventArgs e);

public class PropertyChangedEventArgs(string propertyName) : EventArgs
{
    public virtual string PropertyName { get; } = propertyName;
}
