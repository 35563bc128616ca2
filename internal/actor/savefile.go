package actor

import (
	"strconv"
	"strings"
	"time"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sheet"
)

// MaxSaveBytes is the size of the largest save that is read.
const MaxSaveBytes = 64 << 20

// saved is a save as it was written, before any pack gives it meaning.
type saved struct {
	game    string
	seed    uint64
	format  int
	vars    []savedVar
	rows    []savedVar // each value is a list of a key and that row's value
	rolls   map[string]uint64
	drawn   []savedDraw
	sources []*savedSource
}

type savedVar struct {
	keyword, name string
	value         savedValue
}

type savedDraw struct {
	bag    string
	item   savedValue
	copies int64
}

type savedSource struct {
	name       string
	copy, rank int
	triggers   []*savedTrigger
}

type savedTrigger struct {
	key    string
	prints []fingerprint // its own, or none
	buffState
}

const restoreHint = "Restore it from a backup, or start a new actor."

// readSave checks a save's version and checksum, and reads its lines.
func readSave(name string, data []byte) (*saved, error) {
	whole := diag.Span{File: &diag.File{Name: name}}
	if len(data) > MaxSaveBytes {
		return nil, diag.Limitf(whole, "this is larger than %d MB, so it is not read as a save", MaxSaveBytes>>20)
	}
	decoded, err := sheet.Decode(name, data)
	if err != nil {
		return nil, diag.Errorf(whole, "this is damaged, or is not a save: it is not text").Hintf(restoreHint)
	}
	// Git and editors may change line ends.
	text := strings.TrimRight(strings.ReplaceAll(decoded.Text, "\r\n", "\n"), "\n")
	first, _, _ := strings.Cut(text, "\n")
	number, isSave := strings.CutPrefix(first, "luck-save ")
	version, _ := strconv.Atoi(number)
	lastLine := strings.LastIndexByte(text, '\n') + 1
	sum, ended := strings.CutPrefix(text[lastLine:], "end ")
	switch {
	case !isSave || version < 1:
		return nil, diag.Errorf(whole, "this is damaged, or is not a save: it does not start with luck-save and a version").Hintf(restoreHint)
	case version > rowsFormat:
		return nil, diag.Errorf(whole, "this save has format %d, and this release reads up to %d", version, rowsFormat).Hintf("Open it with a newer release.")
	case !ended:
		return nil, diag.Errorf(whole, "this save is truncated: its end line is missing").Hintf(restoreHint)
	case sum != checksum([]byte(text[:lastLine])):
		return nil, diag.Errorf(whole, "this save is damaged: its checksum does not match").Hintf(restoreHint)
	}
	return readFacts(&diag.File{Name: name, Text: text[:lastLine]}, len(first)+1, version)
}

func readFacts(file *diag.File, start, format int) (*saved, error) {
	s := &saved{format: format, rolls: make(map[string]uint64)}
	seen := make(map[string]bool)
	for line := range strings.Lines(file.Text[start:]) {
		f := &fields{rest: strings.TrimSuffix(line, "\n")}
		identity := s.read(f)
		if f.bad || f.rest != "" || seen[identity] {
			return nil, diag.Errorf(diag.Span{File: file, Start: start, End: start + len(line)}, "this save is damaged: this line is malformed or repeated").Hintf(restoreHint)
		}
		seen[identity], start = identity != "", start+len(line)
	}
	if !seen["game"] || !seen["seed"] {
		return nil, diag.Errorf(diag.Span{File: &diag.File{Name: file.Name}}, "this save is damaged: it lacks its game or its seed").Hintf(restoreHint)
	}
	return s, nil
}

// read takes one fact, and returns what no other line may be about, or "".
func (s *saved) read(f *fields) (identity string) {
	switch keyword := f.word(); keyword {
	case "game":
		s.game = f.text(f.all())
		return keyword
	case "seed":
		s.seed = f.number(f.word(), 64)
		return keyword
	case "stat", "state":
		name := f.word()
		s.vars = append(s.vars, savedVar{keyword, name, f.value(f.all())})
		return "var " + name
	case "row":
		row := savedVar{"state", f.word(), f.value(f.all())}
		if s.format >= rowsFormat && row.value.Kind() == ir.List && len(row.value.Items()) == 2 {
			s.rows = append(s.rows, row)
			return "row " + row.name + " " + row.value.Items()[0].String()
		}
	case "rolls":
		count := f.number(f.last(), 64)
		stream := f.text(f.all())
		s.rolls[stream] = count
		return "rolls " + stream
	case "bag":
		name, copies := f.word(), f.number(f.last(), 63)
		s.drawn = append(s.drawn, savedDraw{name, f.value(f.all()), int64(copies)})
		return ""
	case "source":
		source := &savedSource{name: f.word(), copy: f.positive(f.word()), rank: f.positive(f.after("rank"))}
		s.sources = append(s.sources, source)
		return "source " + source.name + " " + strconv.Itoa(source.copy)
	case "trigger":
		return s.readTrigger(f)
	}
	f.bad = true
	return ""
}

func (s *saved) readTrigger(f *fields) (identity string) {
	name, copy := f.word(), f.positive(f.word())
	key := f.word()
	t := &savedTrigger{key: f.text(key), prints: readComment(key)}
	t.count, t.wait = f.number(f.after("count"), 64), f.time(f.after("wait"))
	f.expect("stacks")
	for f.rest != "" && len(t.stacks) < ir.MaxRanks {
		left := f.time(f.word())
		t.stacks, f.bad = append(t.stacks, left), f.bad || left == 0
	}
	for i := len(s.sources) - 1; i >= 0 && i >= len(s.sources)-ir.MaxRanks; i-- {
		if source := s.sources[i]; source.name == name && source.copy == copy {
			source.triggers = append(source.triggers, t)
			return "trigger " + name + " " + strconv.Itoa(copy) + " " + t.key
		}
	}
	f.bad = true
	return ""
}

// fields takes a line apart, and remembers if any part was not as expected.
type fields struct {
	rest string
	bad  bool
}

func (f *fields) word() (word string) {
	word, f.rest, _ = strings.Cut(f.rest, " ")
	f.bad = f.bad || word == ""
	return word
}

func (f *fields) last() string {
	space := strings.LastIndexByte(f.rest, ' ')
	word := f.rest[space+1:]
	f.rest = f.rest[:max(space, 0)]
	return word
}

func (f *fields) all() (rest string) {
	rest, f.rest = f.rest, ""
	return rest
}

func (f *fields) expect(word string) {
	if f.word() != word {
		f.bad = true
	}
}

func (f *fields) after(label string) string {
	f.expect(label)
	return f.word()
}

func (f *fields) number(word string, bits int) uint64 {
	n, err := strconv.ParseUint(word, 10, bits)
	f.bad = f.bad || err != nil
	return n
}

func (f *fields) positive(word string) int {
	n := f.number(word, 31)
	f.bad = f.bad || n == 0
	return int(n)
}

func (f *fields) time(word string) time.Duration {
	if word == "-" {
		return endless
	}
	return time.Duration(f.number(word, 63))
}

func (f *fields) value(written string) savedValue {
	v, ok := check.Literal(written)
	f.bad = f.bad || !ok
	return savedValue{v, readComment(written)}
}

func (f *fields) text(written string) string {
	v := f.value(written)
	f.bad = f.bad || v.Kind() != ir.Text
	return v.Text()
}
