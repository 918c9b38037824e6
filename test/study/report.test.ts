import fc from "fast-check";
import { expect, test } from "vitest";
import { renderReport } from "../../src/study/report/render.js";
import { RESULTS_FORMAT } from "../../src/study/results.js";

const measured = (value, more = {}) => ({ status: "measured", value, count: 1200, cell: "c", reduced: [], ...more });

/** `text` stands wherever the results hold free text. */
function resultsWith({ text = "text", entries = [{ strict: measured(0.5) }], unit = "share", isReduced = false } = {}) {
  const source = { paper: "Multi-HyLSTM", part: text };
  const notRun = { status: "not run", why: text };
  const answer = { status: "measured", first: [text], rank: 1, unknown: [text], cell: text, reduced: [text] };
  const verdict = { outcome: "did not hold", difference: -0.02, interval: [-0.031, -0.01], isReduced, unequal: [text] };
  const answers = [answer, notRun].map((one) => ({ model: text, answer: one }));
  const table = { title: text, source, unit, columns: entries.map(() => text), notes: [text] };
  const cell = { id: text, label: text, protocol: "strict", settings: { [text]: text }, reduced: [text] };
  return {
    ...RESULTS_FORMAT,
    preset: { name: text, description: text },
    isReduced,
    data: { projects: 3, sites: 4000 },
    experiments: [
      {
        name: text,
        title: text,
        tables: [{ ...table, rows: [{ label: text, entries }] }],
        cases: [{ title: text, source, purpose: text, sequences: [[text]], expected: text, answers }],
        findings: [{ claim: text, published: 0.032, verdicts: { strict: verdict } }],
      },
    ],
    cells: [[], [0.5], [0.5, 0.5], [0.4, 0.6]].map((curve) => ({
      ...cell,
      trainingCases: 9,
      curve,
      chosenEpoch: curve.length,
      seconds: 1,
    })),
  };
}

const part = (report, pattern) => pattern.exec(report)?.[0] ?? "";
const chartIn = (report) => part(report, /<svg class="chart".*?<\/svg>/s);
const wordsOf = (markup) =>
  markup
    .replace(/<[^>]*>/g, " ")
    .replace(/\s+/g, " ")
    .trim();

test("our figures stand under the paper's, and a reduced or missing one says why", () => {
  const reduced = ["2 epochs, not 10"];
  const entries = [
    {
      published: 0.7035,
      papers: measured(0.912, { reduced }),
      strict: measured(0.7, { interval: [0.65, 0.75], reduced }),
    },
    { published: 0.649, strict: { status: "not run", why: "no weights" } },
  ];
  const report = renderReport(resultsWith({ entries, isReduced: true }));
  expect(wordsOf(part(report, /<table class="figures">.*?<\/ol>/s))).toBe(
    "text text text Published 70.35 64.9 Papers’ protocol 91.2 reduced 1 n = 1,200 – " +
      "Strict 70.0 reduced 1 65.0 to 75.0, n = 1,200 not run 2 Reduced: 2 epochs, not 10 Not run: no weights",
  );
  expect(chartIn(report).match(/(?<=class="mark )[^"]+/g)).toEqual([
    "published",
    "papers hollow",
    "strict hollow",
    "published",
  ]);
  expect(wordsOf(chartIn(report))).toContain("(not run)");
  expect(wordsOf(report)).toContain("+3.2 – did not hold reduced −2.0 (−3.1 to −1.0) Not like for like: text");
  expect(report).toContain("not the papers’ full run");
  expect(renderReport(resultsWith())).not.toContain("not the papers’ full run");
});

test("what all reduced runs of a table share is said once", () => {
  const entries = [["few epochs"], ["few calls", "few epochs"]].map((reduced) => ({
    strict: measured(0.5, { reduced }),
  }));
  expect(wordsOf(renderReport(resultsWith({ entries })))).toContain(
    "In every reduced run here: few epochs. Reduced: as above Reduced: as above; few calls",
  );
});

test.each([
  ["share", [0.6, 0.8, 1], ["60%", "80%", "100%"]],
  ["rank", [1, 10, 100], ["1", "10", "100"]],
])("a %s is drawn at its tick", (unit, values, labels) => {
  const chart = chartIn(
    renderReport(resultsWith({ unit, entries: values.map((value) => ({ strict: measured(value) })) })),
  );
  const ticks = [...chart.matchAll(/translate\((\d+) 0\)"><path class="grid".*?>([\d%]+)</gs)];
  const marks = chart.match(/\d+(?= 0\)"><circle)/g);
  expect(marks.map((x) => ticks.find((tick) => tick[1] === x)?.[2])).toEqual(labels);
});

test("no figure, however extreme, gives a broken number, and what was not measured gives no chart", () => {
  const share = fc.oneof(fc.constantFrom(0, 1), fc.double({ min: 0, max: 1, noNaN: true }));
  const entry = fc.record({ published: share, strict: share.map((value) => measured(value)) }, { requiredKeys: [] });
  const property = fc.property(fc.array(entry, { maxLength: 3 }), (entries) => {
    const report = renderReport(resultsWith({ entries }));
    expect(report).not.toMatch(/NaN|Infinity|undefined|false|\[object/);
    expect(chartIn(report) !== "").toBe(entries.some(({ strict }) => strict));
  });
  fc.assert(property, { seed: 1 });
});

test("text from the results stays text, and the page asks for nothing outside itself", () => {
  const tagsOf = (text) => renderReport(resultsWith({ text })).match(/<\/?\w+|"/g);
  expect(tagsOf(`"'></title><img src=x>&`)).toEqual(tagsOf("plain"));
  expect(renderReport(resultsWith())).not.toMatch(/<script|<link|src=|url\(|@import|href="[^#]/);
});
