package bridge

// #include <stdlib.h>
import "C"

import "unsafe"

// allocate returns 0 if there is no memory left, where C.malloc would end the process.
func allocate(size uint32) address { return address(uintptr(C.calloc(C.size_t(size), 1))) }

func release(memory address) { C.free(unsafe.Pointer(at[byte](memory))) }
