import type { ClassDeclaration } from "../../../platform/declarations.js";
import type { JavaType } from "../../../platform/java-type.js";
import { memoized } from "../../../platform/memoize.js";
import type { TypeSystem } from "../../../platform/type-system.js";
import type { SourceFile } from "../source-file.js";
import type { SyntaxNode } from "../syntax.js";
import { CLASS_DECLARATIONS, SourceClass } from "./source-class.js";
import type { CodeMember } from "./source-members.js";
import { namePartsOf, optionalType, type TypeScope } from "./type-names.js";

/** What a file needs from the rest of the workspace. */
export interface Linker {
  readonly types: TypeSystem;
  findTopLevel(packageName: string, simpleName: string, from: SourceFile): ClassDeclaration | undefined;
  /** The value of a field's initializer, if that is a constant expression. */
  constantOf(initializer: CodeMember): string | number | boolean | undefined;
}

interface Import {
  readonly parts: readonly string[];
  readonly isStatic: boolean;
  readonly isOnDemand: boolean;
}

/** The declarations of one file, and the meaning of names at its top level (JLS 6.4.1). */
export class CompilationUnit implements TypeScope {
  readonly unit = this;
  readonly types: TypeSystem;
  readonly classes: SourceClass[];
  readonly #imports: Import[] = [];
  readonly #typesByName = new Map<string, JavaType | undefined>();
  readonly #staticOwners = new Map<string, readonly ClassDeclaration[]>();
  readonly #modulePackages: string[] = [];
  #allClasses: SourceClass[] | undefined;
  #code: CodeMember[] | undefined;

  constructor(
    readonly file: SourceFile,
    skeleton: SyntaxNode,
    readonly linker: Linker,
  ) {
    this.types = linker.types;
    const nodes = skeleton.named.flatMap((node) => (node.type === "ERROR" ? node.named : [node]));
    for (const node of nodes) if (node.type === "import_declaration") this.#addImport(node);
    const prefix = file.packageName && `${file.packageName}.`;
    if (nodes.some((node) => node.type === "method_declaration")) {
      // A compact source file: its members form an unnamed class, which sees all of `java.base`.
      this.classes = [new SourceClass(prefix + file.stem, skeleton, this)];
      this.#importModule("java.base");
    } else {
      this.classes = nodes
        .filter((node) => CLASS_DECLARATIONS.has(node.type))
        .map((node) => new SourceClass(prefix + node.field("name")?.text, node, this));
    }
  }

  /** The top-level classes and those nested in them, but not the ones inside code. */
  get allClasses(): readonly SourceClass[] {
    if (!this.#allClasses) {
      this.#allClasses = [...this.classes];
      for (const declaration of this.#allClasses) this.#allClasses.push(...declaration.nestedClasses);
    }
    return this.#allClasses;
  }

  get code(): readonly CodeMember[] {
    this.#code ??= this.allClasses.flatMap((declaration) => declaration.code);
    return this.#code;
  }

  findType(name: string): JavaType | undefined {
    return memoized(this.#typesByName, name, () => {
      const own = this.classes.find((declaration) => declaration.simpleName === name);
      const single = this.#imports.find(({ parts, isOnDemand }) => !isOnDemand && parts.at(-1) === name);
      // A single import hides every other class of that name, even when its own class is missing.
      if (!own && single && !single.isStatic) {
        return optionalType(this.findQualified(single.parts)) ?? { kind: "unknown", name: single.parts.join(".") };
      }
      return optionalType(own ?? (single && this.findQualified(single.parts)) ?? this.#findOnDemand(name));
    });
  }

  /** The classes whose static members of this name are imported, single imports first. */
  staticallyImported(name: string): readonly ClassDeclaration[] {
    return memoized(this.#staticOwners, name, () => this.#findStaticOwners(name));
  }

  #findStaticOwners(name: string): ClassDeclaration[] {
    const imports = this.#imports.filter(({ isStatic }) => isStatic);
    const single = imports.filter(({ parts, isOnDemand }) => !isOnDemand && parts.at(-1) === name);
    const owners = [
      ...single.map(({ parts }) => parts.slice(0, -1)),
      ...imports.filter(({ isOnDemand }) => isOnDemand).map(({ parts }) => parts),
    ];
    return owners.flatMap((parts) => this.findQualified(parts) ?? []);
  }

  /** The class that a fully qualified name, such as `java.util.Map.Entry`, stands for. */
  findQualified(parts: readonly string[]): ClassDeclaration | undefined {
    for (let length = 1; length < parts.length; length++) {
      const topLevel = this.linker.findTopLevel(parts.slice(0, length).join("."), parts[length] ?? "", this.file);
      if (topLevel) return this.findNested(topLevel, parts.slice(length + 1));
    }
    return undefined;
  }

  findNested(outer: ClassDeclaration | undefined, names: readonly string[]): ClassDeclaration | undefined {
    return names.reduce((found, name) => found && this.types.findMemberClass(found, name), outer);
  }

  #findOnDemand(name: string): ClassDeclaration | undefined {
    let found = this.linker.findTopLevel(this.file.packageName, name, this.file);
    for (const { parts, isOnDemand } of this.#imports) if (isOnDemand) found ??= this.findQualified([...parts, name]);
    found ??= this.types.platform.findClass(`java.lang.${name}`);
    for (const packageName of this.#modulePackages) found ??= this.types.platform.findClass(`${packageName}.${name}`);
    return found;
  }

  #importModule(module: string): void {
    this.#modulePackages.push(...this.types.platform.packagesOfModule(module));
  }

  #addImport(node: SyntaxNode): void {
    const parts = namePartsOf(node);
    if (node.child("module")) this.#importModule(parts.join("."));
    else this.#imports.push({ parts, isStatic: !!node.child("static"), isOnDemand: !!node.child("asterisk") });
  }
}
