package draw

import (
	"math"
	"testing"

	"github.com/luck-engine/luck/internal/num"
)

func TestPublishedWords(t *testing.T) {
	if got := Seed(7, "ore"); got != 0x0cd6748ea3aba963 {
		t.Errorf("word (0, 0, 0) is %#x", got)
	}
	at := Start(Key(7), Hash("ore"), 1)
	for _, step := range []uint64{DrawStep, DrawStep, DigitStep, DigitStep, DigitStep} {
		at += step
	}
	if got := Mix(at); got != 0x71de096b4c5800ee {
		t.Errorf("word (1, 2, 3) is %#x", got)
	}
}

// supplied returns a roll whose first draw has these digits.
func supplied(digits ...uint64) *Roll {
	words := map[uint64]uint64{}
	for j, digit := range digits {
		words[uint64(j)*DigitStep] = digit
	}
	return &Roll{Words: func(at uint64) uint64 { return words[at] }}
}

// A third is 0x5555… in every digit, so only a later digit can decide.
func TestLaterDigitsDecide(t *testing.T) {
	const third = math.MaxUint64 / 3
	thirds := func(i int) num.Num { return num.Int(int64(i + 1)) }
	for last, want := range map[uint64]int{third - 1: 0, third + 1: 1} {
		if got := supplied(third, third, last).Chance(num.Ratio(1, 3)); got != (want == 0) {
			t.Errorf("chance with last digit %#x is %v", last, got)
		}
		if got := supplied(third, third, last).Below(num.Int(3)); !got.Equal(num.Int(int64(want))) {
			t.Errorf("a d3 with last digit %#x is %v", last, got)
		}
		if got := supplied(third, third, last).Pick(3, thirds); got != want {
			t.Errorf("a pick with last digit %#x is %v", last, got)
		}
	}
}

func TestEndsOfTheRange(t *testing.T) {
	if supplied(0).Chance(num.Zero) || !supplied(math.MaxUint64).Chance(num.One) {
		t.Error("a certain chance went the other way")
	}
	running := []int64{0, 5, 5}
	for _, word := range []uint64{0, math.MaxUint64} {
		if got := supplied(word).Pick(3, func(i int) num.Num { return num.Int(running[i]) }); got != 1 {
			t.Errorf("word %#x picked item %d, which has no weight", word, got)
		}
	}
	if got, want := supplied(1<<63).Below(num.Pow10(30)), num.Pow10(29).Mul(num.Int(5)); !got.Equal(want) {
		t.Errorf("half of 10^30 is %v", got)
	}
}
