/** Figures take their colours from these variables, and so follow light, dark and print. */
export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #fff; --ink: #1c2128; --faint: #59636e; --line: #d1d9e0; --wash: #f3f5f7;
  --good: #17692f; --bad: #c01c28; --unsure: #8a5a00; --accent: #2f6fb7;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #12161c; --ink: #e4e9ef; --faint: #9ba5b0; --line: #39424d; --wash: #1d232b;
    --good: #5fcf7d; --bad: #ff8580; --unsure: #e6b84f; --accent: #6cb0f5;
  }
}
body {
  max-width: 56rem; margin: 2rem auto; padding: 0 1rem; background: var(--page); color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere;
}
h1 { font-size: 1.45rem; line-height: 1.3; }
h2 { margin: 0 0 .4rem; color: var(--faint); font-size: .8rem; letter-spacing: .08em; break-after: avoid; }
section { margin: 1.4rem 0; }
section[class] { padding: .8rem 1rem; border-left: 4px solid var(--tone); background: color-mix(in srgb, var(--tone) 7%, var(--page)); }
section[class] h2, p.good, p.bad, p.unsure { color: var(--tone); font-weight: 600; }
.good { --tone: var(--good); }
.bad { --tone: var(--bad); }
.unsure { --tone: var(--unsure); }
p { margin: .3rem 0; }
ul { display: table; margin: .2rem 0; padding: 0; }
li { display: table-row; break-inside: avoid; }
li > * { display: table-cell; padding: .15rem 0; }
li p { margin: 0; }
.mark { padding-right: .6rem; color: var(--faint); text-align: right; white-space: nowrap; }
q, code { font: .9em ui-monospace, monospace; }
q { padding: .05em .25em; border: 1px solid var(--line); border-radius: 4px; background: var(--wash); quotes: none; unicode-bidi: isolate; }
table { margin: .5rem 0; border-collapse: collapse; }
th, td { padding: .2rem 1.2rem .2rem 0; border-bottom: 1px solid var(--line); text-align: left; }
th, figcaption { color: var(--faint); font-size: .9em; font-weight: 400; }
figure { margin: .8rem 0; }
svg { display: block; max-width: 100%; break-inside: avoid; }
svg text { fill: var(--ink); font: 12px system-ui, sans-serif; }
.row { display: grid; grid-template-columns: 26% 1fr 9.5rem; gap: .7rem; align-items: center; margin: .25rem 0; font-size: .87em; break-inside: avoid; }
.plot { position: relative; min-height: 1.2em; }
.plot svg { width: 100%; height: 1.3em; overflow: hidden; }
.plot svg.pods { height: 2.4em; margin-top: 9px; overflow: visible; border-bottom: 1px solid var(--faint); }
.plot svg.nodes { height: 12em; }
.tick, .note, .key { color: var(--faint); }
.tick { position: absolute; transform: translateX(-50%); white-space: nowrap; }
.fails { position: absolute; top: -1px; transform: translateX(-50%); border: 6px solid transparent; border-top: 9px solid var(--bad); }
.plot path { fill: var(--state); vector-effect: non-scaling-stroke; }
.plot .floor { fill: none; stroke: var(--ink); stroke-width: 1.5; stroke-dasharray: 5 4; }
.ready { --state: color-mix(in srgb, var(--accent) 50%, var(--page)); }
.gap { --state: var(--bad); }
.open { --state: color-mix(in srgb, var(--good) 28%, var(--page)); }
.cordoned { --state: color-mix(in srgb, var(--unsure) 45%, var(--page)); }
.draining { --state: var(--accent); }
.empty { --state: var(--line); }
.maintenance { --state: var(--ink); }
.key { margin-right: .7em; white-space: nowrap; }
.key::before { content: ""; display: inline-block; width: .8em; height: .8em; margin-right: .3em; background: var(--state); }
.map { width: 100%; table-layout: fixed; }
.map th:first-child { width: 7rem; }
.map td, .map th { padding: .35rem .6rem .35rem 0; vertical-align: top; }
.map td { line-height: 0; }
.tile { display: inline-block; margin: 1px; padding: .15em .45em; border-radius: 3px; background: var(--state); color: var(--on, var(--ink)); font: 12px/1.4 ui-monospace, monospace; }
.tile:empty { width: 10px; height: 10px; padding: 0; border-radius: 2px; }
.zone { display: grid; grid-template-columns: 7rem 1fr; margin: .5rem 0; }
.bar { display: flex; gap: 1px; font-size: .85em; }
.bar span { min-width: max-content; padding: .1em .4em; background: var(--state); color: var(--on, var(--ink)); }
details { font-size: .87em; }
summary { color: var(--faint); cursor: pointer; }
.plain, .up { --state: color-mix(in srgb, var(--good) 30%, var(--page)); }
.planned, .stranded { --state: color-mix(in srgb, var(--accent) 50%, var(--page)); }
.blocked, .lost { --state: var(--bad); --on: var(--page); }
.down { --state: color-mix(in srgb, var(--bad) 40%, var(--page)); }
.unknown { --state: repeating-linear-gradient(45deg, var(--line) 0 3px, color-mix(in srgb, var(--unsure) 55%, var(--page)) 3px 6px); }
@media (max-width: 36rem) {
  .row { grid-template-columns: 30% 1fr; padding-right: 1rem; }
  .note, .tick:nth-child(even) { display: none; }
}
@media print {
  :root { color-scheme: light; print-color-adjust: exact; }
  body { max-width: none; margin: 0; font-size: 10pt; }
  section { margin: .8rem 0; }
}
`;
