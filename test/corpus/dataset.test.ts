import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { openDataset, readProjects, writeProject } from "../../src/corpus/dataset.js";
import { UserError } from "../../src/platform/errors.js";
import { seededRandom } from "../../src/tensor/random.js";
import { scratchFolder } from "../support/scratch.js";
import { toyExample } from "../support/toy-corpus.js";

const random = seededRandom(1, "examples");
const examples = [toyExample(random), { ...toyExample(random), features: ['word:ü\n"'], paths: [] }];
const info = { project: "ada+vault", owner: "ada", split: "train" };

test("projects come back as they were last written, for the splits asked for", () => {
  const folder = join(scratchFolder(), "new");
  const empty = { project: "bob+empty", owner: "bob", split: "dev" };
  writeProject(folder, empty, []);
  writeProject(folder, info, examples.slice(1));
  writeProject(folder, info, examples);
  expect(readProjects(folder, ["train"])).toEqual([{ ...info, examples }]);
  expect(readProjects(folder, ["dev"])).toEqual([{ ...empty, examples: [] }]);
  expect(readdirSync(folder)).toEqual(["ada+vault.jsonl.gz", "bob+empty.jsonl.gz"]);
});

test("what an interrupted write left is no project", () => {
  const folder = scratchFolder({ "ada+vault.jsonl.gz.7-a1b2.tmp": "half", "bob+safe.jsonl.gz.7-c3d4.tmp": "half" });
  expect(openDataset(folder)).toEqual([]);
  writeProject(folder, info, examples);
  expect(readProjects(folder, ["train"])).toEqual([{ ...info, examples }]);
});

const edited = (from, to) => (bytes) => gzipSync(gunzipSync(bytes).toString().replace(from, to));

test.each([
  ["truncated", (bytes) => bytes.subarray(0, 50), "unexpected end"],
  ["of another version", edited('"version":1', '"version":2'), "its version is 2"],
  ["short of a line", edited(/\n.*\n$/, "\n"), "1 of 2 examples"],
  ["wrongly labelled", edited(/"label":\d/, '"label":9'), "candidate that is not there"],
])("a file that is %s is named", (_, damage, cause) => {
  const folder = scratchFolder();
  writeProject(folder, info, examples);
  const file = join(folder, "ada+vault.jsonl.gz");
  writeFileSync(file, damage(readFileSync(file)));
  expect(() => readProjects(folder, ["train"])).toThrow(new RegExp(`vault.jsonl.gz: .*${cause}`));
});

test("a folder that is missing or empty is the user's error", () => {
  expect(() => readProjects(scratchFolder(), ["train"])).toThrow(/holds no examples/);
  expect(() => readProjects(join(scratchFolder(), "missing"), ["train"])).toThrow(UserError);
});
