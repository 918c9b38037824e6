import type { ClassDeclaration, FieldDeclaration, MethodDeclaration } from "../platform/declarations.js";
import type { TypeSystem } from "../platform/type-system.js";
import type { Body } from "./instructions.js";

/** What a front end offers the analysis. Bodies are lowered when they are first asked for. */
export interface CodeIndex {
  readonly types: TypeSystem;
  /** Absent for a method that has no code, or that could not be analysed. */
  bodyOf(method: MethodDeclaration): Body | undefined;
  /** The bodies that may use the member, nearest first, from its own file and up to `maxFiles` others. */
  bodiesUsing(member: MethodDeclaration | FieldDeclaration, maxFiles: number): Users;
  /** The classes that name this one as a supertype, nearest first. */
  directSubtypes(declaration: ClassDeclaration, maxFiles: number): Found<ClassDeclaration>;
}

export interface Found<Item> {
  readonly items: readonly Item[];
  /** False if a limit may have left some out. */
  readonly isComplete: boolean;
}

/** To be read no further than needed, since each body may be lowered when it is reached. */
export interface Users extends Pick<Found<Body>, "isComplete"> {
  readonly items: Iterable<Body>;
  /** If given, it leaves out of `items` some methods that do not assign the field. */
  readonly setters?: Iterable<Body>;
}

/** How many members of one file a search reads. It grows with the search's limit on files. */
export const membersPerFile = (maxFiles: number): number => Math.max(24, 4 * maxFiles);
