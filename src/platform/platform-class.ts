import { type ClassRecord, type FieldRecord, Flag, type MethodRecord } from "./data-format.js";
import type { ClassDeclaration, FieldDeclaration, MethodDeclaration } from "./declarations.js";
import { type ClassType, erasure, type TypeVariable } from "./java-type.js";
import { packageOf, parseType, parseTypeParameters, parseTypes, scopeWith, type TypeScope } from "./type-notation.js";

type ClassFinder = (binaryName: string) => PlatformClass | undefined;
type MemberBasics = Pick<FieldDeclaration, "owner" | "name" | "access" | "isStatic" | "since" | "isDeprecated">;

/** A class of the shipped data. Its members are decoded on first use. */
export class PlatformClass implements ClassDeclaration {
  readonly origin = "platform";
  readonly memo = new Map<unknown, unknown>();
  readonly isInterface: boolean;
  readonly typeParameters: readonly TypeVariable[];
  readonly supertypes: readonly ClassType[];
  readonly #record: ClassRecord;
  readonly #findClass: ClassFinder;
  readonly #scope: TypeScope;
  #methods: readonly MethodDeclaration[] | undefined;
  #fields: readonly FieldDeclaration[] | undefined;

  constructor(
    readonly name: string,
    record: ClassRecord,
    findClass: ClassFinder,
  ) {
    const [isInterface, typeParameters, supertypes] = record;
    const outer: TypeScope = {
      packageName: packageOf(name),
      variable: (variable) =>
        findClass(name.replace(/\$[^$]*$/, ""))?.typeParameters.find((candidate) => candidate.name === variable),
    };
    this.#record = record;
    this.#findClass = findClass;
    this.isInterface = isInterface;
    this.typeParameters = parseTypeParameters(typeParameters, outer);
    this.#scope = scopeWith(this.typeParameters, outer);
    this.supertypes = parseTypes(supertypes, this.#scope) as ClassType[];
  }

  get methods(): readonly MethodDeclaration[] {
    this.#methods ??= this.#record[3].map((record) => this.#decodeMethod(record));
    return this.#methods;
  }

  get fields(): readonly FieldDeclaration[] {
    this.#fields ??= this.#record[4].map((record) => this.#decodeField(record));
    return this.#fields;
  }

  memberClass(simpleName: string): ClassDeclaration | undefined {
    return this.#findClass(`${this.name}$${simpleName}`);
  }

  /** The names of this class and of all its ancestors. */
  lineage(): string[] {
    const parents = this.supertypes.flatMap(({ name }) => this.#findClass(name)?.lineage() ?? []);
    return [...new Set([this.name, ...parents])];
  }

  #decodeMethod(record: MethodRecord): MethodDeclaration {
    const [, flags, , returns, types = "", names = "", throws = "", variables = ""] = record;
    const typeParameters = parseTypeParameters(variables, this.#scope);
    const scope = scopeWith(typeParameters, this.#scope);
    const parameterNames = names.split(",");
    return Object.assign(this.#decodeBasics(record), {
      typeParameters,
      parameters: parseTypes(types, scope).map((type, index) => ({ name: parameterNames[index] ?? "", type })),
      returns: parseType(returns, scope),
      isVarargs: (flags & Flag.varargs) !== 0,
      isAbstract: (flags & Flag.abstract) !== 0,
      throws: parseTypes(throws, scope).map(erasure),
    });
  }

  #decodeField(record: FieldRecord): FieldDeclaration {
    const [, flags, , typeText, constant] = record;
    const type = parseType(typeText, this.#scope);
    return Object.assign(this.#decodeBasics(record), {
      type,
      isFinal: (flags & Flag.final) !== 0,
      constant: type.kind === "primitive" && typeof constant === "string" ? Number(constant) : constant,
    });
  }

  #decodeBasics([name, flags, since]: MethodRecord | FieldRecord): MemberBasics {
    return {
      owner: this,
      name,
      access: flags & Flag.protected ? "protected" : "public",
      isStatic: (flags & Flag.static) !== 0,
      since: since || undefined,
      isDeprecated: (flags & Flag.deprecated) !== 0,
    };
  }
}
