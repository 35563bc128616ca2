-- Edits a pack through Neovim's own commands, and checks what a user would see.

local function await(what, done)
  assert(vim.wait(60000, done, 10), 'gave up waiting for ' .. what)
end

local function same(got, want)
  assert(vim.deep_equal(got, want), ('got %s, want %s'):format(vim.inspect(got), vim.inspect(want)))
end

local function line(number)
  return vim.fn.getline(number)
end

local function go_to(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search('\\V' .. text, 'c') > 0, 'no ' .. text)
end

local function press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'x', false)
end

-- Waits until a file's diagnostics cover just these texts.
local function marks(name, want)
  local buffer = vim.fn.bufadd(name)
  vim.fn.bufload(buffer)
  await(vim.inspect(want) .. ' in ' .. name, function()
    return vim.deep_equal(want, vim.tbl_map(function(d)
      return (vim.fn.getbufline(buffer, d.lnum + 1)[1] or ''):sub(d.col + 1, d.end_col)
    end, vim.diagnostic.get(buffer)))
  end)
end

local function decorations()
  vim.cmd.redraw() -- which is when lenses are resolved
  return vim.inspect(vim.api.nvim_buf_get_extmarks(0, -1, 0, -1, { details = true }))
end

local told = ''
vim.notify = function(message)
  told = told .. message
end
vim.ui.select = function(items, _, choose)
  choose(items[1], 1)
end

-- As Windows saves them: with a byte-order mark and CRLF.
local function write(name, lines)
  local file = assert(io.open(name, 'wb'))
  file:write('\239\187\191' .. table.concat(lines, '\r\n') .. '\r\n')
  file:close()
end
write('base.luck', { '## How lucky.', 'stat удача = 10', 'table ores from "ores.csv"' })
write('ores.csv', { 'ore,weight', '钻石,1', 'stone,3' })
write('game.luck', {
  'include "base.luck"',
  'rule crit = len(["🎲钻"]) == 1 and chance(удаач / 200)',
  'rule ore=pick o in ores by o.weight',
  'rule gold = d4 + d4 + 100',
})

local status
vim.lsp.config('luck', { on_exit = function(code) status = code end })
vim.cmd.edit('game.luck')
marks('game.luck', { 'удаач' })
local client = vim.lsp.get_clients({ bufnr = 0 })[1]

-- The quick fix.
go_to('удаач')
press('gra')
marks('game.luck', {})
same(line(2), 'rule crit = len(["🎲钻"]) == 1 and chance(удача / 200)')

-- The odds above a rule, and on hover.
await('the lenses', function()
  return decorations():find('5.00%, 1 in 20 at удача = 10', 1, true) ~= nil
end)
go_to('ore=')
press('K')
await('the hover', function()
  return #vim.api.nvim_list_wins() > 1
end)
local float = vim.api.nvim_list_wins()[2]
local hover = table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(float), 0, -1, true), '\n')
assert(hover:find('a row of ores') and hover:find('钻石 +25.00%%'), hover)
vim.api.nvim_win_close(float, true)

-- The odds of a selection.
go_to('d4 + d4')
press('v6lgra<Esc>')
await('the odds of the selection', function()
  return told:find('d4 + d4: mean 5, from 2 to 8', 1, true) ~= nil
end)

-- Completion in a line that is half written.
vim.fn.append('$', 'rule more = len(["🎲"]) + (ore.')
local offered = client:request_sync('textDocument/completion', {
  textDocument = vim.lsp.util.make_text_document_params(),
  position = { line = 4, character = vim.str_utfindex(line(5), 'utf-16') },
}, 60000).result
same(vim.tbl_map(function(item) return item.label end, offered), { 'ore', 'weight' })
vim.lsp.util.apply_text_edits({ offered[2].textEdit }, vim.fn.bufnr(), client.offset_encoding)
same(line(5), 'rule more = len(["🎲"]) + (ore.weight')
marks('game.luck', { '(' })

-- A broken promise shows after a save.
vim.fn.setline(5, 'expect odds(crit) == 6%')
marks('game.luck', {})
vim.cmd('silent write')
marks('game.luck', { 'expect odds(crit) == 6%' })
vim.cmd('5delete')

vim.lsp.buf.format({ timeout_ms = 60000 })
same(line(3), 'rule ore = pick o in ores by o.weight')

local function listed(ask)
  local texts
  ask({ on_list = function(list)
    texts = vim.tbl_map(function(item) return item.text end, list.items)
  end })
  await('a list', function() return texts ~= nil end)
  return texts
end
same(#listed(vim.lsp.buf.document_symbol), 4)
go_to('удача')
same(#listed(function(options) vim.lsp.buf.references(nil, options) end), 2)

-- A rename reaches a file that is not open.
vim.lsp.buf.rename('运')
await('the rename', function()
  return line(2):find('chance(运 / 200)', 1, true) ~= nil
end)
go_to('运')
vim.lsp.buf.definition()
await('the definition', function()
  return vim.fn.expand('%:t') == 'base.luck'
end)
same(vim.fn.getline(1, 3), { '## How lucky.', '@was "удача"', 'stat 运 = 10' })
same(vim.api.nvim_win_get_cursor(0), { 3, 5 })
vim.cmd('silent wall')
same(vim.system({ 'luck', 'odds', 'game.luck', '运' }):wait().stdout, '10\n')

-- A table that another program saves.
write('ores.csv', { 'ore,weight', '钻石,1', '钻石,3' })
marks('ores.csv', { '钻石' })

client:stop()
await('the server to exit', function() return status ~= nil end)
same(status, 0)
print('Neovim is served.\n')
