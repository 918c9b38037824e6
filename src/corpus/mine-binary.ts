import { createHash } from "node:crypto";
import { judgesOf } from "../checking/binary-judge.js";
import { PropertiesFiles } from "../checking/properties.js";
import { recordsOf } from "../completion/mining/binary-records.js";
import type { OpenedBinary } from "../node/open-binary.js";
import { ExampleWriter } from "./dataset.js";
import type { ProjectInfo } from "./project-files.js";
import { SiteWriter } from "./sites.js";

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
  const [siteFile, exampleFile] = [new SiteWriter(), new ExampleWriter()];
  const fingerprints: string[] = [];
  let [exampleCount, failedMethods] = [0, 0];
  for (const { owner, sites, examples, failed } of recordsOf(program, judgesOf(program, settings), includes)) {
    const fingerprint = createHash("sha256").update(program.contentOf(owner)).digest("base64url").slice(0, 22);
    for (const site of sites) siteFile.add({ ...site, fingerprint });
    for (const example of examples) exampleFile.add({ ...example, fingerprint });
    fingerprints.push(fingerprint);
    exampleCount += examples.length;
    failedMethods += failed;
  }
  siteFile.write(out, info);
  exampleFile.write(out, info);
  return { examples: exampleCount, skippedMethods: failedMethods + program.skipped.size, fingerprints };
}
