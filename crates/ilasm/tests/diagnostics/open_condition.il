#ifdef A // error: has no `#endif`
#ifndef B
#else
#endif
