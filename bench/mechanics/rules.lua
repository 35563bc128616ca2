-- The host sets the stats as globals, and gives random() in [0, 1) and below(n).
local random, below, max, floor = random, below, math.max, math.floor

local rarities = {
  { name = "common", weight = 50, bias = 0, mult = 1 },
  { name = "uncommon", weight = 30, bias = 0.01, mult = 1.25 },
  { name = "rare", weight = 15, bias = 0.02, mult = 1.5 },
  { name = "epic", weight = 4, bias = 0.03, mult = 1.75 },
  { name = "legendary", weight = 1, bias = 0.04, mult = 2 },
}
local running = { 0, 0, 0, 0, 0 }

local function rarity_row()
  local effective, total = luck * (1 + luck_mult), 0
  for i = 1, #rarities do
    local r = rarities[i]
    total = total + r.weight * (1 + effective * r.bias)
    running[i] = total
  end
  local drawn = random() * total
  for i = 1, #rarities - 1 do
    if drawn < running[i] then return rarities[i] end
  end
  return rarities[#rarities]
end

function rarity() return rarity_row().name end

function card(base)
  local r = rarity_row()
  return r.name, base * r.mult
end

function tranquilizer(seconds)
  if random() < lucky * 0.01 then return 2 * seconds, "Lucky Shot!" end
  return seconds, ""
end

local blocking_levels = {
  { base = 0.5, heal = 1 }, { base = 0.5, heal = 2 }, { base = 0.5, heal = 3 },
  { base = 0.75, heal = 3 }, { base = 0.75, heal = 4 },
}

function blocking_recovery(perk_level)
  local perk = blocking_levels[perk_level]
  if random() < perk.base + (lucky + gear_luck) * 0.01 then return perk.heal end
  return 0
end

local weapon = { tier = 3, min = 3, max = 16 }

local function damage_roll(least, spread)
  local bonus = 1
  if strength > 10 then bonus = 1 + below(strength - 9) end
  return bonus + least + floor((below(spread + 1) + below(spread + 1) + below(2)) / 2)
end

function hit()
  local least = max(0, weapon.min + level)
  local spread = max(1, weapon.max + level * weapon.tier) - least
  local damage, bonus = damage_roll(least, spread), 0
  for i = 1, max(0, level) + 1 do
    bonus = max(bonus, damage_roll(least, spread) - i - damage)
  end
  return damage, bonus, damage + bonus
end

function crit() return random() < 0.05 + luck * 0.001 end

function damage() return below(6) + below(6) + below(6) + 3 + 2 end

local misses, owed = 0, false

function wish()
  if random() >= 0.006 + 0.06 * max(0, misses - 72) then
    misses = misses + 1
    return "lesser"
  end
  local won = owed or random() < 0.5
  misses, owed = 0, not won
  return won and "featured" or "standard"
end

local pieces, left = { "I", "J", "L", "O", "S", "T", "Z" }, 0

function next_piece()
  if left == 0 then left = #pieces end
  local i = 1 + below(left)
  local piece = pieces[i]
  pieces[i] = pieces[left]
  pieces[left] = piece
  left = left - 1
  return piece
end

local function blanks(slots) return ring_of_wealth and 0 or slots end

local function mega_rare_table()
  local slot = below(15 + blanks(113))
  if slot >= 15 then return "nothing"
  elseif slot < 8 then return "rune spear"
  elseif slot < 12 then return "shield left half" end
  return "dragon spear"
end

local function gem_table()
  local slot = below(65 + blanks(63))
  if slot >= 65 then return "nothing"
  elseif slot < 32 then return "sapphire"
  elseif slot < 48 then return "emerald"
  elseif slot < 56 then return "ruby"
  elseif slot < 59 then return "talisman"
  elseif slot < 61 then return "diamond"
  elseif slot < 63 then return "half a key"
  elseif slot < 64 then return "rune javelins" end
  return mega_rare_table()
end

local function rare_table()
  local slot = below(128)
  if slot < 92 then return "runes, coins or gear"
  elseif slot < 112 then return gem_table()
  elseif slot < 127 then return mega_rare_table() end
  return "dragon med helm"
end

function fire_giant()
  local slot = below(128)
  if slot < 1 then return rare_table()
  elseif slot < 12 then return gem_table() end
  return "its own loot"
end

local totals = totals

function drop()
  local drawn, item, width = random() * totals[#totals], 0, 512
  while width >= 1 do
    local total = totals[item + width]
    if total and total <= drawn then item = item + width end
    width = width / 2
  end
  return item
end
