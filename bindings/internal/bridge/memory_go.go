//go:build !cgo

package bridge

import (
	"sync"
	"unsafe"
)

// blocks keeps the host's memory from the garbage collector, which never moves it.
var blocks sync.Map

//go:wasmexport allocate
func allocate(size uint32) address {
	block := make([]uint64, size/8+1)
	memory := address(uintptr(unsafe.Pointer(&block[0])))
	blocks.Store(memory, block)
	return memory
}

//go:wasmexport release
func release(memory address) { blocks.Delete(memory) }
