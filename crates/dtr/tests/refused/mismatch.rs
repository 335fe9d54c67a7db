let (a, b) = (1u8, 2u16);
let sum = a + b;
