export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f5f6f8; --card: #fff; --line: #e1e4ea; --quiet: #d5dae2; --text: #171b24; --muted: #5d6677;
  --red: #c4262e; --amber: #a15c00; --amber-fill: #eaa221; --green: #0d7a5b; --violet: #6d42d0;
  --blue: #1f5fd1; --pink: #b52a83;
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #0e1117; --card: #171b24; --line: #2a303d; --quiet: #394152; --text: #e7eaf0;
    --muted: #9aa3b5; --red: #ff7b7b; --amber: #f0b64d; --amber-fill: #f0b64d; --green: #4ccfa3;
    --violet: #b49bff; --blue: #7db0ff; --pink: #f590d0;
  }
}
.would_stop, .deny { --tone: var(--red); --fill: var(--red); }
.noted, .warn { --tone: var(--amber); --fill: var(--amber-fill); }
.blocked, .declined { --tone: var(--blue); --fill: var(--blue); }
.masked { --tone: var(--pink); --fill: var(--pink); }
.pending, .not_run { --tone: var(--muted); --fill: var(--muted); }
.unchecked { --tone: var(--violet); --fill: var(--violet); }
.approved { --tone: var(--green); --fill: var(--green); }

* { box-sizing: border-box; margin: 0; padding: 0; }
[hidden] { display: none !important; }
body {
  max-width: 1180px; margin: auto; padding: 28px 24px; background: var(--page); color: var(--text);
  font: 14px/1.5 Inter, system-ui, "Segoe UI", "PingFang SC", "Noto Sans CJK SC", sans-serif;
  overflow-wrap: anywhere; print-color-adjust: exact;
}
code, pre, .tool .subject, .tool .name { font: 12.5px/21px var(--mono); }
time, dd, .count, .bar b { font-variant-numeric: tabular-nums; }
li { list-style: none; }
h1 { font-size: 15px; font-weight: 400; color: var(--muted); }
h1 b { margin-right: 6px; color: var(--text); }
h2 { font-size: 14px; font-weight: 600; }
main { display: grid; grid-template-columns: minmax(0, 1fr); gap: 12px; }
footer { padding-top: 16px; font-size: 12px; }
.muted, time, dt, thead, .legend { color: var(--muted); }
.headline { margin-bottom: 20px; font-size: 21px; font-weight: 600; line-height: 1.35; letter-spacing: -.01em; }
.card { min-width: 0; padding: 14px 18px; border: 1px solid var(--line); border-radius: 10px; background: var(--card); }
.heading { display: flex; flex-wrap: wrap; gap: 8px 16px; align-items: center; justify-content: space-between; margin-bottom: 10px; }

.totals { display: grid; grid-template-columns: repeat(6, 1fr); gap: 12px; }
.totals .card { display: grid; align-content: space-between; }
dt { font-size: 13px; }
dd { font-size: 28px; font-weight: 600; line-height: 1.25; color: var(--tone, inherit); }

.legend { display: flex; flex-wrap: wrap; gap: 2px 14px; font-size: 12px; }
.legend li { display: flex; gap: 6px; align-items: center; }
.legend .cell { width: 9px; height: 9px; border-radius: 2px; }
.overview { display: flex; flex-wrap: wrap; gap: 10px 18px; font-size: 12px; color: var(--muted); }
.cells { display: flex; flex-wrap: wrap; gap: 3px; margin-bottom: 4px; }
.overview > div { flex: 1 1 auto; }
.cell { border-radius: 4px; background: var(--fill, var(--quiet)); }
a.cell {
  flex: 1 0 auto; min-width: 26px; max-width: 44px; height: 26px; padding: 0 3px;
  color: var(--card); font-size: 11px; line-height: 26px; text-align: center; text-decoration: none;
}
a.cell.clean { color: var(--muted); }
a.cell.noted { color: #171b24; }
.merged a.cell { flex-grow: 0; }
a.cell:hover { opacity: .7; }

.pair { display: grid; grid-template-columns: 1fr 1fr; gap: 12px; }
.chart { display: grid; grid-template-columns: fit-content(60%) 1fr auto; max-height: 320px; overflow-y: auto; }
.bar {
  display: grid; grid-column: 1 / -1; grid-template-columns: subgrid; gap: 12px; align-items: center;
  padding: 2px 0; border: 0; background: none; color: inherit; font: inherit; text-align: left; cursor: pointer;
}
.bar:hover code { text-decoration: underline; }
.bar svg, td svg { width: 100%; height: 12px; fill: var(--fill, var(--muted)); }
.bar b { font-weight: 600; text-align: right; }
table { width: 100%; border-collapse: collapse; overflow-wrap: normal; }
th, td { padding: 6px 0 6px 8px; font-weight: 400; text-align: left; }
th:first-child { padding-left: 0; }
thead th { padding-top: 0; font-size: 12px; }
tbody tr { border-top: 1px solid var(--line); }
.count { text-align: right; }
td.count:is(.warn, .deny, .unchecked) { color: var(--tone); font-weight: 600; }
.zero { color: var(--muted); }

.filters { display: flex; flex: 1 1 80%; flex-wrap: wrap; gap: 6px; }
.filters label { position: relative; padding: 3px 11px; border: 1px solid var(--line); border-radius: 99px; font-size: 13px; cursor: pointer; }
.filters input { position: absolute; inset: 0; width: 100%; height: 100%; opacity: 0; cursor: inherit; }
.filters b { font-weight: 400; opacity: .7; }
.filters label:has(:checked) { border-color: var(--text); background: var(--text); color: var(--card); }
.filters label:has(:focus-visible) { outline: 2px solid var(--blue); outline-offset: 1px; }
#result-count { flex: 1 0 auto; text-align: right; color: var(--muted); font-size: 12px; }
mark { border-radius: 2px; background: #ffe066; color: #171b24; }
blockquote { margin-top: 4px; padding-left: 10px; border-left: 2px solid var(--line); font: 12.5px/1.5 var(--mono); }
.scroll { overflow-x: auto; }
.scroll th, .scroll .count, .scroll .short { white-space: nowrap; }
.scroll :is(th, td) { padding-left: 16px; }
.scroll th:first-child { padding-left: 0; }
.scroll td { vertical-align: top; }
.scroll td:first-child { padding-left: 0; }
td.text { min-width: 160px; overflow-wrap: anywhere; }
td.trend { width: 35%; min-width: 70px; vertical-align: middle; }
.noisy li + li { margin-top: 10px; }
select { max-width: 100%; }
[type=search] { flex: 0 1 260px; }
[type=search], select {
  padding: 5px 10px; border: 1px solid var(--line); border-radius: 7px;
  background: var(--page); color: inherit; font: inherit; font-size: 13px;
}
h3 { margin-top: 14px; padding-bottom: 4px; border-bottom: 1px solid var(--line); font-size: 13px; font-weight: 600; }
time { font-size: 12px; font-weight: 400; line-height: 21px; }
h3 time { margin-left: 8px; }
.step { position: relative; display: grid; grid-template-columns: 56px 10px 140px minmax(0, 1fr) auto; gap: 0 12px; padding: 6px 0; }
.step::before { content: ""; position: absolute; inset: 0 auto 0 72px; border-left: 2px solid var(--line); }
.step:target { border-radius: 6px; outline: 2px solid var(--blue); scroll-margin-top: 30vh; }
.dot { position: relative; height: 10px; margin-top: 6px; border-radius: 50%; background: var(--fill, var(--quiet)); box-shadow: 0 0 0 3px var(--card); }
.name { font-weight: 600; }
.tool .name { color: var(--muted); }
.name i { display: block; font-size: 11px; font-style: normal; line-height: 1.2; }
.subject, pre { white-space: pre-wrap; }
.body p { margin-top: 3px; font-size: 13px; }
.body .muted { margin-left: 4px; font-size: 12px; }
summary { display: block; cursor: pointer; }
summary::after { content: "›"; display: inline-block; margin-left: 6px; color: var(--muted); }
[open] > summary::after { rotate: 90deg; }
pre { margin-top: 4px; padding: 8px 10px; border-radius: 6px; background: var(--page); }
.rule, .badge { border-radius: 5px; background: color-mix(in srgb, var(--fill) 13%, transparent); color: var(--tone); }
.rule { margin-right: 2px; padding: 1px 5px; font-size: 12px; }
.badges { display: flex; flex-direction: column; gap: 4px; align-items: end; }
.badge { padding: 2px 8px; font-size: 12px; font-weight: 600; white-space: nowrap; }

@media (max-width: 860px) {
  body { padding: 16px 12px; }
  .headline { font-size: 18px; }
  .card { padding: 12px; }
  .totals { grid-template-columns: repeat(3, 1fr); gap: 8px; }
  .pair { grid-template-columns: 1fr; }
  table { font-size: 13px; }
  [type=search] { flex-grow: 1; }
  .step { grid-template-columns: 56px 10px minmax(0, 1fr); }
  .body, .badges { grid-column: 3; }
  .badges { grid-row: 2; flex-flow: row wrap; }
  .badge { margin: 2px 0; }
}
`;
