// What the server sends. The Go types of the same names, in packages view, plot and show, explain the fields.

/**
 * @typedef {{title: string, icon: string, color: string}} Look
 * @typedef {Look & {name: string, doc: string, assumed: string}} About
 * @typedef {Record<string, string[]>} Settings
 * @typedef {{min: number, max: number, step: number, unit: string, marks: number[]}} Slider
 * @typedef {{value: string, label: string}} Option
 * @typedef {About & {kind: "slider" | "switch" | "choice" | "text", default: string, luck?: boolean, base?: boolean,
 *   slider?: Slider, list?: number}} Control
 * @typedef {About & {ranks: number, copies: number, changes: string[]}} Source
 * @typedef {About & {heeded: string[]}} GameEvent
 * @typedef {About & {params: Control[], random: boolean}} Rule
 * @typedef {About & {given: Settings, changes: string[], version: string}} Scenario
 * @typedef {{name: string, title: string, kind: "luck" | "stat" | "state" | "source"}} Axis
 * @typedef {{title: string, stats: Control[], states: Control[], sources: Source[], events: GameEvent[], rules: Rule[],
 *   bags: About[], scenarios: Scenario[], axes: Axis[], lists: Option[][], timed: boolean}} Outline
 *
 * @typedef {{severity: string, code: string, file: string, line: number, column: number, name: string,
 *   message: string, excerpt: string, hint: string, at?: Settings, after?: string[]}} Problem
 * @typedef {{problems: Problem[], kept: number, broken: number, estimated: number}} Findings
 * @typedef {{name: string, version: string, outline: Outline, mistakes?: Problem[], findings?: Findings}} Status
 *
 * @typedef {{label: string, text: string, kind?: string, note?: string, was?: string, change?: string}} Figure
 * @typedef {{label: string, format: string}} Scale
 * @typedef {{x: number, y: number, low?: number, high?: number, label?: string}} Point
 * @typedef {Look & {id: string, pinned: boolean, points: Point[]}} Series
 * @typedef {{kind: "curves" | "steps" | "columns" | "bars", title: string, note: string, x: Scale, y: Scale,
 *   rows?: Look[], series: Series[]}} Chart
 * @typedef {Look & {id: string, figure: Figure, exact: string, value: number, cells?: Figure[], pinned?: number}} Row
 * @typedef {{field?: string, rows: Row[], columns?: string[], note?: string}} Listing
 * @typedef {{expr?: string, title?: string, figures?: Figure[], listings?: Listing[], spread?: Chart, notes?: string[],
 *   pinnedAs?: string, wait: boolean, changed: boolean, warnings?: Problem[], problem?: Problem}} Odds
 * @typedef {{along: string, chart?: Chart, caption: string}} Curve
 *
 * @typedef {{amount: string, source: string, buff: boolean}} Part
 * @typedef {About & {base: string, parts: Part[], total: Figure, clamped: boolean}} Sum
 * @typedef {About & {trigger: string, stacks: number, ends: string, left: number, pinned: boolean}} Buff
 * @typedef {{text: string, setting?: string, step?: string, typed?: string, reason?: string}} Notice
 * @typedef {{setting: string, typed: string, written: string}} Spelling
 * @typedef {{sums: Sum[], buffs: Buff[], due: string, notices: Notice[], spellings?: Spelling[],
 *   positions: Record<string, number>, caption: string, pin: string, removed?: About[]}} Actor
 * @typedef {{expr: string, card: boolean}} Question
 * @typedef {{index: number, key?: string, rollable?: boolean, actor?: Actor, odds?: Odds, curve?: Curve, slow?: boolean,
 *   settled?: boolean}} Update
 *
 * @typedef {{parts: Look[], miss: boolean}} Rolled
 * @typedef {{results: Rolled[], set: Settings, marks: string[], reads: string[], timed: boolean}} Rolls
 * @typedef {{title: string, measure: string, rows: Row[], fullBar: number, csv: string, warnings?: string[]}} Table
 * @typedef {{caption: string, tables: Table[], charts: Chart[], notes: string[]}} Played
 */

export {};
