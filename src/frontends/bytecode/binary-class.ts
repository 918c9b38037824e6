import type { ClassDeclaration } from "../../platform/declarations.js";
import { type ClassType, classType, type TypeVariable, typeOfClass } from "../../platform/java-type.js";
import { BinaryField, BinaryMethod } from "./binary-members.js";
import { ACC, type CompiledClass, type Nesting } from "./compiled.js";
import { groupedBy } from "./grouping.js";
import type { Linker } from "./linker.js";
import { genericSignatureOf, type Signature } from "./signature.js";

/** A class of a binary. A part of it that is damaged reads as empty, and is noted among what was skipped. */
export class BinaryClass implements ClassDeclaration {
  readonly origin = "program";
  readonly memo = new Map<unknown, unknown>();
  readonly name: string;
  #header: { readonly nesting: Nesting | undefined; readonly signature: Signature | undefined } | undefined;
  #typeParameters: readonly TypeVariable[] | undefined;
  #supertypes: readonly ClassType[] | undefined;
  #allMethods: readonly BinaryMethod[] | undefined;
  #methods: readonly BinaryMethod[] | undefined;
  #fields: readonly BinaryField[] | undefined;
  #members: ReadonlyMap<string, (BinaryMethod | BinaryField)[]> | undefined;

  constructor(
    readonly compiled: CompiledClass,
    readonly linker: Linker,
  ) {
    this.name = compiled.name;
  }

  get isInterface(): boolean {
    return (this.compiled.access & ACC.interface) !== 0;
  }

  /** The name of its outermost class, which stands for its source file. */
  get fileName(): string {
    const end = this.name.indexOf("$", this.name.lastIndexOf(".") + 2);
    return end < 0 ? this.name : this.name.slice(0, end);
  }

  /** As in `com/acme/Vault.kt`. */
  get sourcePath(): string {
    const path = this.fileName.replaceAll(".", "/");
    const { sourceFile } = this;
    return sourceFile ? path.slice(0, path.lastIndexOf("/") + 1) + sourceFile : `${path}.java`;
  }

  get sourceFile(): string | undefined {
    return this.tolerantly(() => this.compiled.sourceFile);
  }

  get nesting(): Nesting | undefined {
    return this.#readHeader().nesting;
  }

  /** The type of `this`. */
  get type(): ClassType {
    return typeOfClass(this, this.typeParameters);
  }

  get typeParameters(): readonly TypeVariable[] {
    this.#typeParameters ??= this.linker.linkVariables(this.#readHeader().signature?.typeParameters ?? [], []);
    return this.#typeParameters;
  }

  get supertypes(): readonly ClassType[] {
    this.#supertypes ??= this.compiled.supertypes.map((name, index) => {
      const generic = this.#readHeader().signature?.types[index];
      const isSame = generic?.kind === "class" && generic.name === name;
      const type = this.linker.link(isSame ? generic : classType(name), this.typeParameters);
      // A missing supertype stays in the list, under a name that resolves to nothing.
      return type.kind === "class" ? type : classType(name);
    });
    return this.#supertypes;
  }

  /** With those that only a compiler writes. */
  get allMethods(): readonly BinaryMethod[] {
    this.#allMethods ??=
      this.tolerantly(() => this.compiled.methods.map((method) => new BinaryMethod(this, method))) ?? [];
    return this.#allMethods;
  }

  get methods(): readonly BinaryMethod[] {
    this.#methods ??= this.allMethods.filter((method) => method.isDeclared);
    return this.#methods;
  }

  get fields(): readonly BinaryField[] {
    this.#fields ??= this.tolerantly(() => this.compiled.fields.map((field) => new BinaryField(this, field))) ?? [];
    return this.#fields;
  }

  /** Declared here, not inherited. */
  member(name: string, descriptor: string): BinaryMethod | BinaryField | undefined {
    this.#members ??= groupedBy([...this.fields, ...this.allMethods], (one) => [one.name]);
    return this.#members.get(name)?.find((one) => one.descriptor === descriptor);
  }

  memberClass(simpleName: string): ClassDeclaration | undefined {
    return this.linker.classNamed(`${this.name}$${simpleName}`);
  }

  /** Reads something that is decoded on demand, and may turn out to be damaged. */
  tolerantly<Result>(read: () => Result, member?: string): Result | undefined {
    try {
      return read();
    } catch (cause) {
      this.linker.skipped.set(`${this.compiled.entry}: ${this.name}${member ? `.${member}` : ""}`, cause);
      return undefined;
    }
  }

  #readHeader(): { readonly nesting: Nesting | undefined; readonly signature: Signature | undefined } {
    this.#header ??= {
      nesting: this.tolerantly(() => this.compiled.nesting),
      signature: genericSignatureOf(this.compiled),
    };
    return this.#header;
  }
}
