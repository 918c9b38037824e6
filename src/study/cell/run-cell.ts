import { availableParallelism } from "node:os";
import { join } from "node:path";
import type { SiteProject } from "../../corpus/sites.js";
import { rankAnalogies } from "../../embeddings/analogies.js";
import { encodeWord2vec } from "../../embeddings/word2vec-text.js";
import { writeAtomically } from "../../jobs/atomic-file.js";
import { EMBEDDINGS } from "../../models/lstm.js";
import { UserError } from "../../platform/errors.js";
import { weightNamed } from "../../tensor/tensor.js";
import { loadTools } from "../../training/job.js";
import { type CaseStudy, loadCaseStudies } from "../cases/load.js";
import type { CellOrder } from "../cell-job.js";
import { type CellResult, saveCell } from "../cell-store.js";
import { type Cell, readsSource } from "../design.js";
import { fingerprintOfSites } from "../inputs.js";
import { LEARNERS } from "../learners/all.js";
import { readProjectsFor, type Split, splitBy, taskCalls } from "../protocols.js";
import { Course } from "./course.js";
import { answerCases, examine, examineOnApps } from "./exams.js";
import { readTestApps } from "./test-apps.js";

interface Data {
  readonly projects: readonly SiteProject[];
  readonly split: Split;
}

type Findings = Pick<CellResult, "exams" | "cases" | "analogies">;

/** Gives the function that trains a cell, examines it, and writes its file. */
export async function cellRunner(report: (line: string) => void): Promise<(order: CellOrder) => Promise<null>> {
  const studies = await loadCaseStudies();
  // Held weakly, since every full collection during a descent would have to go through it.
  let lastRead: { readonly key: string; readonly data: WeakRef<Data> } | undefined;
  return async (order) => {
    const started = performance.now();
    const { cell, inputs, out } = order;
    const key = cell.protocol + inputs.data.fingerprint;
    const dataOf = (): Data => {
      const data = (lastRead?.key === key && lastRead.data.deref()) || readData(order);
      lastRead = { key, data: new WeakRef(data) };
      return data;
    };
    const tools = await loadTools(order.threads ?? availableParallelism(), report, order.device);
    try {
      const course = new Course(cell, () => dataOf().split, {
        tools,
        models: join(out, "models"),
        source: inputs.source,
      });
      const findings = await findingsOf(course, order, dataOf, studies);
      const { curve, epoch: chosenEpoch } = course.fitted;
      saveCell(out, order.id, {
        tokenCount: course.tokenCount,
        trainingCases: course.training.length,
        curve,
        chosenEpoch,
        seconds: Math.round(performance.now() - started) / 1000,
        reduced: [
          ...cutsOf(cell, dataOf().split),
          ...(isStillRising(curve) ? ["it was still improving when it stopped"] : []),
        ],
        ...findings,
      });
      return null;
    } finally {
      await tools.backend.release();
    }
  };
}

function readData({ cell, inputs: { data } }: CellOrder): Data {
  const projects = readProjectsFor(cell.protocol, data.folder);
  requireUnchanged(data.folder, data.fingerprint);
  return { projects, split: splitBy(cell.protocol, projects) };
}

/** Otherwise a cell would be kept under the name of data that it never saw. */
function requireUnchanged(folder: string, fingerprint: string, ...more: readonly string[]): void {
  if (fingerprintOfSites(folder, ...more) !== fingerprint)
    throw new UserError(`${folder} has changed since the study began`);
}

async function findingsOf(
  course: Course,
  order: CellOrder,
  dataOf: () => Data,
  studies: readonly CaseStudy[],
): Promise<Findings> {
  const { cell, inputs } = order;
  if (cell.model === "skip-gram") return rankSkipGram(course, order);
  const model = await LEARNERS[cell.model](course);
  const data = dataOf();
  const apps = inputs.apps && readTestApps(inputs.apps, data.projects);
  if (inputs.apps) requireUnchanged(inputs.apps.folder, inputs.apps.fingerprint, ...[inputs.apps.calls ?? []].flat());
  const exams = {
    ...(await examine(course, model, data.split)),
    ...(apps && (await examineOnApps(course, model, apps))),
  };
  return "scores" in model && !readsSource(cell)
    ? { exams, cases: await answerCases(course, model, studies) }
    : { exams };
}

const SKIP_GRAM_NAMES: Readonly<Record<string, string>> = { bytecode: "byte2vec", slice: "slice2vec", path: "dep2vec" };

async function rankSkipGram(course: Course, { cell, id, out }: CellOrder): Promise<Findings> {
  const embeddings = { tokens: course.encoding.tokens, vectors: weightNamed(await course.embeddings(), EMBEDDINGS) };
  const name = `${SKIP_GRAM_NAMES[cell.reads]}-${cell.protocol}-${id}.txt`;
  writeAtomically(join(out, "embeddings", name), encodeWord2vec(embeddings));
  return { exams: {}, analogies: rankAnalogies(embeddings).map(({ rank, missing }) => ({ rank, missing })) };
}

function cutsOf({ model, settings }: Cell, split: Split): string[] {
  const { maxCalls, maxTestCalls } = settings;
  const cut = (what: string, limit: number, count: number): string[] =>
    limit > 0 && limit < count ? [`${what} ${limit} of ${count} calls`] : [];
  return [
    ...cut("trained on", maxCalls, taskCalls(split.training, settings).length),
    ...(model === "bert" && settings.trainingShare < 1 ? cut("pretrained on", maxCalls, split.training.length) : []),
    ...cut("tested on at most", maxTestCalls, Math.max(split.test.length, split.newProjects.length)),
  ];
}

const STEADY_GAIN = 0.01;

/** Whether the last quarter of the epochs still gained a point. The learning rate falls to zero, so the last alone never does. */
function isStillRising(curve: readonly number[]): boolean {
  const earlier = curve.slice(0, Math.floor(0.75 * curve.length));
  return earlier.length > 0 && Math.max(...curve) - Math.max(...earlier) > STEADY_GAIN;
}
