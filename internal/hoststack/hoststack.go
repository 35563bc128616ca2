// Package hoststack keeps deep recursion from overflowing a WebAssembly host's stack.
//
// There each Go call also takes a frame of the host's stack, which in a browser
// holds only some 2,000. Go drops those frames whenever a goroutine yields, and
// goes on from its own stack, which can grow.
package hoststack

import (
	"runtime"
	"unsafe"
)

// Spare is called by a function that may recurse deeply. Off WebAssembly it compiles to nothing.
func Spare() {
	if runtime.GOARCH == "wasm" {
		yieldIfDeep()
	}
}

// mostBytes of Go's stack are a few hundred frames.
const mostBytes = 16 << 10

// base is where Go's stack stood when the host's was last short. WebAssembly
// has one thread, and a stack that has moved only costs a needless yield.
var base uintptr

func yieldIfDeep() {
	var marker byte
	here := uintptr(unsafe.Pointer(&marker))
	if here > base {
		base = here
	} else if base-here > mostBytes {
		base = here
		runtime.Gosched()
	}
}
