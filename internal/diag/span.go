// Package diag holds places in files, and the errors that point at them.
//
// An error is one value, from which the terminal, JSON and pages all draw.
package diag

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// File is decoded text with the name that messages give it.
type File struct {
	Name string
	Text string

	once   sync.Once
	starts []int // of lines
}

func (f *File) lineStarts() []int {
	f.once.Do(func() {
		at := 0
		for line := range strings.SplitAfterSeq(f.Text, "\n") {
			f.starts = append(f.starts, at)
			at += len(line)
		}
	})
	return f.starts
}

// Span is a range of bytes in a file. The zero Span is no place.
type Span struct {
	File       *File
	Start, End int
}

// To returns the span from the start of s to the end of last.
func (s Span) To(last Span) Span { return Span{s.File, s.Start, last.End} }

// Text returns what is written in the span.
func (s Span) Text() string {
	if s.File == nil {
		return ""
	}
	return s.File.Text[s.Start:s.End]
}

// Contains reports whether inner starts within s.
func (s Span) Contains(inner Span) bool {
	return s.File == inner.File && s.Start <= inner.Start && inner.Start < s.End
}

// Position returns where the span starts, counting lines and characters from
// 1. Both are 0 if there is no place, or the file has no text.
func (s Span) Position() (line, column int) {
	if s.File == nil || s.File.Text == "" {
		return 0, 0
	}
	starts := s.File.lineStarts()
	line, _ = slices.BinarySearch(starts, s.Start+1)
	return line, 1 + utf8.RuneCountInString(s.File.Text[starts[line-1]:s.Start])
}

// Line returns the line on which the span starts.
func (s Span) Line() int {
	line, _ := s.Position()
	return line
}

// FileName returns the name of the span's file, or "" if there is no place.
func (s Span) FileName() string {
	if s.File == nil {
		return ""
	}
	return s.File.Name
}

// String returns file:line:column, or as much of that as is known.
func (s Span) String() string {
	line, column := s.Position()
	return place(s.FileName(), line, column)
}

func place(file string, line, column int) string {
	if line == 0 {
		return file
	}
	return fmt.Sprintf("%s:%d:%d", file, line, column)
}
