package mechanics

// These call the player directly, so the compiler may inline it as it would in a game.

func handRarity() Loop {
	p := newPlayer()
	return func(n int) float64 {
		total := 0
		for range n {
			total += textScore(p.rarity().name)
		}
		return float64(total)
	}
}

func handCard() Loop {
	p := newPlayer()
	t := new(turn)
	return func(n int) float64 {
		total := 0.0
		for range n {
			total += p.card(float64(t.base())).score()
		}
		return total
	}
}

func handTranquilizer() Loop {
	p := newPlayer()
	t := new(turn)
	return func(n int) float64 {
		total := 0.0
		for range n {
			total += p.tranquilizer(float64(t.seconds())).score()
		}
		return total
	}
}

func handBlocking() Loop {
	p := newPlayer()
	t := new(turn)
	return func(n int) float64 {
		total := 0
		for range n {
			total += p.blockingRecovery(t.level())
		}
		return float64(total)
	}
}

func handHit() Loop {
	p := newPlayer()
	return func(n int) float64 {
		total := 0
		for range n {
			total += p.hit().score()
		}
		return float64(total)
	}
}

func handCrit() Loop {
	p := newPlayer()
	return func(n int) float64 {
		total := 0
		for range n {
			total += boolScore(p.crit())
		}
		return float64(total)
	}
}

func handDice() Loop {
	p := newPlayer()
	return func(n int) float64 {
		total := 0
		for range n {
			total += p.damage()
		}
		return float64(total)
	}
}

func handPity() Loop {
	p := newPlayer()
	return func(n int) float64 {
		total := 0
		for range n {
			total += textScore(p.wish())
		}
		return float64(total)
	}
}

func handBag() Loop {
	p := newPlayer()
	return func(n int) float64 {
		total := 0
		for range n {
			total += textScore(p.nextPiece())
		}
		return float64(total)
	}
}

func handNested() Loop {
	p := newPlayer()
	return func(n int) float64 {
		total := 0
		for range n {
			total += textScore(p.fireGiant())
		}
		return float64(total)
	}
}

func handTable() Loop {
	p, running := newPlayer(), runningTotals()
	return func(n int) float64 {
		total := 0
		for range n {
			total += p.drop(running)
		}
		return float64(total)
	}
}

func handChanging() Loop {
	p := newPlayer()
	t := new(turn)
	return func(n int) float64 {
		total := 0
		for range n {
			p.luck = float64(t.luck())
			total += textScore(p.rarity().name)
		}
		return float64(total)
	}
}
