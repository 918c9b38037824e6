import { createHash } from "node:crypto";
import { judgesOf } from "../checking/binary-judge.js";
import { PropertiesFiles } from "../checking/properties.js";
import { recordsOf } from "../completion/mining/binary-records.js";
import type { OpenedBinary } from "../node/open-binary.js";
import { writeProject } from "./dataset.js";
import type { ProjectInfo } from "./project-files.js";
import { writeSites } from "./sites.js";

export interface MinedBinary {
  readonly examples: number;
  readonly skippedMethods: number;
  /** One for each class with a crypto call. */
  readonly fingerprints: string[];
}

/** Writes the sites and the examples of the classes that `includes` accepts. The others are only sliced into. */
export function mineBinary(
  { program, properties }: Pick<OpenedBinary, "program" | "properties">,
  info: ProjectInfo,
  out: string,
  includes: (className: string) => boolean,
): MinedBinary {
  const settings = new PropertiesFiles();
  for (const [path, text] of properties) settings.set(path, text);
  const classes = recordsOf(program, judgesOf(program, settings), includes).map(
    ({ owner, sites, examples, failed }) => {
      const fingerprint = createHash("sha256").update(program.contentOf(owner)).digest("base64url").slice(0, 22);
      const marked = <Item>(item: Item): Item & { fingerprint: string } => ({ ...item, fingerprint });
      return { fingerprint, failed, sites: sites.map(marked), examples: examples.map(marked) };
    },
  );
  const examples = classes.flatMap((one) => one.examples);
  writeSites(
    out,
    info,
    classes.flatMap(({ sites }) => sites),
  );
  writeProject(out, info, examples);
  return {
    examples: examples.length,
    skippedMethods: classes.reduce((count, { failed }) => count + failed, program.skipped.size),
    fingerprints: classes.map(({ fingerprint }) => fingerprint),
  };
}
