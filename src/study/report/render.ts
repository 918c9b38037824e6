import type { ExperimentResult, StudyResults } from "../results.js";
import { renderCase } from "./case.js";
import { renderCells } from "./cells.js";
import { renderFindings } from "./findings.js";
import { type Html, html } from "./html.js";
import { STYLE } from "./style.js";
import { renderTable } from "./table.js";
import { countText, SERIES_NAMES } from "./wording.js";

const TITLE = "Cipherpath study";

/** One file that needs no script and no network. */
export function renderReport(results: StudyResults): string {
  const { experiments, cells } = results;
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${TITLE}</title>
<style>${STYLE}</style>
<body>
${introductionOf(results)}${renderFindings(experiments)}${experiments.map(renderExperiment)}${renderCells(cells)}</body>
</html>
`.markup;
}

function introductionOf({ preset, data, isReduced, experiments }: StudyResults): Html {
  const banner = html`<p class="banner"><b>This is not the papers’ full run.</b> A figure marked “reduced” comes from a
smaller run than the paper’s, and its note says in what way.</p>`;
  return html`<h1>${TITLE}</h1>
<p>${countText(data.sites)} call sites from ${countText(data.projects)} projects, with the preset
<code>${preset.name}</code>: ${preset.description}</p>
${isReduced && banner}
<dl>
<dt class="published">${SERIES_NAMES.published}</dt><dd>The paper’s figure, on its authors’ data.</dd>
<dt class="papers">${SERIES_NAMES.papers}</dt>
<dd>Our figure by their method: a random split, duplicates kept, and the epoch chosen on the test data.
Copied files count each time, although the embedding study counts a copied class once in its bytecode.</dd>
<dt class="strict">${SERIES_NAMES.strict}</dt>
<dd>Our figure on unseen projects, with no duplicates, by exact match, and the epoch chosen on validation data.</dd>
</dl>
<p class="aside">Under a figure stand its 95% confidence interval and its number of test cases.</p>
<nav><ul>${experiments.map(({ name, title }) => html`<li><a href="#${name}">${title}</a></li>`)}</ul></nav>\n`;
}

const renderExperiment = ({ name, title, tables, cases }: ExperimentResult): Html =>
  html`<section id="${name}"><h2>${title}</h2>
<p class="aside"><code>cipherpath study ${name}</code></p>
${tables.map(renderTable)}${cases.map(renderCase)}</section>\n`;
