package view

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
)

const mostEvents = 100_000

// Scene is an actor as the page describes it.
type Scene struct {
	// Set holds a value for each name or, for a source, one for each copy.
	Set   map[string][]string `json:"set"`
	After []string            `json:"after"` // events and waits, as for --after
	Seed  uint64              `json:"seed"`  // for triggers that roll
	// Bags is a save that Roll returned. Only what it has drawn from bags counts.
	Bags string `json:"bags"`
}

// Notice is a warning about a scene.
type Notice struct {
	Text    string `json:"text"`
	Setting string `json:"setting,omitempty"` // the name in Set that it is about
	Step    string `json:"step,omitempty"`    // or the item of After
}

// Stage is a scene on one version of a pack.
type Stage struct {
	// Notices tell of the parts of the scene that do not fit the pack, and are left out.
	Notices []Notice

	version string
	scene   Scene
	play    study.Scene
	at      study.At
}

// NewStage checks a scene against a pack. No two packs may share a version.
func NewStage(pack *actor.Pack, version string, scene Scene, limits solve.Limits) *Stage {
	s := &Stage{version: version, scene: scene, play: study.Scene{Pack: pack, Seed: &scene.Seed, Limits: limits}}
	s.play.Estimates.Allowed = true
	for _, name := range slices.Sorted(maps.Keys(scene.Set)) {
		for i, text := range scene.Set[name] {
			if err := s.set(name, i+1, text); err != nil {
				s.leaveOut(Notice{Setting: name}, name+" = "+text, err)
				break
			}
		}
	}
	events := 0
	for _, text := range scene.After {
		steps, err := check.Steps(pack.Program(), "", text)
		if err != nil {
			s.leaveOut(Notice{Step: text}, text, diag.All(err)[0])
			continue
		}
		for _, step := range steps {
			events += step.Times
		}
		if events > mostEvents {
			s.leaveOut(Notice{Step: text}, text, diag.Limitf(diag.Span{}, "the workbench plays at most %d events", mostEvents).Hintf("Start over, or write a scenario."))
			break
		}
		s.play.After = append(s.play.After, steps...)
	}
	return s
}

func (s *Stage) program() *ir.Program { return s.play.Pack.Program() }

func (s *Stage) set(name string, copy int, text string) *diag.Error {
	target, err := study.Target(s.program(), name, nil)
	if err != nil {
		return err
	}
	if target.Source != nil {
		if err := target.Source.CheckCopy(diag.Span{}, copy); err != nil {
			return err
		}
	}
	value, err := target.Accept(diag.Span{}, study.Value(target, text))
	if err == nil {
		s.at = append(s.at, target.With(value))
	}
	return err
}

func (s *Stage) leaveOut(notice Notice, what string, why *diag.Error) {
	const mostNotices = 10
	notice.Text = fmt.Sprintf("%s is left out: %s. %s", diag.Shorten(what, 60), why.Message, why.Hint)
	if len(s.Notices) < mostNotices && !slices.Contains(s.Notices, notice) {
		s.Notices = append(s.Notices, notice)
	}
}

// actor returns a new actor with some settings, after the events and waits.
func (s *Stage) actor(ctx context.Context, at study.At) (*actor.Actor, error) {
	a, err := s.blankActor()
	if err != nil {
		return nil, err
	}
	a.Reseed(s.scene.Seed)
	return a, s.play.Play(ctx, a, at)
}

// blankActor returns an actor that has the pack's defaults, except in its bags.
func (s *Stage) blankActor() (*actor.Actor, error) {
	if s.scene.Bags == "" {
		return s.play.Pack.NewActor(0), nil
	}
	a, _, err := s.play.Pack.Restore("bags", []byte(s.scene.Bags))
	if err != nil {
		return nil, err
	}
	for _, held := range a.Sources() {
		err = errors.Join(err, a.SetRank(held.Source, held.Copy, 0))
	}
	for _, v := range slices.Concat(s.program().Stats, s.program().States) {
		err = errors.Join(err, a.Set(v, v.Default))
	}
	return a, err
}

// without returns the settings of every other name.
func (s *Stage) without(name string) study.At {
	return slices.DeleteFunc(slices.Clone(s.at), func(set ir.Setting) bool { return set.Name() == name })
}
