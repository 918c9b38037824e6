// What a trained model is asked.

import { isSignature } from "../../models/signature.js";
import { UNKNOWN_ID } from "../../models/vocabulary.js";
import { rowOf } from "../../tensor/tensor.js";
import type { CaseStudy } from "../cases/load.js";
import type { CellResult } from "../cell-store.js";
import type { Model, Scorer } from "../learner.js";
import { atMost, type Call, type Split } from "../protocols.js";
import type { Tally } from "../tallies.js";
import type { Course } from "./course.js";
import { contextsOf } from "./encoding.js";
import type { TestApps } from "./test-apps.js";

export async function examine(course: Course, model: Model, split: Split): Promise<CellResult["exams"]> {
  const { cell, encoding } = course;
  const tally = (calls: readonly Call[]): Promise<Tally[]> =>
    course.examinerOf(encoding.cases(atMost(calls, cell.settings.maxTestCalls))).tally(model);
  const test = await tally(split.test);
  return { test, newProjects: split.newProjects === split.test ? test : await tally(split.newProjects) };
}

export async function examineOnApps(
  course: Course,
  model: Model,
  { calls, missed }: TestApps,
): Promise<CellResult["exams"]> {
  const { encoding } = course;
  const examiner = course.examinerOf(encoding.cases(calls));
  const returned = encoding.tokens.map((token) => (isSignature(token) ? token.slice(token.indexOf("):")) : undefined));
  const wrong = missed.map((group): Tally => ({ group, isKnown: false, total: 1, exact: 0, inSet: 0 }));
  const withType = await examiner.tally(model, (token, { label }) => returned[token] === returned[label]);
  return { apps: [...(await examiner.tally(model)), ...wrong], appsWithReturnType: [...withType, ...wrong] };
}

const SHOWN = 3;

export async function answerCases(
  { cell, encoding }: Course,
  model: Scorer,
  studies: readonly CaseStudy[],
): Promise<CellResult["cases"]> {
  const answers: Record<string, NonNullable<CellResult["cases"]>[string]> = {};
  for (const { title, probe } of studies) {
    const scores = rowOf(await model.scores(encoding.cases([{ ...probe, project: title, group: title }])), 0);
    const order = [...scores.keys()].slice(1).sort((a, b) => (scores[b] as number) - (scores[a] as number));
    answers[title] = {
      first: order.slice(0, SHOWN).map((token) => encoding.tokens[token] as string),
      rank: order.indexOf(encoding.idOf(probe.label)) + 1 || undefined,
      unknown: [...new Set(contextsOf(probe, cell.reads)?.flat())].filter(
        (token) => encoding.idOf(token) === UNKNOWN_ID,
      ),
    };
  }
  return answers;
}
