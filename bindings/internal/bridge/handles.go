package bridge

import (
	"math"
	"sync"
	"sync/atomic"
)

// Handle stands for a pack or an actor. Its lower half is a slot of the table,
// and its upper half counts that slot's uses, so no handle is ever given twice.
type Handle uint64

const (
	nextUse Handle = 1 << 32
	lastUse Handle = math.MaxInt32 * nextUse // the top bit marks a Name
)

// handleError is the error of the status BadHandle.
type handleError string

func (e handleError) Error() string { return string(e) }

const (
	errNoPack  handleError = "this pack was freed, or the handle is not a pack's"
	errNoActor handleError = "this actor was freed, or the handle is not an actor's"
)

// entry is what a handle stands for: an actor and its pack, or a pack alone.
type entry struct {
	handle Handle
	pack   *pack
	actor  *actor
}

// table is read without a lock, since every roll reads it.
type table struct {
	slots atomic.Pointer[[]atomic.Pointer[entry]]
	mu    sync.Mutex
	used  int      // slots, ever
	spare []Handle // the next handle of each slot that is free
}

var handles table

func (t *table) all() []atomic.Pointer[entry] {
	if slots := t.slots.Load(); slots != nil {
		return *slots
	}
	return nil
}

func (t *table) find(h Handle) *entry {
	if slots := t.all(); uint64(uint32(h)) < uint64(len(slots)) {
		if e := slots[uint32(h)].Load(); e != nil && e.handle == h {
			return e
		}
	}
	return nil
}

func (t *table) add(e *entry) Handle {
	t.mu.Lock()
	defer t.mu.Unlock()
	if last := len(t.spare) - 1; last >= 0 {
		e.handle, t.spare = t.spare[last], t.spare[:last]
	} else {
		e.handle = nextUse + Handle(t.used)
		t.used++
	}
	if old := t.all(); t.used > len(old) {
		grown := make([]atomic.Pointer[entry], 2*t.used)
		for i := range old {
			grown[i].Store(old[i].Load())
		}
		t.slots.Store(&grown)
	}
	t.all()[uint32(e.handle)].Store(e)
	return e.handle
}

func (t *table) remove(h Handle) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.find(h) == nil {
		return false
	}
	t.all()[uint32(h)].Store(nil)
	if h < lastUse {
		t.spare = append(t.spare, h+nextUse)
	}
	return true
}

// Free is luck_free.
//
//go:wasmexport free
func Free(h Handle) Status {
	if h == 0 || handles.remove(h) {
		return OK
	}
	return BadHandle
}
