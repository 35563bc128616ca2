// Package bridge is the calls that the C library and the WebAssembly build both
// export. bindings/c/luck.h documents them, and the layout of their data.
//
// Any thread may make any call. None panics, and none keeps a pointer that it
// was given or hands out one that the garbage collector could take back.
package bridge

import (
	"errors"
	"fmt"
	"structs"

	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/internal/ir"
)

// Status is luck_status.
type Status int32

// The statuses.
const (
	OK Status = iota
	Failed
	Limit
	BadHandle
	Internal
)

// Reply is luck_reply: where a call leaves its answer or its error.
type Reply struct {
	_        structs.HostLayout
	value    Cell
	error    address
	memory   address
	capacity uint64
}

const (
	maxReplyBytes = 512 << 20
	// A reply gives back memory beyond this as soon as it needs much less.
	keptReplyBytes = 4 << 20
)

var (
	errNull     = &luck.Error{Message: "a pointer that the call needs is null"}
	errTooLarge = &luck.Error{Message: fmt.Sprintf("the answer is larger than %d MB", maxReplyBytes>>20), Hint: "Ask for less at a time.", Limit: true}
	errNoMemory = &luck.Error{Message: "there is no memory left for the answer", Limit: true}
)

// FreeReply is luck_free_reply.
func FreeReply(r *Reply) {
	if r != nil {
		release(r.memory)
		*r = Reply{}
	}
}

func (r *Reply) reserve(size uint64) error {
	switch {
	case size > maxReplyBytes:
		return errTooLarge
	case size <= r.capacity && r.capacity <= max(keptReplyBytes, 4*size):
		return nil
	}
	FreeReply(r)
	size += size/4 + 256
	if r.memory = allocate(uint32(size)); r.memory == 0 {
		return errNoMemory
	}
	r.capacity = size
	return nil
}

// answer ends a call with a value, or with the error if there is one.
func (r *Reply) answer(v luck.Value, err error) Status {
	if err != nil {
		return r.fail(err)
	}
	if r == nil {
		return OK
	}
	if value := ir.Value(v); isPlain(value) {
		r.value.setPlain(value)
	} else {
		size := extent(value)
		if err := r.reserve(size.bytes()); err != nil {
			return r.fail(err)
		}
		w := writer{cells: r.memory, text: r.memory + address(size.cells*cellBytes)}
		w.write(&r.value, value)
	}
	r.error = 0
	return OK
}

// done ends a call that has no answer.
func (r *Reply) done(err error) Status {
	if err != nil {
		return r.fail(err)
	}
	if r != nil {
		r.value, r.error = Cell{}, 0
	}
	return OK
}

func (r *Reply) fail(err error) Status {
	status := Failed
	if _, bad := errors.AsType[handleError](err); bad {
		status = BadHandle
	} else if fault, ok := errors.AsType[*luck.Error](err); ok && fault.Limit {
		status = Limit
	}
	r.report(err.Error())
	return status
}

func (r *Reply) report(message string) {
	if r == nil {
		return
	}
	r.value, r.error = Cell{}, 0
	if r.reserve(uint64(len(message))+1) == nil {
		r.error = (&writer{text: r.memory}).string(message)
	}
}

// rescue, deferred, keeps a panic from ending the game's process.
func (r *Reply) rescue(status *Status) {
	if cause := recover(); cause != nil {
		*status = r.crash(cause)
	}
}

func (r *Reply) crash(cause any) Status {
	r.report(fmt.Sprint("a fault in luck itself: ", cause))
	return Internal
}
