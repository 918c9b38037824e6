import { type CodeIndex, type Found, membersPerFile, type Users } from "../../ir/code-index.js";
import type { Body } from "../../ir/instructions.js";
import { withNested } from "../../ir/nesting.js";
import type { ClassDeclaration, Constant, FieldDeclaration, MethodDeclaration } from "../../platform/declarations.js";
import { derived, memoized } from "../../platform/memoize.js";
import type { TypeSystem } from "../../platform/type-system.js";
import { Bodies, codeOf, fragmentOf, placeOf } from "./bodies.js";
import { CompilationUnit, type Linker } from "./declarations/compilation-unit.js";
import { SourceClass } from "./declarations/source-class.js";
import { type CodeMember, hasModifier, SourceMethod } from "./declarations/source-members.js";
import {
  anonymousSubtypesOf,
  assignmentsTo,
  declarationOf,
  mayMention,
  nearestMatches,
  outsideUsesOf,
  subtypesOf,
  type TextQuery,
  usesOf,
  withDescendants,
} from "./file-search.js";
import { FileSet } from "./file-set.js";
import type { FileView } from "./file-view.js";
import type { JavaParser } from "./parser.js";
import type { Reread, SourceFile } from "./source-file.js";

/** A name that more files than this hold is taken to mean different things in them. */
const MAX_FILES_OF_RARE_NAME = 6;
/** What is parsed takes some 20 bytes a character. Past this it is all dropped, when another file is edited. */
const MAX_PARSED_CHARACTERS = 6_000_000;

/** By the block that is being edited, and by what was looked for. */
const matchingMembers = (): Map<number | undefined, WeakMap<object, CodeMember[]>> => new Map();

/** A workspace of Java source, as the analysis sees it. Files are parsed, and members lowered, on demand. */
export class JavaSources implements CodeIndex, Linker {
  readonly #files = new FileSet(() => this.#forgetDeclarations());
  #units = new Map<SourceFile, CompilationUnit>();
  #declaringFiles = new Map<string, SourceFile[]>();
  #descendants = new Map<SourceClass, string[]>();
  #searches = new Map<number, WeakMap<object, Found<SourceFile>>>();
  readonly #bodies: Bodies;
  #focus: SourceFile | undefined;
  /** A new object after any change to any file, by which paused work knows to stop. */
  revision: object = {};
  /** A key for what is derived from all files but the one in focus. It is new after any change to those. */
  surroundings: object = {};
  /** Counts the times that every declaration was dropped, to be made anew. */
  generation = 0;
  #parsed = new WeakSet<SourceFile>();
  #parsedCharacters = 0;

  constructor(
    readonly types: TypeSystem,
    private readonly parser: JavaParser,
  ) {
    this.#bodies = new Bodies(parser);
  }

  /** The members that could not be lowered, each with its error. */
  get skipped(): ReadonlyMap<string, unknown> {
    return this.#bodies.skipped;
  }

  file(path: string): SourceFile | undefined {
    return this.#files.get(path);
  }

  /** The files that may hold this identifier. */
  filesMentioning(name: string): readonly SourceFile[] {
    return [...this.#files.mentioning(name)];
  }

  /** Whether more can be parsed ahead of time, and leave room for what requests will need. */
  get hasRoom(): boolean {
    return this.#parsedCharacters < MAX_PARSED_CHARACTERS / 2;
  }

  setFile(path: string, text: string, reread?: Reread): void {
    if (this.#focus === undefined || this.#files.get(path) !== this.#focus) {
      if (this.#parsedCharacters > MAX_PARSED_CHARACTERS && !reread) {
        this.#files.release();
        this.#parsed = new WeakSet();
        this.#parsedCharacters = 0;
      }
      this.#forgetSearches();
    }
    this.#files.set(path, text, reread);
    this.revision = {};
  }

  removeFile(path: string): void {
    this.#files.remove(path);
    this.revision = {};
  }

  /**
   * Turns to one file, and returns the members of it that have code. A `view`, such as a repaired buffer, takes the
   * place of its text for all purposes until the next call.
   */
  focusOn(file: SourceFile, view?: FileView): readonly CodeMember[] {
    if (file !== this.#focus) this.#forgetSearches();
    this.#focus = file;
    this.#files.refresh(file, view);
    return this.#unitOf(file).code;
  }

  lower(member: CodeMember): Body | undefined {
    return this.#bodies.of(member);
  }

  /** What was thrown when the member could not be lowered. */
  failureOf(member: CodeMember): unknown {
    return this.skipped.get(placeOf(member));
  }

  /** The offset of the first syntax error in the member's code, if it has one. */
  syntaxErrorIn(member: CodeMember): number | undefined {
    const fragment = fragmentOf(member);
    const parsed = fragment && this.parser.parseFragment(fragment.kind, codeOf(member));
    if (!fragment || !parsed?.errors) return undefined;
    const nodes = [parsed.root];
    for (const node of nodes) if (node.type !== "ERROR") for (const child of node.children) nodes.push(child);
    return fragment.start + (nodes.find(({ type }) => type === "ERROR")?.start ?? 0);
  }

  hasBrokenDeclarations({ view: { outline } }: SourceFile): boolean {
    return outline.isUnclosed || this.parser.parseSkeleton(outline.skeleton).errors > 0;
  }

  /** The lowered member whose code holds this offset of the view. */
  bodyAround(members: readonly CodeMember[], offset: number): Body | undefined {
    const member = members.find((candidate) => {
      const fragment = fragmentOf(candidate);
      return fragment && fragment.start <= offset && offset < fragment.end;
    });
    return member && this.lower(member);
  }

  bodyOf(method: MethodDeclaration): Body | undefined {
    return method instanceof SourceMethod && method.code ? this.lower(method.code) : undefined;
  }

  bodiesUsing(member: MethodDeclaration | FieldDeclaration, maxFiles: number): Users {
    const { owner } = member;
    if (!(owner instanceof SourceClass)) return { items: [], isComplete: true };
    const query = usesOf(member);
    const isLocal = maxFiles === 0 || member.access === "private" || owner.isInsideCode;
    const files = isLocal
      ? { items: [owner.unit.file], isComplete: true }
      : this.#search(
          member,
          owner,
          "parameters" in member || member.isStatic ? query : outsideUsesOf(member, this.#withDescendants(owner)),
          maxFiles,
        );
    const isOwnCode = (code: CodeMember): boolean =>
      code.field === member || (code.owner === owner && code.method?.header === owner.syntax);
    const lists = files.items.map((file) =>
      this.#membersIn(file, member, (code) => isOwnCode(code) || this.#bodies.matches(code, query)),
    );
    const limit = membersPerFile(maxFiles);
    const users = lists.flatMap((members) => members.slice(0, limit));
    const assigns = assignmentsTo(member.name);
    const maySet = (code: CodeMember): boolean => code.role !== "method" || this.#bodies.matches(code, assigns);
    return {
      items: { [Symbol.iterator]: () => this.#bodiesOf(users) },
      setters: { [Symbol.iterator]: () => this.#bodiesOf(users.filter(maySet)) },
      isComplete: files.isComplete && lists.every((members) => members.length <= limit),
    };
  }

  directSubtypes(declaration: ClassDeclaration, maxFiles: number): Found<ClassDeclaration> {
    if (!(declaration instanceof SourceClass) || declaration.simpleName === "") return { items: [], isComplete: true };
    const anonymous = anonymousSubtypesOf(declaration.simpleName);
    const isLocal = hasModifier(declaration.syntax, "private") || hasModifier(declaration.syntax, "final");
    const { items, isComplete } = isLocal
      ? { items: [declaration.unit.file], isComplete: true }
      : this.#search(declaration, declaration, subtypesOf(declaration.simpleName), maxFiles);

    const classes = items.flatMap((file) => [
      ...this.#unitOf(file).allClasses,
      ...Array.from(
        this.#bodiesOf(this.#membersIn(file, declaration, (code) => this.#bodies.matches(code, anonymous))),
        (body) => body.owner,
      ),
    ]);
    const extendsIt = ({ supertypes }: ClassDeclaration): boolean =>
      supertypes.some((type) => type.declaration === declaration);
    return { items: [...new Set(classes)].filter(extendsIt), isComplete };
  }

  findTopLevel(packageName: string, simpleName: string, from: SourceFile): ClassDeclaration | undefined {
    const name = packageName ? `${packageName}.${simpleName}` : simpleName;
    const { platform } = this.types;
    const platformClass = platform.hasPackage(packageName) ? platform.findClass(name) : undefined;
    const siblings = this.#files.inPackage(packageName);
    if (platformClass || !siblings) return platformClass;

    const query = declarationOf(simpleName);
    const files = memoized(this.#declaringFiles, name, () => {
      const mentioning = mayMention(siblings, simpleName);
      const named = mentioning.filter(({ stem }) => stem === simpleName);
      return named.length > 0 ? named : mentioning.filter((file) => file.matches(query));
    });
    // Several modules of a workspace may each have a class of this name.
    for (const file of files.length > 1 ? nearestMatches(files, from, query, MAX_FILES_OF_RARE_NAME) : files) {
      const found = this.#unitOf(file).classes.find((declaration) => declaration.name === name);
      if (found) return found;
    }
    return undefined;
  }

  constantOf(initializer: CodeMember): Constant | undefined {
    return this.#bodies.constantOf(initializer);
  }

  #unitOf(file: SourceFile): CompilationUnit {
    return memoized(this.#units, file, () => {
      if (!this.#parsed.has(file)) this.#parsedCharacters += file.view.text.length;
      this.#parsed.add(file);
      const { root } = this.parser.parseSkeleton(file.view.outline.skeleton);
      return new CompilationUnit(file, root, this);
    });
  }

  /** Which members were wanted for `key` is remembered, except of a block that is being edited. */
  #membersIn(file: SourceFile, key: object, isWanted: (code: CodeMember) => boolean): CodeMember[] {
    const { view } = file;
    const isEdited = (code: CodeMember): boolean => view.editedAt !== undefined && code.syntax?.start === view.editedAt;
    const byEdit = derived(view.base, matchingMembers);
    const matches = memoized(byEdit, view.editedAt, () => new WeakMap<object, CodeMember[]>());
    return memoized(matches, key, () =>
      this.#unitOf(file).code.filter((code) => isEdited(code) || isWanted(code)),
    ).filter((code) => !isEdited(code) || isWanted(code));
  }

  *#bodiesOf(members: readonly CodeMember[]): Generator<Body> {
    for (const member of members) {
      const body = this.lower(member);
      if (body) yield* withNested(body);
    }
  }

  /**
   * The owner's file, the focused file, and the nearest others that match. The focused file is never judged by its
   * stored text, which may hold code that the view has cut off.
   */
  #search(key: object, owner: SourceClass, query: TextQuery, maxFiles: number): Found<SourceFile> {
    const searches = memoized(this.#searches, maxFiles, () => new WeakMap<object, Found<SourceFile>>());
    return memoized(searches, key, () => {
      const home = owner.unit.file;
      const always = new Set([home, this.#focus ?? home]);
      const holders = this.#files.mentioning(query.name);
      const isCommon = holders.size - [...always].filter((file) => holders.has(file)).length > MAX_FILES_OF_RARE_NAME;
      const others = [...(isCommon ? this.#namingFamilyOf(owner) : holders)].filter(
        (file) => holders.has(file) && !always.has(file),
      );
      const nearest = nearestMatches(others, home, query, maxFiles + 1);
      return { items: [...always, ...nearest.slice(0, maxFiles)], isComplete: nearest.length <= maxFiles };
    });
  }

  /** A common name is looked for only where its class, or one above or below it, is named too. */
  #namingFamilyOf(owner: SourceClass): Set<SourceFile> {
    const ancestors = this.types.ancestorsOf(owner).filter((type) => type instanceof SourceClass);
    const files = new Set<SourceFile>();
    for (const name of new Set([...ancestors.map(({ simpleName }) => simpleName), ...this.#withDescendants(owner)])) {
      for (const file of this.#files.mentioning(name)) files.add(file);
    }
    return files;
  }

  #withDescendants(owner: SourceClass): string[] {
    return memoized(this.#descendants, owner, () =>
      withDescendants(owner.simpleName, (name) => this.filesMentioning(name)),
    );
  }

  #forgetDeclarations(): void {
    this.generation++;
    // A map that is only cleared stays among the old objects, and keeps what it held through quick collections.
    this.#units = new Map();
    this.#descendants = new Map();
    this.#declaringFiles = new Map();
    this.#forgetSearches();
  }

  #forgetSearches(): void {
    this.#searches = new Map();
    this.surroundings = {};
  }
}
