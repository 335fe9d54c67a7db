let byte = 256;
let same: u8 = byte;
