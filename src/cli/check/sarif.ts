import { sep } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Sarif from "sarif";
import manifest from "../../../package.json" with { type: "json" };
import type { Excerpt, Notice, Place, Region, ReportedFinding } from "../../checking/results.js";
import { rulePage } from "../../checking/rule-page.js";
import type { CheckPathsResult } from "../../node/check-paths.js";
import { RULES } from "../../rules/all.js";
import type { RuleDescription } from "../../rules/levels.js";
import { placeAfter } from "./places.js";
import { omissions } from "./summary.js";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const ROOT = "SRCROOT";

export function sarifOf({ root, findings, notices, counts }: CheckPathsResult): Sarif.Log {
  const toolExecutionNotifications = [
    ...notices.map(notificationOf),
    ...omissions(counts).map((text): Sarif.Notification => ({ level: "note", message: messageOf(text) })),
  ];
  const run: Sarif.Run = {
    tool: { driver: { name: "Cipherpath", version: manifest.version, rules: RULES.map(descriptorOf) } },
    originalUriBaseIds: { [ROOT]: { uri: pathToFileURL(root + sep).href } },
    columnKind: "utf16CodeUnits",
    invocations: [{ executionSuccessful: counts.skippedInputs === 0, toolExecutionNotifications }],
    results: findings.map(resultOf),
    properties: { counts },
  };
  return { $schema: SCHEMA, version: "2.1.0", runs: [run] };
}

function descriptorOf(rule: RuleDescription): Sarif.ReportingDescriptor {
  return {
    id: rule.id,
    shortDescription: { text: rule.title },
    fullDescription: { text: rule.reason.trim().split("\n\n")[0] ?? rule.title },
    help: { text: rule.reason, markdown: rulePage(rule) },
    defaultConfiguration: { level: rule.level },
    properties: { tags: ["security", `external/cwe/cwe-${rule.cwe}`] },
  };
}

function resultOf(finding: ReportedFinding): Sarif.Result {
  const { path, rule, level, member, fingerprint, frame, steps, fixes, alsoIn } = finding;
  const excerpt = frame.find(({ line }) => line === finding.line);
  const message = messageAt(finding, finding.message);
  const location = locationOf(finding, excerpt);
  const flow = [
    ...steps.map((step) => ({ ...locationOf(step, step.excerpt), message: messageAt(step, step.note) })),
    { ...location, message },
  ];
  return {
    ruleId: rule,
    ruleIndex: RULES.findIndex(({ id }) => id === rule),
    level,
    message,
    locations: [{ logicalLocations: [{ fullyQualifiedName: member, kind: "member" }], ...location }],
    ...(alsoIn && {
      relatedLocations: alsoIn.map((other) => ({
        ...locationOf({ path: other }),
        message: messageOf("The same class."),
      })),
    }),
    partialFingerprints: { "cipherpath/v1": fingerprint },
    ...(steps.length > 0 && { codeFlows: [{ threadFlows: [{ locations: flow.map((location) => ({ location })) }] }] }),
    ...(fixes.length > 0 && {
      fixes: fixes.map(({ title, edits }) => ({
        description: messageOf(title),
        artifactChanges: [
          {
            artifactLocation: artifactOf(path),
            replacements: edits.map((edit) => ({
              deletedRegion: regionOf(edit),
              insertedContent: { text: edit.text },
            })),
          },
        ],
      })),
    }),
  };
}

function notificationOf(notice: Notice): Sarif.Notification {
  const { cause, message } = notice;
  return {
    level: "warning",
    descriptor: { id: cause },
    message: messageAt(notice, message),
    locations: [locationOf(notice)],
  };
}

function locationOf(place: Place & Partial<Region>, excerpt?: Excerpt): Sarif.Location {
  const { path, entry, compiled, line } = place;
  const artifactLocation = artifactOf(path);
  if (!isInBinary(place)) {
    // A snippet's `text` would have to be the file's own, so the masked line is given as its rendering.
    const snippet = excerpt?.text && { snippet: { rendered: { text: excerpt.text } } };
    return { physicalLocation: { artifactLocation, ...(line && { region: { ...regionOf(place), ...snippet } }) } };
  }
  // The line is one of the source, so it is no region of this artifact.
  const properties = { entry, sourceFile: compiled?.sourceFile, line: line || undefined, offset: compiled?.offset };
  const fullyQualifiedName = `${compiled?.className}.${compiled?.methodName}`;
  const logicalLocations = compiled && [
    { fullyQualifiedName, decoratedName: fullyQualifiedName + compiled.descriptor, kind: "member" },
  ];
  return { physicalLocation: { artifactLocation }, ...(logicalLocations && { logicalLocations }), properties };
}

const isInBinary = ({ entry, compiled }: Place): boolean => entry !== undefined || compiled !== undefined;

/** A viewer shows only the file of a place in a binary, so the message gives the rest. */
function messageAt(place: Place, text: string): Sarif.Message {
  return messageOf(isInBinary(place) ? `${text} [${placeAfter(place.path, place)}]` : text);
}

function artifactOf(path: string): Sarif.ArtifactLocation {
  return { uri: path.split("/").map(encodeURIComponent).join("/") || ".", uriBaseId: ROOT };
}

function regionOf({ line, column, endLine, endColumn }: Partial<Region>): Sarif.Region {
  return column ? { startLine: line, startColumn: column, endLine, endColumn } : { startLine: line };
}

/**
 * A single brace would begin a placeholder, and `[text](address)` in a name would be a link (SARIF 2.1.0, sections
 * 3.11.5 and 3.11.6). Other brackets stay bare, since some viewers show the backslashes.
 */
function messageOf(text: string): Sarif.Message {
  const unlinked = text.includes("](") ? text.replace(/[[\]\\]/g, "\\$&") : text;
  return { text: unlinked.replace(/[{}]/g, "$&$&") };
}
