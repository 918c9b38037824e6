import type { CodeIndex, Found, Users } from "../../ir/code-index.js";
import type { Body } from "../../ir/instructions.js";
import { withNested } from "../../ir/nesting.js";
import type { ClassDeclaration, FieldDeclaration, MethodDeclaration } from "../../platform/declarations.js";
import { memoized } from "../../platform/memoize.js";
import type { TypeSystem } from "../../platform/type-system.js";
import { BinaryClass } from "./binary-class.js";
import { BinaryField, BinaryMethod, CLASS_INITIALIZER } from "./binary-members.js";
import { Bodies } from "./bodies.js";
import { contentOf, wordsOf } from "./class-text.js";
import { closureClassOf } from "./closure-classes.js";
import type { ClassSet, MemberQuery } from "./compiled.js";
import { classNameOf, splitDescriptor } from "./descriptors.js";
import { linkClasses } from "./linker.js";
import { LAMBDA_FACTORY } from "./lowering/dynamic-calls.js";
import { MemberSearch, methodsUsing, type QueryOfClass, resolvingTo } from "./member-search.js";
import { UserSearch } from "./user-search.js";

/** Where a position of a body is in the binary. */
export interface BinaryPlace {
  readonly entry: string;
  readonly className: string;
  /** As the binary has it, such as `lambda$run$0` or `<clinit>`. */
  readonly methodName: string;
  readonly descriptor: string;
  readonly sourceFile: string | undefined;
  readonly line: number | undefined;
  /** In the method's code, in the units of its format. */
  readonly offset: number;
}

type ClassFilter = (declaration: BinaryClass) => boolean;
type OwnerFilter = (owner: string) => boolean;
type MethodFilter = (owner: string, name: string) => boolean;

const ALL = (): boolean => true;
const NOTHING: Found<never> = { items: [], isComplete: true };

/** The classes of a binary, as the analysis sees them. A method is decoded and lowered when it is first asked for. */
export class BinaryProgram implements CodeIndex {
  /** Of several with one name, the first is the one that other classes use. */
  readonly classes: readonly BinaryClass[];
  /** What could not be decoded or lowered, as `entry: class.method`, each with its error. */
  readonly skipped = new Map<string, unknown>();
  readonly #search: MemberSearch;
  readonly #bodies: Bodies;
  readonly #users: UserSearch;
  readonly #words = new Map<BinaryClass, ReadonlySet<string>>();

  constructor(
    readonly types: TypeSystem,
    sets: readonly ClassSet[],
  ) {
    this.classes = linkClasses(types, sets, this.skipped);
    this.#search = new MemberSearch(sets, this.classes);
    this.#bodies = new Bodies(this.#search);
    this.#users = new UserSearch(this.#search, this.#bodies);
  }

  findClass(name: string): BinaryClass | undefined {
    return this.classes[0]?.linker.classNamed(name);
  }

  bodyOf(method: MethodDeclaration): Body | undefined {
    return method instanceof BinaryMethod ? this.#bodies.of(method) : undefined;
  }

  bodiesUsing(member: MethodDeclaration | FieldDeclaration, maxFiles: number, focus?: BinaryClass): Users {
    const isOurs = member instanceof BinaryMethod || member instanceof BinaryField;
    return isOurs ? this.#users.bodiesUsing(member, maxFiles, focus) : NOTHING;
  }

  directSubtypes(declaration: ClassDeclaration, maxFiles: number, focus?: BinaryClass): Found<ClassDeclaration> {
    return declaration instanceof BinaryClass ? this.#users.subtypesOf(declaration, maxFiles, focus) : NOTHING;
  }

  /** The index for questions about one class's code. As for source, every search then reads that class's file too. */
  seenFrom(declaration: ClassDeclaration): CodeIndex {
    const focus = declaration instanceof BinaryClass ? declaration : undefined;
    return {
      types: this.types,
      bodyOf: (method) => this.bodyOf(method),
      bodiesUsing: (member, maxFiles) => this.bodiesUsing(member, maxFiles, focus),
      directSubtypes: (parent, maxFiles) => this.directSubtypes(parent, maxFiles, focus),
    };
  }

  /**
   * The bodies that may call such a method of the platform, with the others that are lowered from the same methods.
   * `isWanted` is asked about the class that a call names and about each of its ancestors, and `isWantedOwner` about
   * each of those once.
   */
  bodiesCalling(isWanted: MethodFilter, among: ClassFilter = ALL, isWantedOwner: OwnerFilter = ALL): Iterable<Body> {
    const query = this.#callsOf(isWanted, isWantedOwner);
    const narrowed = resolvingTo(query, ({ owner }) => owner.origin === "platform");
    return this.#bodiesHolding(this.#methodsUsing(query, among, narrowed));
  }

  /** Whether any code may call such a method, be it the platform's, a missing library's or the binary's own. */
  mayCall(isWanted: MethodFilter, isWantedOwner: OwnerFilter): boolean {
    const [caller] = this.#methodsUsing(this.#callsOf(isWanted, isWantedOwner), ALL);
    return caller !== undefined;
  }

  /** The bodies of the methods with these names, with the others that are lowered from the same methods. */
  bodiesNamed(names: ReadonlySet<string>, among: ClassFilter = ALL): Iterable<Body> {
    const named = this.classes
      .filter(among)
      .filter((declaration) =>
        declaration.tolerantly(() => declaration.compiled.methods.some(({ name }) => names.has(name))),
      )
      .flatMap(({ allMethods }) => allMethods.filter(({ name, isAbstract }) => names.has(name) && !isAbstract));
    return this.#bodiesHolding(named);
  }

  /** The bodies that make a lambda of such an interface, with those lambdas. */
  bodiesWithLambdas(isWanted: (interfaceName: string) => boolean, among: ClassFilter = ALL): Iterable<Body> {
    const query: MemberQuery = { kind: "method", owners: new Set([LAMBDA_FACTORY]), accepts: ALL };
    const makesOne = (method: BinaryMethod): boolean | undefined =>
      method
        .peek()
        ?.steps.some(
          (step) => step.op === "invokeDynamic" && isWanted(classNameOf(splitDescriptor(step.descriptor).returns)),
        );
    const desugared = this.classes
      .filter((declaration) => declaration.compiled.supertypes.slice(1).some(isWanted) && among(declaration))
      .flatMap((declaration) => closureClassOf(declaration)?.lambda ?? []);
    return this.#bodiesHolding([...[...this.#methodsUsing(query, among)].filter(makesOne), ...desugared]);
  }

  /** All that is lowered from the class's methods. For an anonymous class, that includes the code around it. */
  bodiesIn(declaration: BinaryClass): Body[] {
    return [...this.#bodiesHolding(declaration.allMethods)];
  }

  placeOf(body: Body, position: number): BinaryPlace {
    const { method, offset = 0, line } = this.#bodies.unitAround(body)?.placeAt(position) ?? {};
    const { compiled, name, sourceFile } = method?.owner ?? (body.owner as BinaryClass);
    const { name: methodName = CLASS_INITIALIZER, descriptor = "()V" } = method ?? {};
    return { entry: compiled.entry, className: name, methodName, descriptor, sourceFile, line, offset };
  }

  /** Whether the class's source file must have held this identifier. */
  mentions(declaration: BinaryClass, word: string): boolean {
    return this.#search.fileOf(declaration).some((one) => memoized(this.#words, one, () => wordsOf(one)).has(word));
  }

  /** A text that is the same for the same class in any archive. */
  contentOf(declaration: BinaryClass): string {
    return contentOf(declaration);
  }

  #callsOf(isWanted: MethodFilter, isWantedOwner: OwnerFilter): MemberQuery {
    const lineages = this.#search.ownersDescendedFrom(isWantedOwner);
    const accepts = (owner: string, name: string): boolean =>
      lineages.get(owner)?.some((ancestor) => isWanted(ancestor, name)) ?? false;
    return { kind: "method", owners: new Set(lineages.keys()), accepts };
  }

  *#methodsUsing(query: MemberQuery, among: ClassFilter, narrowed?: QueryOfClass): Iterable<BinaryMethod> {
    for (const declaration of this.#search.classesUsing(query))
      if (among(declaration)) yield* methodsUsing(declaration, narrowed?.(declaration) ?? query);
  }

  *#bodiesHolding(methods: Iterable<BinaryMethod>): Iterable<Body> {
    const seen = new Set<object>();
    for (const method of methods) {
      for (const unit of this.#bodies.unitsHolding(method)) {
        if (!seen.has(unit)) yield* unit.bodies.flatMap(withNested);
        seen.add(unit);
      }
    }
  }
}
