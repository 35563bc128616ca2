package main

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing/fstest"

	"golang.org/x/tools/txtar"

	"github.com/luck-engine/luck/internal/casefile"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/packgen"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/packs"
)

//go:embed edges.txtar
var edges []byte

func (s *script) playAll(generated int) error {
	if err := s.playEdges(); err != nil {
		return err
	}
	if err := s.playCases(); err != nil {
		return err
	}
	for _, name := range packs.Names() {
		path, _ := packs.Path(name)
		prog, err := check.Load(packs.Files(), path, check.Options{})
		if err != nil {
			return err
		}
		if p, wanted := s.begin("built-in/"+name, prog); wanted {
			p.play(400)
		}
	}
	for seed := range uint64(generated) {
		if err := s.playGenerated(seed); err != nil {
			return err
		}
	}
	return nil
}

// begin loads a pack, and makes an actor. What follows depends on the pack's name alone.
func (s *script) begin(name string, prog *ir.Program) (p player, wanted bool) {
	if !strings.Contains(name, s.only) {
		return p, false
	}
	var seed [32]byte
	copy(seed[:], name[max(0, len(name)-len(seed)):])
	p = player{s, rand.New(rand.NewChaCha8(seed))}
	s.load(name, prog)
	s.newActor(p.Uint64())
	return p, true
}

func parse(text string) (*ir.Program, error) { return check.Parse("pack.luck", text, check.Options{}) }

// playEdges rolls every rule of each pack, and opens saves of the one before under those called *-edited.
func (s *script) playEdges() error {
	var saves []string
	for _, file := range txtar.Parse(edges).Files {
		prog, err := parse(string(file.Data))
		if err != nil {
			return fmt.Errorf("%s: %w", file.Name, err)
		}
		p, wanted := s.begin("edges/"+file.Name, prog)
		if !wanted {
			continue
		}
		if strings.HasSuffix(file.Name, "-edited") {
			for _, save := range saves {
				s.restore(save)
				p.play(4)
			}
			continue
		}
		for _, rule := range prog.Rules {
			s.roll(rule.Name)
		}
		saves = nil
		if strings.HasPrefix(file.Name, "limits") {
			continue
		}
		for range 20 {
			saves = append(saves, p.play(15))
			s.restore(p.damage(saves[len(saves)-1]))
		}
		for _, rule := range prog.Rules {
			if rule.Body.Random {
				p.rollOnThresholds(rule, 100)
			}
		}
	}
	return nil
}

// playCases makes a rule of each expression that a case rolls or solves.
func (s *script) playCases() error {
	cases, err := casefile.Read("cmd/luck/testdata/cases")
	for _, c := range cases {
		if c.Args[0] != "roll" && c.Args[0] != "odds" {
			continue
		}
		flags, operands := splitArguments(c.Args[1:])
		prog, err := withRule(c, operands)
		if err != nil {
			continue // it is about a mistake, or asks what no rule can
		}
		if _, wanted := s.begin("cases/"+c.Name, prog); !wanted {
			continue
		}
		seed, _ := strconv.ParseUint(slices.Concat(flags["--seed"], []string{"1"})[0], 10, 64)
		times, _ := strconv.Atoi(slices.Concat(flags["-n"], []string{"3"})[0])
		s.newActor(seed)
		s.describe(flags["--set"], strings.Join(flags["--after"], ""))
		for range min(times, 100) {
			if _, err := s.roll("asked"); err != nil {
				break
			}
		}
		s.save()
	}
	return err
}

func splitArguments(args []string) (flags map[string][]string, operands []string) {
	flags = make(map[string][]string)
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--":
			return flags, append(operands, args[i+1:]...)
		case slices.Contains([]string{"--set", "--after", "--seed", "-n", "--runs", "--within"}, arg):
			i++
			flags[arg] = append(flags[arg], args[i])
		case !strings.HasPrefix(arg, "--"):
			operands = append(operands, arg)
		}
	}
	return flags, operands
}

func withRule(c casefile.Case, operands []string) (*ir.Program, error) {
	files := fstest.MapFS{}
	for name, text := range c.Files {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	text := c.Files["case.luck"]
	if path, builtIn := packs.Path(operands[0]); builtIn && len(operands) > 1 {
		prog, err := check.Load(packs.Files(), path, check.Options{})
		if err != nil {
			return nil, err
		}
		for _, file := range prog.Files {
			files[file.Name] = &fstest.MapFile{Data: []byte(file.Text)}
		}
		text = "include " + strconv.Quote(path)
	}
	files["case.luck"] = &fstest.MapFile{Data: []byte(text + "\nrule asked = (" + operands[len(operands)-1] + "\n)\n")}
	return check.Load(files, "case.luck", check.Options{})
}

// describe does what --set and --after would, as far as they are valid.
func (s *script) describe(sets []string, after string) {
	settings, _ := study.Settings(s.pack.Program(), sets, nil, false)
	copies := make(map[*ir.Source]int)
	for _, setting := range settings {
		if source := setting.Source; source != nil {
			copies[source] = min(copies[source]+1, source.Copies)
			rank, _ := setting.Value().Num().Int64()
			s.equip(source, int(rank), copies[source])
		} else if setting.Var != nil {
			s.set(setting.Var, setting.Value())
		}
	}
	steps, _ := check.Steps(s.pack.Program(), "--after", after)
	for _, step := range steps {
		if step.Event == nil {
			s.advance(ir.Duration(step.Wait))
			continue
		}
		for range min(step.Times, 200) {
			s.fire(step.Event)
		}
	}
}

func (s *script) playGenerated(seed uint64) error {
	text := []string{packgen.PackWith(seed, packgen.AllForms&^packgen.Retries), packgen.PackWith(seed, packgen.AllForms), packgen.PackWithSources(seed)}[seed%3]
	prog, err := parse(text)
	if err != nil {
		return err
	}
	p, wanted := s.begin(fmt.Sprintf("generated/%d.", seed), prog)
	if !wanted {
		return nil
	}
	if seed%3 == 0 {
		s.odds(among(p, prog.Rules...))
	}
	save := p.play(30)
	p.rollOnThresholds(among(p, prog.Rules...), 3)

	// Most edits of one line leave a pack that loads.
	lines := strings.Split(text, "\n")
	i, j := p.IntN(len(lines)), p.IntN(len(lines))
	switch p.IntN(3) {
	case 0:
		lines = slices.Delete(lines, i, i+1)
	case 1:
		lines[i], lines[j] = lines[j], lines[i]
	default:
		lines = strings.Split(packgen.PackWithSources(seed+3), "\n")
	}
	if edited, err := parse(strings.Join(lines, "\n")); err == nil {
		s.load(s.subject.name+"edited", edited)
		s.restore(save)
		p.play(5)
	}
	return nil
}
