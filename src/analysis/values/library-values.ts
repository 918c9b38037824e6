import type { Call, Operand } from "../../ir/instructions.js";
import { CONSTRUCTOR, type Constant, type MethodDeclaration } from "../../platform/declarations.js";
import { erasure, STRING, simpleName, UNKNOWN } from "../../platform/java-type.js";
import { exactResultOf, piecesOf } from "./strings.js";
import {
  combined,
  derivedFrom,
  elementsOf,
  type PropertyLookup,
  partOf,
  UNKNOWN_VALUE,
  untilUnknown,
  type Value,
  withPart,
} from "./value.js";

/** One platform call, and a way to ask what its operands hold. */
export interface CallValues {
  readonly call: Call;
  readonly method: MethodDeclaration;
  /** Whether the question is about an object that the call changed, and not about its result. */
  readonly changes: boolean;
  valuesOf(operand: Operand | undefined): readonly Value[];
  readonly properties: PropertyLookup;
}

const TEXT_CLASSES = /^java\.lang\.(String|StringBuilder|StringBuffer|CharSequence|Integer|Long|Short|Byte|Boolean)$/;
/** Their results depend on their inputs alone. */
const PURE_CLASSES =
  /^java\.(lang\.(Character|Float|Double|Math|Number)|math\.BigInteger|util\.(Arrays|Base64.*|HexFormat|Objects)|nio\.(Byte|Char)Buffer|nio\.charset\.Charset|io\.ByteArrayOutputStream|security\.(MessageDigest|Key))$|^javax\.(crypto\.spec\.(SecretKeySpec|IvParameterSpec)|xml\.bind\.DatatypeConverter)$/;
const PURE_OTHERS =
  /^java\.lang\.(System\.arraycopy|Object\.(clone|toString))$|^java\.util\.UUID\.(fromString|nameUUIDFromBytes|toString)$/;

const TAKES_POSITIONS = /^(copyOf|copyOfRange|arraycopy|wrap|allocate|substring|update|write|<init>)$/;
const SETTINGS = /^java\.(nio\.charset\.Charset|util\.Locale|nio\.ByteOrder)$/;
const COLLECTIONS =
  /^java\.util\.(.*(List|Set|Map|Collection|Collections|Queue|Deque|Iterator|Optional|Vector|Hashtable|Stream))$|^java\.lang\.Iterable$/;
const WEAK_GENERATORS =
  /^java\.util\.(Random|SplittableRandom)\.<init>$|^java\.util\.concurrent\.ThreadLocalRandom\.current$|^java\.lang\.(Strict)?Math\.random$/;

export const isDraw = ({ owner, name }: MethodDeclaration): boolean =>
  /Random(Generator)?$/.test(owner.name) && name.startsWith("next");

/** What a platform call gives, or leaves in the object that it changes. */
export function valuesOfLibraryCall(site: CallValues): readonly Value[] {
  const { call, method } = site;
  const owner = method.owner.name;
  const qualified = `${owner}.${method.name}`;
  if (WEAK_GENERATORS.test(qualified)) return [{ kind: "guessable", trail: [] }];
  if (isDraw(method)) {
    const [buffer] = site.changes ? site.valuesOf(call.arguments[0]) : [];
    const drawn = (generator: Value): Value => ({
      ...(generator.kind === "guessable" ? generator : UNKNOWN_VALUE),
      length: buffer?.length,
    });
    return site.valuesOf(call.receiver).map(drawn);
  }
  if (qualified === "java.util.Objects.requireNonNull") return site.valuesOf(call.arguments[0]);
  if (qualified === "java.util.Objects.requireNonNullElse") return call.arguments.flatMap(site.valuesOf);
  if (/^java\.lang\.Enum\.(name|toString)$/.test(qualified)) return site.valuesOf(call.receiver);
  if (/^java\.lang\.\w+\.get(Integer|Long|Boolean)$/.test(qualified))
    return [UNKNOWN_VALUE, ...site.valuesOf(call.arguments[1])];
  if (qualified === "java.lang.String.split" && call.arguments.length === 1) return split(site);
  if (owner.startsWith("java.util.function.") && call.arguments.length === 0) return site.valuesOf(call.receiver);
  const configured = configuration(site);
  if (configured) return configured;
  if (COLLECTIONS.test(owner) || qualified === "java.util.Arrays.asList") return collection(site);
  const isPure = TEXT_CLASSES.test(owner) || PURE_CLASSES.test(owner) || PURE_OTHERS.test(qualified);
  return isPure ? pure(site) : [UNKNOWN_VALUE];
}

function pure({ call, method, changes, valuesOf }: CallValues): Value[] {
  const { name, owner } = method;
  const isText = TEXT_CLASSES.test(owner.name);
  const roles = call.arguments.map((_, index) => roleOf(method, index));
  // A substring can be worked out when its bounds are written down.
  const keepsPositions = name === "substring" && call.arguments.every(({ kind }) => kind === "literal");
  const data = call.arguments.filter((_, index) => keepsPositions || roles[index] === "data");
  const operands = call.receiver ? [call.receiver, ...data] : data;
  const canBeExact =
    isText && (keepsPositions || !roles.includes("position")) && (!changes || /^(append|reverse)$/.test(name));
  const returns = name === CONSTRUCTOR ? owner.name : erasure(method.returns);
  const copiedLength = name === "copyOf" ? valuesOf(call.arguments[1])[0]?.exact : undefined;

  return combined(untilUnknown(operands, valuesOf), (inputs) => {
    const [first] = inputs;
    if (name === "clone" && first) return first;
    // A loop that reads a string through is as constant as the string.
    if (name === "charAt" && first && inputs[1]?.kind === "cyclic") return derivedFrom([first]);
    const spread = inputs.flatMap(
      (input) => input.parts?.map(({ values: [only, other] }) => (!other && only) || UNKNOWN_VALUE) ?? [input],
    );
    const exacts = spread.flatMap(({ exact }, index) => {
      const isCharacter = typeof exact === "number" && erasure(operands[index]?.type ?? UNKNOWN) === "char";
      return isCharacter ? [String.fromCharCode(exact)] : (exact ?? []);
    });
    const exact =
      canBeExact && exacts.length === spread.length ? exactResultOf(name, returns, !!call.receiver, exacts) : undefined;
    const prefix = exact === undefined && isText ? prefixAfter(name, first) : undefined;
    const result = derivedFrom(spread);
    const isNumber = method.returns.kind === "primitive" && !changes;
    return {
      ...result,
      exact: exact ?? (isNumber ? undefined : result.exact),
      prefix,
      length: lengthOf(name, exact, copiedLength),
    };
  });
}

function split({ call, valuesOf }: CallValues): Value[] {
  return combined([valuesOf(call.receiver), valuesOf(call.arguments[0])], (inputs) => {
    const whole = derivedFrom(inputs);
    const pieces = piecesOf(inputs[0]?.exact, inputs[1]?.exact);
    const parts = pieces?.map((exact, key) => partOf(key, [{ ...whole, exact }]));
    return parts ? { kind: "unknown", parts, trail: [] } : whole;
  });
}

/** A position says where to read, and a setting how, such as a charset. Only data says what. */
function roleOf({ name, owner, parameters }: MethodDeclaration, index: number): "data" | "position" | "setting" {
  const type = erasure(parameters[index]?.type ?? UNKNOWN);
  const isFirstOfConstructor = name === CONSTRUCTOR && index === 0;
  if (type === "int" && isFirstOfConstructor) return /Builder|Buffer|Stream/.test(owner.name) ? "setting" : "data";
  if (type === "int") return TAKES_POSITIONS.test(name) && (name !== "write" || index > 0) ? "position" : "data";
  const namesSetting =
    type === STRING.name && (name === "getBytes" || name === "getInstance" || (name === CONSTRUCTOR && index > 0));
  return namesSetting || SETTINGS.test(type) ? "setting" : "data";
}

function prefixAfter(name: string, first: Value | undefined): string | undefined {
  const start = typeof first?.exact === "string" ? first.exact : first?.prefix;
  if (name === "format" || name === "formatted") return start?.replace(/%.*/s, "");
  return /^(concat|append|toString|trim)$/.test(name) ? start : undefined;
}

function lengthOf(name: string, exact: Constant | undefined, copiedLength: Value["exact"]): number | undefined {
  if (typeof copiedLength === "number") return copiedLength;
  return name === "getBytes" && typeof exact === "string" && /^[ -~]*$/.test(exact) ? exact.length : undefined;
}

function collection({ call, method, changes, valuesOf }: CallValues): readonly Value[] {
  const { name, owner, isStatic } = method;
  const [first, second] = call.arguments;
  const isMap = /Map$|Hashtable$/.test(owner.name);
  if (name === CONSTRUCTOR || isStatic) {
    const [only] = call.arguments.length === 1 ? valuesOf(first) : [];
    if (only?.parts) return [only];
    if (name === CONSTRUCTOR)
      return [first && erasure(first.type) !== "int" ? UNKNOWN_VALUE : { kind: "unknown", parts: [], trail: [] }];
    if (!/^(of|ofNullable|singleton\w*)$/.test(name)) return [UNKNOWN_VALUE];
    const keyAt = (index: number): Constant | undefined =>
      isMap ? (valuesOf(call.arguments[index - 1])[0]?.exact ?? undefined) : index;
    const parts = call.arguments.flatMap((operand, index) =>
      isMap && index % 2 === 0 ? [] : [partOf(keyAt(index), valuesOf(operand))],
    );
    return [{ kind: "unknown", parts, trail: [] }];
  }

  const receivers = valuesOf(call.receiver);
  const keys = first && (isMap || erasure(first.type) === "int") ? valuesOf(first) : [UNKNOWN_VALUE];
  if (changes) {
    if (/^(put|set)$/.test(name) && second)
      return combined([receivers, keys], ([held = UNKNOWN_VALUE, key]) => withPart(held, key?.exact, valuesOf(second)));
    if (name === "clear") return [{ kind: "unknown", parts: [], trail: [] }];
    // What is taken out by its value is most likely the very thing that a rule would object to.
    if (/^(remove|retain)/.test(name) && first && !isMap && erasure(first.type) !== "int") return [UNKNOWN_VALUE];
    const added = /^(add|addLast|offer|push)$/.test(name) && !second ? valuesOf(first) : undefined;
    return receivers.map((held) => {
      const isOrdered = held.parts?.every(({ key }) => key !== undefined);
      if (added) return withPart(held, isOrdered ? held.parts?.length : undefined, added);
      // Any other change may move the elements, and may bring in more.
      const moved: Value = held.parts
        ? { ...held, parts: held.parts.map(({ values }) => ({ key: undefined, values })) }
        : held;
      return /^(remove|poll|pop|next|sort)/.test(name) ? moved : withPart(moved, undefined, [UNKNOWN_VALUE]);
    });
  }
  if (/^(iterator|stream|values|toArray|distinct|sorted|findFirst|findAny|toList)$/.test(name)) return receivers;
  if (!/^(get|getFirst|getLast|getOrDefault|next|peek|poll|pop|orElse|orElseThrow)$/.test(name)) return [UNKNOWN_VALUE];
  const fallback = name === "getOrDefault" || name === "orElse" ? valuesOf(call.arguments.at(-1)) : [];
  const lookups = name === "orElse" ? [UNKNOWN_VALUE] : keys;
  return [
    ...combined([receivers, lookups], ([held = UNKNOWN_VALUE, key]) => elementsOf(held, key?.exact)),
    ...fallback,
  ];
}

/** Follows a file's name through the streams that open it into `Properties`, and reads the project's own copy. */
function configuration({ call, method, changes, valuesOf, properties }: CallValues): readonly Value[] | undefined {
  const { name, owner } = method;
  const [first, second] = call.arguments;
  const className = simpleName(owner.name);
  const opens =
    name === CONSTRUCTOR
      ? /^(File|FileInputStream|FileReader|InputStreamReader|Buffered(Reader|InputStream))$/.test(className)
      : /ResourceAsStream$|^getBundle$/.test(name) ||
        /^(Paths\.get|Path\.of|Files\.new(InputStream|BufferedReader))$/.test(`${className}.${name}`);
  if (opens || (className === "Properties" && name === "load")) {
    const suffix = name === "getBundle" ? ".properties" : "";
    return valuesOf(first).map(({ exact, resource }) => ({
      ...UNKNOWN_VALUE,
      resource: typeof exact === "string" ? exact + suffix : resource,
    }));
  }
  if (className === "Properties" && name === CONSTRUCTOR)
    return [first ? UNKNOWN_VALUE : { kind: "unknown", parts: [], trail: [] }];
  if (className === "Properties" && changes && /^(setProperty|put)$/.test(name)) {
    return combined([valuesOf(call.receiver), valuesOf(first)], ([held = UNKNOWN_VALUE, key]) =>
      withPart(held, key?.exact, valuesOf(second)),
    );
  }
  if (name !== "getProperty" && !(className === "ResourceBundle" && name === "getString")) return undefined;

  const fallback = second ? valuesOf(second) : [];
  return combined([valuesOf(call.receiver), valuesOf(first)], ([held = UNKNOWN_VALUE, key]) => {
    if (typeof key?.exact !== "string") return [UNKNOWN_VALUE, ...fallback];
    if (held.parts?.some((part) => part.key === key.exact)) return elementsOf(held, key.exact);
    const found = held.resource === undefined ? undefined : properties(held.resource, key.exact);
    if (!found) return [UNKNOWN_VALUE, ...fallback];
    const values = found.map((property): Value => ({ kind: "constant", exact: property.value, trail: [{ property }] }));
    return values.length > 0 ? values : [UNKNOWN_VALUE, ...fallback];
  });
}
