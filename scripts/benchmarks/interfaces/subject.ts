import { createToolkit, Workspace } from "../../../src/completion/workspace.js";
import { loadAsset } from "../../../src/node/assets.js";
import { listJavaFiles, readSource } from "../../../src/node/source-files.js";
import { mentionsCrypto } from "../../../src/platform/crypto-apis.js";
import { CONSTRUCTOR } from "../../../src/platform/declarations.js";

/** Where the name of a crypto call starts. Lines and columns count from 1. */
export interface CallPlace {
  readonly offset: number;
  readonly line: number;
  readonly column: number;
}

export interface CryptoFile {
  readonly path: string;
  readonly text: string;
  readonly calls: readonly CallPlace[];
}

/** A project, and the places in it at which every interface is asked. */
export interface Subject {
  readonly root: string;
  readonly fileCount: number;
  readonly cryptoFiles: readonly CryptoFile[];
  /** Of the files that have enough calls, or failing that the most, the nearest to 5,000 lines. */
  readonly file: CryptoFile;
  /** Its middle call. */
  readonly cursor: CallPlace;
}

const ENOUGH_CALLS = 8;
const LONG_FILE_LINES = 5000;

export async function subjectOf(root: string): Promise<Subject> {
  const toolkit = await createToolkit(loadAsset);
  const paths = listJavaFiles(root);
  const cryptoFiles = paths.flatMap((path): CryptoFile[] => {
    const text = readSource(path);
    if (!mentionsCrypto(text) || !/\.getInstance\(/.test(text)) return [];
    const workspace = new Workspace(toolkit);
    workspace.setFile(path, text);
    const calls = workspace
      .cryptoCallsIn(path)
      .filter(({ call, offset }) => call.name !== CONSTRUCTOR && text[offset - 1] === ".")
      .map(({ offset, line, column }) => ({ offset, line, column }));
    return calls.length > 0 ? [{ path, text, calls }] : [];
  });
  const richness = ({ calls }: CryptoFile): number => Math.min(calls.length, ENOUGH_CALLS);
  const distance = ({ text }: CryptoFile): number => Math.abs(text.split("\n").length - LONG_FILE_LINES);
  const [file] = cryptoFiles.toSorted((a, b) => richness(b) - richness(a) || distance(a) - distance(b));
  if (!file) throw new Error(`${root} has no crypto call`);
  return { root, fileCount: paths.length, cryptoFiles, file, cursor: middleCallOf(file) };
}

export const middleCallOf = ({ calls }: CryptoFile): CallPlace => calls[calls.length >> 1] as CallPlace;
