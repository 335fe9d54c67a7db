let mut items = vec![1];
items.psuh(2);
