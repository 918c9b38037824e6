import { Html } from "./html.js";

export const STYLE = new Html(`
:root { color-scheme: light dark; --page: #fff; --text: #1c2128; --faint: #59636e; --rule: #d5dae0; --band: #6e77810f;
  --papers: #b35900; --strict: #0a62c9; --held: #1a7f37; --failed: #c4222e; --warning: #fff1c2; }
@media (prefers-color-scheme: dark) {
  :root { --page: #14181d; --text: #e4e8ed; --faint: #9aa4af; --rule: #39414b; --band: #ffffff0a;
    --papers: #f0a04b; --strict: #6cb2ff; --held: #56d070; --failed: #ff7f79; --warning: #4a3c0d; }
}
body { max-width: 66rem; margin: 2rem auto; padding: 0 1rem; background: var(--page); color: var(--text);
  font: 15px/1.45 system-ui, sans-serif; overflow-wrap: break-word; }
h2 { margin-top: 2.6rem; padding-top: 1rem; border-top: 2px solid var(--rule); }
h3 { margin: 2rem 0 0; }
a { color: inherit; text-decoration-color: var(--rule); }
code { font-size: .88em; }
dt { font-weight: 600; }
dd { margin: 0 0 .4rem 1.2rem; }
small { display: block; color: var(--faint); font-size: .76rem; font-weight: 400; }
.aside, .notes { margin: .4rem 0 .8rem; color: var(--faint); font-size: .87rem; }
.banner { padding: .7rem 1rem; border-radius: 6px; background: var(--warning); }
.reduced { padding: 0 .3em; border-radius: 3px; background: var(--warning); font-size: .72rem; font-weight: 400;
  white-space: nowrap; }
.missing { color: var(--faint); font-style: italic; font-weight: 400; }
.held { color: var(--held); }
.failed { color: var(--failed); }
.published { color: var(--faint); }
.papers { color: var(--papers); }
.strict { color: var(--strict); }
.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .6rem; text-align: left; vertical-align: top; }
tbody th { font-weight: 400; }
tbody th[scope=rowgroup] { font-weight: 600; }
tbody, table:not(.figures) tbody tr { border-top: 1px solid var(--rule); }
.series, .figures td, .findings td, .cells td { white-space: nowrap; }
.figures small, .findings small.failed { white-space: normal; }
.series { font-size: .87rem; }
.chart { display: block; width: 100%; min-width: 44rem; max-width: 58rem; margin-top: 1rem; font-size: 12px; }
.chart text { fill: var(--text); }
.chart .heading { font-weight: 600; stroke: var(--page); stroke-width: 6px; paint-order: stroke; }
.chart .label { text-anchor: end; }
.chart .tick { fill: var(--faint); text-anchor: middle; }
.grid { stroke: var(--rule); }
.band { fill: var(--band); }
.mark { fill: currentColor; stroke: currentColor; stroke-width: 1.5; }
.hollow { fill: var(--page); }
.curve polyline { fill: none; }
.key { margin-right: 1rem; white-space: nowrap; }
.key svg { width: 14px; vertical-align: -2px; }
`);
