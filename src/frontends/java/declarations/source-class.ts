import type { ClassDeclaration } from "../../../platform/declarations.js";
import {
  type ClassType,
  classType,
  type JavaType,
  OBJECT,
  type TypeVariable,
  typeOfClass,
} from "../../../platform/java-type.js";
import type { SyntaxNode } from "../syntax.js";
import type { CompilationUnit } from "./compilation-unit.js";
import {
  type CodeMember,
  collectMembers,
  type Members,
  type SourceField,
  type SourceMethod,
} from "./source-members.js";
import { nameOfType, optionalType, resolveType, TypeParameterScope, type TypeScope } from "./type-names.js";

export const CLASS_DECLARATIONS = new Set([
  "class_declaration",
  "interface_declaration",
  "enum_declaration",
  "record_declaration",
  "annotation_type_declaration",
]);

/** A class of the program. An anonymous one has its body as `syntax`, and the type after `new` as `base`. */
export class SourceClass implements ClassDeclaration, TypeScope {
  readonly origin = "program";
  readonly memo = new Map<unknown, unknown>();
  readonly unit: CompilationUnit;
  readonly simpleName: string;
  readonly isInterface: boolean;
  readonly typeParameters: readonly TypeVariable[];
  /** The class that this one is a direct member of. */
  readonly outer: SourceClass | undefined;
  /** Whether it is declared inside code, where its syntax is whole and no skeleton. */
  readonly isInsideCode: boolean;
  readonly #headerScope: TypeParameterScope;
  #supertypes: readonly ClassType[] | undefined;
  #isResolvingSupertypes = false;
  #members: Members | undefined;
  #nestedClasses: SourceClass[] | undefined;

  constructor(
    readonly name: string,
    readonly syntax: SyntaxNode,
    scope: TypeScope,
    private readonly base?: JavaType,
  ) {
    this.unit = scope.unit;
    this.simpleName = syntax.field("name")?.text ?? "";
    this.isInterface = syntax.type === "interface_declaration" || syntax.type === "annotation_type_declaration";
    this.outer = scope instanceof SourceClass ? scope : undefined;
    this.isInsideCode = this.outer?.isInsideCode ?? scope !== scope.unit;
    this.#headerScope = new TypeParameterScope(scope, syntax.field("type_parameters"));
    this.typeParameters = this.#headerScope.variables;
  }

  /** The type of `this`. */
  get type(): ClassType {
    return typeOfClass(this, this.typeParameters);
  }

  get supertypes(): readonly ClassType[] {
    if (this.#isResolvingSupertypes) return [OBJECT];
    if (!this.#supertypes) {
      this.#isResolvingSupertypes = true;
      try {
        this.#supertypes = this.#resolveSupertypes();
      } finally {
        this.#isResolvingSupertypes = false;
      }
    }
    return this.#supertypes;
  }

  get methods(): readonly SourceMethod[] {
    return this.#allMembers.methods;
  }

  get fields(): readonly SourceField[] {
    return this.#allMembers.fields;
  }

  get code(): readonly CodeMember[] {
    return this.#allMembers.code;
  }

  get memberNodes(): SyntaxNode[] {
    const flatten = (node: SyntaxNode): SyntaxNode[] =>
      node.type === "enum_body_declarations" || node.type === "ERROR" ? node.named.flatMap(flatten) : [node];
    return (this.syntax.field("body") ?? this.syntax).named.flatMap(flatten);
  }

  /** Its member classes, and the bodies of its enum constants. */
  get nestedClasses(): readonly SourceClass[] {
    this.#nestedClasses ??= this.memberNodes.flatMap((node) => {
      const name = `${this.name}$${node.field("name")?.text}`;
      if (CLASS_DECLARATIONS.has(node.type)) return [new SourceClass(name, node, this)];
      const body = node.type === "enum_constant" && node.field("body");
      return body ? [new SourceClass(name, body, this, this.type)] : [];
    });
    return this.#nestedClasses;
  }

  memberClass(simpleName: string): SourceClass | undefined {
    return this.nestedClasses.find((nested) => nested.simpleName === simpleName);
  }

  findType(name: string): JavaType | undefined {
    return (
      this.typeParameters.find((variable) => variable.name === name) ??
      optionalType(this.memberClass(name) ?? this.#findInheritedClass(name)) ??
      this.#headerScope.findType(name)
    );
  }

  #findInheritedClass(name: string): ClassDeclaration | undefined {
    return this.#isResolvingSupertypes ? undefined : this.unit.types.findMemberClass(this, name);
  }

  get #allMembers(): Members {
    this.#members ??= collectMembers(this);
    return this.#members;
  }

  #resolveSupertypes(): ClassType[] {
    const { syntax, base } = this;
    if (base) return this.unit.types.declarationOf(base)?.isInterface ? [OBJECT, asClass(base)] : [asClass(base)];
    const resolve = (node: SyntaxNode): ClassType => asClass(resolveType(this.#headerScope, node));
    const list = (syntax.field("interfaces") ?? syntax.child("extends_interfaces"))?.child("type_list");
    const written = syntax.field("superclass")?.named[0];
    return [written ? resolve(written) : this.#implicitSuperclass(), ...(list?.named.map(resolve) ?? [])];
  }

  #implicitSuperclass(): ClassType {
    if (this.syntax.type === "enum_declaration") return classType("java.lang.Enum", this.type);
    return this.syntax.type === "record_declaration" ? classType("java.lang.Record") : OBJECT;
  }
}

/** A missing supertype stays in the list, under a name that resolves to nothing. */
const asClass = (type: JavaType): ClassType => (type.kind === "class" ? type : classType(nameOfType(type)));
