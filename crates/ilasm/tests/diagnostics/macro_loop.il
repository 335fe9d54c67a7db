#define LOOP "LOOP" // error: nest more than 64 deep
LOOP
