package wiki_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/browsertest"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/tool/wiki"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

// The figures are those of the game's own wiki. At rank 20, luck 50 counts as 150: 7 of 214.
func TestStarship(t *testing.T) {
	reads(t, write(t, builtIn(t, "starship"), wiki.Options{}), `
		Card rarity — The chance of legendary rises from 1% at Luck 0 to 4.8% at 1000.
		Luck comes from Artifacts.
		Luck multiplier comes from Luck modifier (+10% a rank, up to +200%).
		Luck | 0 | 50 | 100 | 200 | 500 | 1000
		Rank 20 (200%) | 1% | 3.3% | 4.0% | 4.5% | 4.9% | 5.1%
		In the game’s code: engine/world/leveling.ts (_rollRarity)
		Rarity | Weight | Bias | Mult
		common | 50 | 0 | 1
		legendary | 1 | 4% | 2
		Example. At Luck 50, each chance is a weight divided by the total:
		common | 50 × (1 + 50 × 0) | 50 | 36.2%
		legendary | 1 × (1 + 50 × 4%) | 3 | 2.2%
		Total |  | 138 | 100%
		… Luck multiplier does nothing without base luck: with Luck at 0, it changes no odds.
		Effective luck = Luck × (1 + Luck multiplier)
		Modifier (data/modifiers.ts)
		Artifacts (data/artifacts/)
		Absorption Barrier†7 | 4 | A buff (see below) | …
		Hunter†2,6 | A weapon fires (50/42/35/30 times). | Luck +50/+75/+110/+160 | 6/7/8/10 s
		… | After 6/5/4/3 s with no hit. Hit: The ship takes damage. | … | Until the next hit.
		Triggering a buff again only restarts its timer.
		This is proved: luck cannot change Magnet range, Crystal XP, …
		†2 Passive luck: The luck page gives no amounts. Other pages list five tiers, from 10 to 50; these are the top four.`)
}

// The uses are those of the forum's guide of January 2020.
func TestSWLORListsEveryUseBySkill(t *testing.T) {
	reads(t, write(t, builtIn(t, "swlor-2020"), wiki.Options{}), `
		Lucky roll — The chance is 1% a rank, up to 6%. …
		Lucky first aid — The chance is 0.5% a rank, up to 3%. …
		… Gear luck counts only for Blocking Recovery, Expulsion Maneuver, Reassembly, Scavenging DC and Scavenging.
		Blaster rifle
		Recovery Blast (RecoveryBlast.cs) | Doubles the amount. … | Lucky roll
		Tranquilizer (Tranquilizer.cs) | Doubles the duration; message: “Lucky Shot!” … | Lucky roll
		Mass Tranquilizer … | Doubles the duration; … | Lucky roll
		Force
		Force Push … | Doubles the duration; … | Lucky roll
		Force Speed … | Doubles the duration; … | Lucky roll
		Force Body … | Doubles the amount; … | Lucky roll
		Shield
		Blocking Recovery… | Makes it likelier. … | 50% + 1% a rank of Lucky perk + 1% a point of Gear luck (for example, with level 3)
		Expulsion Maneuver… 20% + 1% a rank of Lucky perk + 1% a point of Gear luck …
		Medicine
		Healing kit duration… | Adds 2 s a rank. The total is 92 s at most. … 94 s at most…
		Force pack duration… | Adds 2 s a rank. …
		Healing kit heal … | Doubles the amount. Needs Immediate Improvement. … | Lucky first aid
		Force pack heal … | Lucky first aid
		Crafting
		Crafting bonus … | Lucky roll
		Crafting (CraftCreateItem.cs) | Makes it likelier. … | From 50% at Lucky rank 0 to 50.21% at 6 (for example, with base 50%)
		Reassembly … | Turns a failure into a success. … | 1% a rank of Lucky perk + 1% per 3 points of Gear luck
		Smelting (CompleteSmelt.cs)
		Smelting… | Adds 1. … | 1% a rank, up to 6%
		Scavenging (OnOpened.cs)
		Scavenging DC… | Takes off 1. … | 1% a rank of Lucky perk + 0.5% a point of Gear luck
		Scavenging†6–9 …
		Lucky perk | 6 | … starting at 6 SP…
		This is proved: luck cannot change … Force Lightning and Force Breach.
		!at its best
		!It ignores
		!instead of
		!let won`)
}

func TestRemixedDungeonLeadsWithTheBonus(t *testing.T) {
	reads(t, write(t, builtIn(t, "remixed-dungeon"), folded), `
		… The weapon glows green.
		Luck bonus†1,2 — The average rises from 1.18 at Weapon level 0 to 7.06 at 10 (with sword as Weapon in hand and Strength 10).
		In the game’s code: Luck.java
		See also
		Enchantments
		Weapons
		Formulas and tables
		Weapon | Tier | Min | Max
		!Gender`)
}

// A browser shows the most words: those of the contents and the charts too.
func TestGamePagesAreShortAndFitAPhone(t *testing.T) {
	limits := map[string]int{"starship": 1200, "swlor-2020": 1200, "remixed-dungeon": 400}
	for name, most := range limits {
		for _, lang := range []string{"en", "ru"} {
			if count := len(strings.Fields(wordsOf(write(t, builtIn(t, name), wiki.Options{Lang: lang})))); count > most {
				t.Errorf("%s has %d words in %s", name, count, lang)
			}
		}
	}
	tab := browsertest.Open(t, "about:blank")
	for name, most := range limits {
		file := filepath.Join(t.TempDir(), "page.html")
		if err := os.WriteFile(file, []byte(page.Formats[1].Render(write(t, builtIn(t, name), folded))), 0o644); err != nil {
			t.Fatal(err)
		}
		tab.Resize(1400, 1000)
		tab.Go("file://" + file)
		if count := len(strings.Fields(tab.Eval("document.body.innerText"))); count > most || count < most/2 {
			t.Errorf("%s has %d words in sight", name, count)
		} else {
			t.Log(name, count)
		}
		tab.Resize(400, 800)
		tab.Eval(`document.querySelectorAll("details").forEach((fold) => (fold.open = true))`)
		tab.Holds(`[...document.querySelectorAll("svg text")].every((e) => 
			parseFloat(getComputedStyle(e).fontSize) * e.ownerSVGElement.getScreenCTM().a >= 10)`)
		tab.Holds("innerWidth === 400 && document.documentElement.scrollWidth <= 400")
		tab.Holds(`[...document.querySelectorAll("main *")].every((e) => e.scrollWidth <= e.clientWidth + 1 ||
			getComputedStyle(e).overflowX === "visible" || e.closest("svg") || getComputedStyle(e).backgroundAttachment.includes("local"))`)
	}
}
