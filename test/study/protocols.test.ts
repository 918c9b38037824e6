import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { writeSites } from "../../src/corpus/sites.js";
import { Encoding } from "../../src/study/cell/encoding.js";
import { Examiner } from "../../src/study/cell/examiner.js";
import { cellOf } from "../../src/study/design.js";
import { readProjectsFor, splitBy, taskCalls } from "../../src/study/protocols.js";
import { zeros } from "../../src/tensor/tensor.js";
import { scratchFolder } from "../support/scratch.js";

const siteOf = (line, more) => ({ label: "call", file: "src/A.java", line, column: 1, ...more });
const projectOf = (owner, name, count, split = "train") => ({
  project: `${owner}+${name}`,
  owner,
  split,
  sites: Array.from({ length: count }, (_, line) => siteOf(line)),
});
const keysOf = (calls) => calls.map(({ project, line }) => `${project}:${line}`);
const ownersOf = (calls) => new Set(calls.map(({ project }) => project.split("+")[0]));

describe("the splits", () => {
  const corpora = fc
    .array(fc.integer({ min: 2, max: 12 }), { minLength: 6, maxLength: 30 })
    .map((counts) => counts.map((count, index) => projectOf(`owner${index >> 1}`, index, count)));

  test("the strict one parts training, validation and test by owner, and loses no call", () => {
    fc.assert(
      fc.property(corpora, (projects) => {
        const { training, choosing, test } = splitBy("strict", projects);
        const parts = [training, choosing, test];
        expect(parts.map(({ length }) => length)).not.toContain(0);
        expect(parts.flatMap((part) => [...ownersOf(part)])).toHaveLength(Math.ceil(projects.length / 2));
        expect(new Set(parts.flatMap(keysOf)).size).toBe(projects.flatMap(({ sites }) => sites).length);
      }),
      { seed: 1, numRuns: 30 },
    );
  });

  test("the papers' one takes a fifth of the calls of the same projects, and chooses the epoch on them", () => {
    const projects = [projectOf("a", 1, 50), projectOf("b", 1, 50), projectOf("c", 1, 7, "dev")];
    const { training, choosing, test, newProjects } = splitBy("papers", projects);
    expect([training.length, test.length, newProjects.length]).toEqual([80, 20, 7]);
    expect(choosing).toBe(test);
    expect(ownersOf(test)).toEqual(new Set(["a", "b"]));
    expect(new Set([...keysOf(training), ...keysOf(test)]).size).toBe(100);
  });

  test("only the papers' one keeps a copied file, and neither keeps tests or weak code", () => {
    const data = scratchFolder();
    const copy = siteOf(1, { fingerprint: "same" });
    const unusable = [siteOf(3, { weakness: "context" }), siteOf(4, { file: "src/test/ATest.java" })];
    for (const owner of ["a", "b", "c"]) writeSites(data, projectOf(owner, 1, 0), [copy, siteOf(2)]);
    writeSites(data, projectOf("0", 1, 0, "dev"), [copy, siteOf(2), ...unusable]);
    const linesOfNew = (protocol) =>
      splitBy(protocol, readProjectsFor(protocol, data)).newProjects.map(({ line }) => line);
    expect(linesOfNew("papers").sort()).toEqual([1, 2]);
    expect(linesOfNew("strict")).toEqual([2]);
  });

  test("too few owners are refused", () => {
    expect(() => splitBy("strict", [projectOf("a", 1, 5), projectOf("b", 1, 5)])).toThrow("has 2 owners; it needs 3");
  });

  test("scarce data is that of a few owners, and lies within a larger share", () => {
    const { training } = splitBy(
      "strict",
      Array.from({ length: 28 }, (_, index) => projectOf(`owner${index}`, 1, 10)),
    );
    const [small, large] = [0.1, 0.5].map((trainingShare) => taskCalls(training, { trainingShare }));
    expect([small.length, ownersOf(small).size]).toEqual([Math.ceil(training.length / 10), 2]);
    expect(large).toEqual(expect.arrayContaining(small));
  });
});

describe("the cases", () => {
  const call = (label, allPaths) => ({ ...siteOf(1), project: "p", group: "g", label, allPaths });
  const TRAINING = [call("x", [["a", "b"], ["a", "b"], ["c"]]), call("y", [["c"], ["a", "rare", "b"]]), call("z", [])];
  const encodingOf = (protocol, settings) =>
    new Encoding(cellOf({ model: "lstm", reads: "path", minCount: 2, ...settings }, protocol), TRAINING);
  const spelt = ({ tokens }, ids) => ids.map((id) => tokens[id]).join(" ");

  test("a token must recur in two calls, and every call is a word", () => {
    const encoding = encodingOf("strict");
    expect(encoding.tokens.slice(1)).toEqual(["a", "b", "c", "x", "y", "z"]);
    expect(encoding.cases([TRAINING[1]]).map(({ sequences }) => spelt(encoding, sequences[0]))).toEqual(["c", "a b"]);
  });

  test("by the strict protocol a call counts once, and by the papers' each of its paths does", () => {
    const worthsBy = (protocol) =>
      encodingOf(protocol)
        .cases(TRAINING)
        .map(({ worth }) => worth);
    expect(worthsBy("strict")).toEqual([0.5, 0.5, 0.5, 0.5, 1]);
    expect(worthsBy("papers")).toEqual([1, 1, 1, 1, 1, 1]);
  });

  test("sequence completion wants the second half, up to the call", () => {
    const encoding = encodingOf("strict", { model: "seq2seq" });
    const [{ sequences, label, rest }] = encoding.cases([call("x", [["a", "b", "c", "a"]])]);
    expect([spelt(encoding, sequences[0]), spelt(encoding, [label, ...rest])]).toEqual(["a b c", "a x"]);
  });

  test.each([
    ["the right call", call("x", [["c"]]), "x", { isKnown: true, exact: 1, inSet: 1 }],
    ["another that followed the same path", call("x", [["c"]]), "y", { isKnown: true, exact: 0, inSet: 1 }],
    ["one that never did", call("x", [["c"]]), "z", { isKnown: true, exact: 0, inSet: 0 }],
    ["a wrong call after a new path", call("x", [["b", "c"]]), "y", { isKnown: false, exact: 0, inSet: 0 }],
    ["any call after no path", call("x", []), "z", { isKnown: false, exact: 0, inSet: 0 }],
    ["the unknown token, for a call that is no word", call("new", [["b"]]), "new", { exact: 0, inSet: 0 }],
  ])("the examiner judges %s", async (_, asked, answer, expected) => {
    const encoding = encodingOf("papers");
    const scores = zeros([1, encoding.tokens.length]);
    scores.data[encoding.idOf(answer)] = 1;
    const examiner = new Examiner(encoding.cases([asked]), encoding.cases(TRAINING), 8);
    expect(await examiner.tally({ scores: async () => scores })).toMatchObject([expected]);
  });
});
