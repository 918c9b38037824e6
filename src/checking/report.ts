import type { Level } from "../rules/levels.js";

/** Offsets count UTF-16 code units. Lines and columns count from 1, and are those of `start`. */
export interface Span {
  readonly path: string;
  readonly start: number;
  readonly end: number;
  readonly line: number;
  readonly column: number;
}

export interface Fix {
  /** It says so if data that is already stored becomes unreadable. */
  readonly title: string;
  /** In the finding's file. They do not overlap. */
  readonly edits: readonly { readonly start: number; readonly end: number; readonly text: string }[];
}

export interface Finding extends Span {
  readonly rule: string;
  readonly level: Level;
  /** One sentence or two. It never holds a secret. */
  readonly message: string;
  /** The member that holds it, as in `com.example.Vault.seal`. */
  readonly member: string;
  /** The way from the bad value's origin to the finding, which is left out. A step may be in a `.properties` file. */
  readonly steps: readonly (Span & { readonly note: string })[];
  /** Whether the finding, or the origin of its value, is in test code. */
  readonly isTestOnly: boolean;
  readonly fixes: readonly Fix[];
}

/** Code that was not checked in full, and so may hide a finding. */
export interface Gap {
  /** A syntax error, a search that reached its budget, source that is past a limit, or other code that failed. */
  readonly cause: "syntax" | "budget" | "size" | "failure";
  readonly path: string;
  readonly line: number;
}

export interface FileReport {
  /** In the order of the file. */
  readonly findings: readonly Finding[];
  readonly gaps: readonly Gap[];
}

export interface CheckOptions {
  /** By default `android` if the workspace imports Android's classes, and `jdk` otherwise. */
  readonly platform?: "jdk" | "android" | undefined;
  /** By default no file is. */
  readonly isTestCode?: (path: string) => boolean;
}
