import type { ExperimentResult, Verdict } from "../results.js";
import { type Html, html, tableOf } from "./html.js";
import { intervalText, points, SERIES, SERIES_NAMES } from "./wording.js";

const OUTCOME_STYLES: Readonly<Record<Verdict["outcome"], string>> = {
  held: "held",
  "did not hold": "failed",
  inconclusive: "",
  "not run": "missing",
};

export function renderFindings(experiments: readonly ExperimentResult[]): Html | undefined {
  const rows = experiments.flatMap(({ name, findings }) =>
    findings.map(
      ({ claim, published, verdicts }) => html`<tr><th scope="row"><a href="#${name}">${claim}</a></th>
<td>${points(published)}</td><td>${verdictOf(verdicts.papers)}</td><td>${verdictOf(verdicts.strict)}</td></tr>\n`,
    ),
  );
  if (rows.length === 0) return undefined;
  return html`<h2>Which findings held</h2>
<p class="aside">Differences are in percentage points. A finding held if its whole interval is above 0, and did not if
all of it is below.</p>
${tableOf(["The paper’s claim", ...SERIES.map((series) => SERIES_NAMES[series])], html`<tbody>${rows}</tbody>`, "findings")}`;
}

function verdictOf(verdict: Verdict | undefined): Html {
  if (!verdict) return html`<span class="missing">–</span>`;
  const { outcome, difference, interval, isReduced, unequal } = verdict;
  const figures = difference !== undefined && [points(difference), interval && ` (${intervalText(interval, points)})`];
  return html`<b class="${OUTCOME_STYLES[outcome]}">${outcome}</b> ${isReduced && html`<span class="reduced">reduced</span>`}
<small>${figures}</small>${unequal && html`<small class="failed">Not like for like: ${unequal.join("; ")}</small>`}`;
}
