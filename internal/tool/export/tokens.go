package export

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
)

// Token writes a text with no space, and nothing that a string literal, a
// comment or a web page would act on.
func Token(text string) string {
	out := []byte{'\''}
	for _, unit := range utf16.Encode([]rune(text)) {
		switch c := byte(unit); {
		case unit == ' ':
			out = append(out, '~')
		case unit < 0x80 && ('a' <= c|0x20 && c|0x20 <= 'z' || strings.IndexByte("0123456789_.,:!()[]+-=", c) >= 0):
			out = append(out, c)
		default:
			out = fmt.Appendf(out, "%%%04x", unit)
		}
	}
	return string(out)
}

// tokens is a stretch of data.
type tokens []string

func (t *tokens) word(word string) { *t = append(*t, word) }

func (t *tokens) text(text string) { t.word(Token(text)) }

func (t *tokens) int(numbers ...int) {
	for _, n := range numbers {
		t.word(strconv.Itoa(n))
	}
}

func (t *tokens) long(n int64) { t.word(strconv.FormatInt(n, 10)) }

func (t *tokens) flag(set bool) bool {
	if set {
		t.int(1)
	} else {
		t.int(0)
	}
	return set
}

// list writes a count, and then each item.
func list[T any](t *tokens, items []T, write func(T)) {
	t.int(len(items))
	for _, item := range items {
		write(item)
	}
}

// pool numbers distinct stretches, so that each is written once.
type pool struct {
	all     tokens
	indexes map[string]int
}

func (p *pool) add(entry tokens) int {
	id := strings.Join(entry, " ")
	index, known := p.indexes[id]
	if !known {
		if p.indexes == nil {
			p.indexes = make(map[string]int)
		}
		index = len(p.indexes)
		p.indexes[id], p.all = index, append(p.all, entry...)
	}
	return index
}

func (t *tokens) pool(p *pool) {
	t.int(len(p.indexes))
	*t = append(*t, p.all...)
}
