// What the server sends. The Go types of the same names, in packages view, plot and show, explain the fields.

/**
 * @typedef {{title: string, icon: string, color: string}} Look
 * @typedef {Look & {name: string, doc: string, assumed: string}} About
 * @typedef {{min: number, max: number, step: number, unit: string}} Slider
 * @typedef {About & {kind: "slider" | "switch" | "choice" | "text", default: string, luck: boolean,
 *   slider?: Slider, options?: {value: string, label: string}[]}} Control
 * @typedef {About & {ranks: number, copies: number}} Source
 * @typedef {About & {heeded: string[]}} GameEvent
 * @typedef {About & {params: Control[], random: boolean, reads: string[]}} Rule
 * @typedef {About & {given: string}} Scenario
 * @typedef {{title: string, stats: Control[], states: Control[], sources: Source[], events: GameEvent[],
 *   rules: Rule[], scenarios: Scenario[], changers: Record<string, string[]>}} Outline
 *
 * @typedef {{severity: string, code: string, file: string, line: number, column: number, name: string,
 *   message: string, excerpt: string, hint: string, at?: Record<string, string[]>}} Problem
 * @typedef {{problems: Problem[], kept: number, broken: number, estimated: number}} Findings
 * @typedef {{name: string, version: string, outline: Outline, mistakes?: Problem[], findings?: Findings}} Status
 *
 * @typedef {{label: string, text: string, kind?: string, note?: string, was?: string, change?: string}} Figure
 * @typedef {{label: string, format: string}} Axis
 * @typedef {{x: number, y: number, low?: number, high?: number}} Point
 * @typedef {Look & {id: string, pinned: boolean, points: Point[]}} Series
 * @typedef {{kind: "curves" | "steps" | "columns" | "bars", title: string, note: string, x: Axis, y: Axis,
 *   rows?: Look[], series: Series[]}} Chart
 * @typedef {Look & {id: string, figure: Figure, exact: string, value: number, cells?: Figure[], pinned?: number}} Row
 * @typedef {{figures?: Figure[], rows?: Row[], columns?: string[], spread?: Chart, notes?: string[], random: boolean,
 *   wait: boolean, changed: boolean, problem?: Problem}} Odds
 * @typedef {{along: string, chart?: Chart}} Curve
 *
 * @typedef {{amount: string, source: string, buff: boolean}} Part
 * @typedef {About & {base: string, parts: Part[], total: Figure, clamped: boolean}} Sum
 * @typedef {About & {trigger: string, stacks: number, ends: string, left: number}} Buff
 * @typedef {{text: string, setting?: string, step?: string}} Notice
 * @typedef {{sums: Sum[], buffs: Buff[], due: string, notices: Notice[]}} Actor
 * @typedef {{index: number, key?: string, actor?: Actor, odds?: Odds, curve?: Curve, slow?: boolean,
 *   settled?: boolean}} Update
 *
 * @typedef {{parts: Look[], miss: boolean}} Rolled
 * @typedef {{results: Rolled[], set: Record<string, string[]>, bags: string}} Rolls
 * @typedef {{title: string, measure: string, rows: Row[], fullBar: number, csv: string, warnings?: string[]}} Table
 * @typedef {{runs: number, tables: Table[], charts: Chart[], notes: string[]}} Played
 */

export {};
