package bridge

import (
	"testing"
	"unsafe"
)

// The calls are tested from C, through the built library. These tests reach what C cannot.

func cString(s string) *byte { return unsafe.StringData(s + "\x00") }

func hostText(t *testing.T, s string) address {
	memory := allocate(uint32(len(s)) + 1)
	t.Cleanup(func() { release(memory) })
	return (&writer{text: memory}).string(s)
}

func start(t *testing.T, rules, rule string) (hero Handle, name Name, r *Reply) {
	r = new(Reply)
	var pack Handle
	t.Cleanup(func() { Free(hero); Free(pack); FreeReply(r) })
	file := Cell{kind: kindText, count: uint32(len(rules)), data: hostText(t, rules), name: hostText(t, "a.luck")}
	if Load(&file, 1, &pack, r) != OK || NewActor(pack, 7, &hero, r) != OK || Find(pack, cString(rule), &name, r) != OK {
		t.Fatal(message(r))
	}
	return hero, name, r
}

func message(r *Reply) string {
	text, _ := terminated(at[byte](r.error))
	return text
}

func TestTheLayoutIsThatOfTheHeader(t *testing.T) {
	var r Reply
	got := [...]uintptr{unsafe.Offsetof(r.value.number), unsafe.Offsetof(r.value.data), unsafe.Offsetof(r.value.name), unsafe.Offsetof(r.error), unsafe.Sizeof(r)}
	if got != [...]uintptr{8, 16, 24, 32, 56} {
		t.Errorf("got %v", got)
	}
}

func TestAPanicIsAnErrorAndLetsGoOfTheActor(t *testing.T) {
	hero, die, r := start(t, "rule die = d20", "die")
	if status := r.use(hero, func(*actor) Status { panic("oops") }); status != Internal || message(r) != "a fault in luck itself: oops" {
		t.Errorf("got %d, %q", status, message(r))
	}
	if Roll(hero, die, nil, 0, r) != OK || r.value.number != 14 {
		t.Errorf("got %+v, %s", r.value, message(r))
	}
}

func TestAWornOutSlotIsNotUsedAgain(t *testing.T) {
	var slots table
	first := slots.add(new(entry))
	slots.remove(first)
	slots.spare[0] = lastUse
	slots.remove(slots.add(new(entry)))
	if next := slots.add(new(entry)); next != first+1 || slots.find(first) != nil || slots.find(lastUse) != nil {
		t.Errorf("after %#x came %#x", first, next)
	}
}

func TestABatchThatIsTooLargeIsUndone(t *testing.T) {
	hero, rule, r := start(t, "rule many = 1..50000\nrule big = { die: d20, list: many }", "big")
	if status := RollMany(hero, rule, 1000, nil, 0, r); status != Limit {
		t.Fatalf("got %d, %s", status, message(r))
	}
	if saved := string(handles.find(hero).actor.Save()); saved != string(handles.find(hero).pack.NewActor(7).Save()) {
		t.Errorf("the actor is now:\n%s", saved)
	}
}

func TestAReplyGivesBackWhatALargeAnswerTook(t *testing.T) {
	hero, die, r := start(t, "rule die = d20", "die")
	if RollMany(hero, die, 200_000, nil, 0, r) != OK || r.capacity <= keptReplyBytes || Save(hero, r) != OK || r.capacity > 1000 {
		t.Errorf("it holds %d bytes %s", r.capacity, message(r))
	}
}
