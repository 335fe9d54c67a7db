.assembly a { }
#include "other.il" // error: cannot include `other.il`
