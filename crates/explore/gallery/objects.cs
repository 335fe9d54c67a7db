// Step through this and watch the objects: a
// variable holds only a reference.
Node? list = null;
for (int i = 1; i <= 3; i++)
{
    list = new Node { Value = i, Next = list };
}
Node second = list!.Next!;
second.Value = 20;
Console.WriteLine(list.Next!.Value);

class Node
{
    public int Value;
    public Node? Next;
}
