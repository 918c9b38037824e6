import { BinaryProgram } from "../frontends/bytecode/binary-program.js";
import type { ClassSet } from "../frontends/bytecode/compiled.js";
import { type ClassFile, readClassFile } from "../frontends/classfile/class-file.js";
import { ClassFileSet } from "../frontends/classfile/class-file-set.js";
import { Spellings } from "../frontends/classfile/spellings.js";
import { readDex } from "../frontends/dex/dex-file.js";
import { UserError } from "../platform/errors.js";
import type { Platform } from "../platform/platform.js";
import { TypeSystem } from "../platform/type-system.js";
import { type BinaryProblem, type Contents, readContents } from "./archives/contents.js";
import { isBinaryPath, isDex, isProperties } from "./archives/paths.js";

/** One archive, or loose class, DEX and `.properties` files that belong together. */
export interface BinaryInput {
  readonly name: string;
  readonly files: readonly string[];
}

export interface OpenedBinary {
  readonly program: BinaryProgram;
  /** The text of each `.properties` file, by its path. */
  readonly properties: ReadonlyMap<string, string>;
  /** What could not be read. The rest was. */
  readonly problems: readonly BinaryProblem[];
}

/** Throws a `UserError` if the input is past a limit, or is one file that cannot be read. */
export function openBinary(input: string | BinaryInput, platform: Platform): OpenedBinary {
  const files = typeof input === "string" ? [input] : input.files;
  const stranger = files.find((path) => !isBinaryPath(path) && !isProperties(path));
  if (stranger) throw new UserError(`${stranger} is not an archive, a class file or a DEX file`);
  const contents = readContents(files);
  const sets = readClasses(contents);
  const { properties, problems } = contents;
  const fatal = files.length === 1 && problems.find(({ path }) => path === files[0]);
  if (fatal) throw new UserError(fatal.message);
  return { program: new BinaryProgram(new TypeSystem(platform), sets), properties, problems };
}

/** Adds to the problems what does not parse. */
function readClasses({ code, problems }: Contents): ClassSet[] {
  const sets: ClassSet[] = [];
  const classFiles: ClassFile[] = [];
  const spellings = new Spellings();
  for (const { path, bytes } of code) {
    try {
      if (isDex(path)) for (const set of readDex(bytes, path)) sets.push(set);
      else classFiles.push(readClassFile(bytes, path, spellings));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      problems.push({ path, message: error.message });
    }
  }
  const classSet = new ClassFileSet(classFiles);
  return isDex(code[0]?.path ?? "") ? [...sets, classSet] : [classSet, ...sets];
}
