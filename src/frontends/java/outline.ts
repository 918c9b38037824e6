import { CodeExtents, type Owner } from "./text/code-extent.js";
import { isNamePart, kinds } from "./text/lexer.js";
import { Source } from "./text/source.js";

export type FragmentKind = "block" | "initializer" | "arguments";

/** The code of one member of a named class: a body, a field's initializer, or an enum constant's arguments. */
export interface Fragment {
  readonly kind: FragmentKind;
  readonly start: number;
  readonly end: number;
  /** Where the fragment's stand-in starts in the skeleton. */
  readonly skeletonStart: number;
  readonly owner: Owner;
}

export interface Outline {
  /** The declarations alone, without comments or layout. Editing code or comments leaves it the same string. */
  readonly skeleton: string;
  readonly fragments: readonly Fragment[];
  /** Whether a comment or a brace is left open, which the skeleton no longer shows. */
  readonly isUnclosed: boolean;
}

/** Separates a file's declarations from its code, without parsing either. A broken member spares the others. */
export function outlineOf(text: string): Outline {
  return outlineOfSource(new Source(text));
}

export function outlineOfSource(source: Source): Outline {
  return new Outliner(source).outline();
}

/** Braces among the tokens from `from` up to `to` do not count. */
export function isUnclosed(source: Source, from = 0, to = 0): boolean {
  const last = source.comments.at(-1);
  return (
    source.unclosedBraces(0, from) + source.unclosedBraces(to, source.tokens.length) !== 0 ||
    (last?.isClosed === false && source.text.startsWith("/*", last.start))
  );
}

/** The outline after one fragment's text has grown by this much, or shrunk. */
export function withResized(outline: Outline, fragmentIndex: number, growth: number): Outline {
  const fragments = outline.fragments.map((fragment, index) =>
    index < fragmentIndex
      ? fragment
      : { ...fragment, start: fragment.start + (index > fragmentIndex ? growth : 0), end: fragment.end + growth },
  );
  return { ...outline, fragments };
}

const STAND_INS: Record<FragmentKind, string> = { block: "{}", initializer: "0", arguments: "()" };
const OPERATORS = kinds("+ - & | < > = ! / * : ++ --");
const CONSTANT_ENDS = kinds("name ) }");

interface TypeBody {
  readonly name: string;
  readonly indent: number;
  /** True in an enum, until the semicolon after its constants. */
  listsConstants: boolean;
}

class Outliner {
  readonly #source: Source;
  readonly #extents: CodeExtents;
  readonly #fragments: Fragment[] = [];
  readonly #enclosing: TypeBody[] = [];
  readonly #pieces: string[] = [];
  #skeletonLength = 0;
  #endsInName = false;
  #body: TypeBody = { name: "", indent: -1, listsConstants: false };
  #index = 0;
  #memberStart = 0;
  /** The type whose header is being read. */
  #declared: TypeBody | undefined;
  #openParentheses = 0;

  constructor(source: Source) {
    this.#source = source;
    this.#extents = new CodeExtents(source);
  }

  outline(): Outline {
    while (this.#index < this.#source.tokens.length) {
      if (this.#body.listsConstants) this.#readConstantPart();
      else this.#readMemberPart();
    }
    this.#closeParentheses();
    if (this.#declared) this.#write("{}");
    this.#write("}".repeat(this.#enclosing.length));
    return { skeleton: this.#pieces.join(""), fragments: this.#fragments, isUnclosed: isUnclosed(this.#source) };
  }

  #readMemberPart(): void {
    const source = this.#source;
    const index = this.#index;
    switch (source.kind(index)) {
      case "@":
        this.#copyUntil(source.afterAnnotation(index));
        break;
      case "{":
        this.#readBrace();
        break;
      case "}":
        this.#closeParentheses();
        if (this.#enclosing.length > 0) this.#write("}");
        this.#body = this.#enclosing.pop() ?? this.#body;
        this.#index++;
        this.#startMember();
        break;
      case ";":
        this.#closeParentheses();
        this.#copyUntil(index + 1);
        this.#startMember();
        break;
      case "=":
        this.#readInitializer();
        break;
      default:
        this.#readHeaderToken();
    }
  }

  #readHeaderToken(): void {
    const source = this.#source;
    const index = this.#index;
    const kind = source.kind(index);
    if (kind === "(") this.#openParentheses++;
    else if (kind === ")" && this.#openParentheses > 0) this.#openParentheses--;
    else if (source.declaresType(index) || this.#declaresModule(index)) {
      const { indent } = source.token(this.#memberStart);
      this.#declared = { name: source.spelling(index + 1), indent, listsConstants: kind === "enum" };
    }
    this.#copyUntil(index + 1);
  }

  #declaresModule(index: number): boolean {
    const source = this.#source;
    if (this.#enclosing.length > 0 || source.spelling(index) !== "module") return false;
    return source.kind(index + 1) === "name" && (source.kind(index + 2) === "." || source.kind(index + 2) === "{");
  }

  #readBrace(): void {
    const source = this.#source;
    const index = this.#index;
    if (source.kind(index - 1) === "default") {
      // The default value of an annotation's element is a constant, and stays with the declarations.
      this.#copyUntil(Math.max(index, source.token(index).partner) + 1);
      return;
    }
    this.#closeParentheses();
    if (this.#declared) this.#openBody(this.#declared);
    else this.#addFragment("block", this.#extents.blockEnd(index, this.#owner()));
    this.#startMember();
  }

  #readInitializer(): void {
    const source = this.#source;
    this.#copyUntil(this.#index + 1);
    // Within parentheses this is an element of an annotation that is still open.
    if (this.#openParentheses > 0) return;
    this.#addFragment("initializer", this.#extents.initializerEnd(this.#index, this.#owner()));
    if (source.kind(this.#index) === "," || source.kind(this.#index) === ";") return;
    this.#write(";");
    this.#startMember();
  }

  #readConstantPart(): void {
    const source = this.#source;
    const index = this.#index;
    const kind = source.kind(index);
    if (kind === ";" || kind === "}") {
      this.#body.listsConstants = false;
    } else if (kind === "(") {
      this.#addFragment("arguments", this.#extents.argumentsEnd(index, this.#owner()));
    } else if (kind === "{") {
      this.#openBody({ name: "", indent: source.token(this.#memberStart).indent, listsConstants: false });
      this.#startMember();
    } else if (source.declarationAt(index, source.kind(index - 1) === ")" ? this.#body.name : undefined)) {
      this.#write(";");
      this.#body.listsConstants = false;
      this.#startMember();
    } else {
      if (kind !== "," && this.#lacksComma(index)) this.#write(",");
      this.#memberStart = index;
      this.#copyUntil(kind === "@" ? source.afterAnnotation(index) : index + 1);
    }
  }

  #lacksComma(index: number): boolean {
    if (this.#pieces.at(-1) === STAND_INS.arguments) return true;
    return this.#source.kind(this.#memberStart) !== "@" && CONSTANT_ENDS.has(this.#source.kind(index - 1));
  }

  #openBody(body: TypeBody): void {
    this.#copyUntil(this.#index + 1);
    this.#enclosing.push(this.#body);
    this.#body = body;
  }

  #startMember(): void {
    this.#memberStart = this.#index;
    this.#declared = undefined;
  }

  #owner(): Owner {
    const { indent } = this.#source.token(this.#memberStart);
    return { indent, className: this.#body.name, classIndent: this.#body.indent };
  }

  #closeParentheses(): void {
    if (this.#openParentheses > 0) this.#write(")".repeat(this.#openParentheses));
    this.#openParentheses = 0;
  }

  #addFragment(kind: FragmentKind, endIndex: number): void {
    const { end } = this.#source.token(endIndex - 1);
    const start = endIndex > this.#index ? this.#source.token(this.#index).start : end;
    this.#fragments.push({ kind, start, end, skeletonStart: this.#skeletonLength, owner: this.#owner() });
    this.#write(STAND_INS[kind]);
    this.#index = endIndex;
  }

  #copyUntil(endIndex: number): void {
    const source = this.#source;
    for (; this.#index < endIndex; this.#index++) {
      const kind = source.kind(this.#index);
      const mayFuse = kind !== ">" && OPERATORS.has(kind) && OPERATORS.has(source.kind(this.#index - 1));
      if (mayFuse && source.followsSpace(this.#index)) this.#write(" ");
      // With no line break left to end it, an open literal would swallow the rest of the skeleton.
      this.#write(kind === "unterminated" ? '""' : source.spelling(this.#index));
    }
  }

  #write(piece: string): void {
    const spaced = this.#endsInName && isNamePart(piece.charCodeAt(0)) ? ` ${piece}` : piece;
    this.#pieces.push(spaced);
    this.#skeletonLength += spaced.length;
    this.#endsInName = isNamePart(piece.charCodeAt(piece.length - 1));
  }
}
