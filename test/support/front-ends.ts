import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { judgesOf } from "../../src/checking/binary-judge.js";
import { BinaryProgram } from "../../src/frontends/bytecode/binary-program.js";
import { readClassFile } from "../../src/frontends/classfile/class-file.js";
import { ClassFileSet } from "../../src/frontends/classfile/class-file-set.js";
import { Spellings } from "../../src/frontends/classfile/spellings.js";
import { DefUse } from "../../src/ir/def-use.js";
import { withNested } from "../../src/ir/nesting.js";
import { loadAsset } from "../../src/node/assets.js";
import { isCryptoClass } from "../../src/platform/crypto-apis.js";
import { Platform } from "../../src/platform/platform.js";
import { TypeSystem } from "../../src/platform/type-system.js";
import { sliceOfCall } from "../../src/representations/representations.js";
import { short, workspaceOf } from "./java.js";
import { writeFiles } from "./scratch.js";

export const types = new TypeSystem(new Platform(loadAsset));

/** The bytes of each class file, by its path, from programs as `programsOf` gives them. */
export function compiled(programs: Record<string, string>, ...options: string[]): Map<string, Uint8Array> {
  const folder = mkdtempSync(join(tmpdir(), "cipherpath-"));
  try {
    const files = Object.fromEntries(Object.entries(programs).map(([name, text]) => [`${name}/A.java`, text]));
    writeFiles(folder, files);
    const quickStart = ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"];
    execFileSync("javac", [...quickStart, "-encoding", "UTF-8", "-nowarn", ...options, ...Object.keys(files)], {
      cwd: folder,
      stdio: "pipe",
    });
    const paths = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith(".class"));
    return new Map(paths.sort().map((path) => [path, readFileSync(join(folder, path))]));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export function programOf(classFiles: Iterable<readonly [string, Uint8Array]>) {
  const spellings = new Spellings();
  const files = Array.from(classFiles, ([path, bytes]) => readClassFile(bytes, path, spellings));
  return new BinaryProgram(types, [new ClassFileSet(files)]);
}

export function sourceAnalysis(text: string) {
  const { workspace, path } = workspaceOf({ "A.java": text });
  const { sources } = workspace;
  const file = workspace.fileAt(path);
  const bodies = sources.focusOn(file).flatMap((member) => sources.lower(member) ?? []);
  const analysis = analysisOf(sources, bodies.flatMap(withNested), workspace.judgeOf(file, { platform: "jdk" }));
  for (const cause of workspace.skipped.values()) throw cause;
  return analysis;
}

/** Of the classes in one package. It equals that of their source. */
export function binaryAnalysis(program, packageName: string) {
  const classes = program.classes.filter(({ name }) => name.startsWith(`${packageName}.`));
  const bodies = new Set(classes.flatMap((declaration) => program.bodiesIn(declaration)));
  const judge = judgesOf(program, undefined, "jdk")(program.findClass(`${packageName}.A`));
  const analysis = analysisOf(program, [...bodies], judge);
  for (const cause of program.skipped.values()) throw cause;
  return analysis;
}

/** Each crypto call's graph and paths, and every ruling, as sorted lines without repeats. */
function analysisOf(index, bodies, judge) {
  const [graphs, paths, rulings] = [new Set(), new Set(), new Set()];
  for (const body of bodies) {
    for (const call of [undefined, ...DefUse.of(body).calls]) {
      const place = call ? `${short(call.method?.owner.name ?? "?")}.${call.name}` : body.name;
      for (const { rule, level, message } of judge.judge(body, call).rulings)
        rulings.add(`${place}: ${rule.id} ${level} ${message}`);
      // Source leaves out the call of a superclass's constructor that has no arguments.
      if (!call || !isCryptoClass(call.method?.owner.name ?? "") || (call.receiver && !call.isVirtual)) continue;
      const slice = sliceOfCall(index, body, call);
      paths.add(
        `${place}: ${slice.paths.map((path) => path.map(({ token }) => short(token)).join(" > ")).join(" | ")}`,
      );
      graphs.add(`${place}${graphText(slice.graph, slice.graph.root, [])}`);
    }
  }
  return { graphs: [...graphs].sort(), paths: [...paths].sort(), rulings: [...rulings].sort() };
}

function graphText(graph, node, above) {
  if (above.includes(node)) return "(again)";
  const inputs = graph.inflowsOf(node).map(({ sources }) => {
    const texts = sources.map((source) => short(source.token) + graphText(graph, source, [...above, node]));
    return [...new Set(texts)].sort().join(" or ");
  });
  return inputs.length > 0 ? `(${inputs.join(", ")})` : "";
}

/** For each crypto call of the whole program, in order, what may reach its first input. */
export function firstInputsIn(program) {
  const sources = [...program.bodiesCalling(isCryptoClass)].flatMap((body) =>
    DefUse.of(body)
      .calls.filter(({ method }) => isCryptoClass(method?.owner.name ?? ""))
      .map((call) => {
        const { graph } = sliceOfCall(program, body, call);
        const tokens = graph.inflowsOf(graph.root)[0]?.sources.map(({ token }) => short(token)) ?? [];
        return tokens.sort().join(" or ");
      }),
  );
  for (const cause of program.skipped.values()) throw cause;
  return sources;
}
