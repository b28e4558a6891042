// To learn which C names are types, cgo compiles thousands of lines that use this undeclared name.
// For each of them gcc searches all of windows.h for a spelling to suggest, which takes minutes for
// the OpenGL bindings. Once the name is a struct, the same lines fail at once, and no others do.
#ifndef __ASSEMBLER__
extern struct { int unused; } __cgo_undefined__2;
#endif
