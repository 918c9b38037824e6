import { assignability } from "../platform/conversions.js";
import { isCryptoClass } from "../platform/crypto-apis.js";
import { type ClassDeclaration, CONSTRUCTOR, type MethodDeclaration } from "../platform/declarations.js";
import { classType, erasure, type JavaType, OBJECT } from "../platform/java-type.js";
import { memoized } from "../platform/memoize.js";
import type { TypeSystem } from "../platform/type-system.js";
import type { Cursor } from "./cursor.js";
import type { ResultUse } from "./result-use.js";

const MONITOR_METHODS = new Set(["wait", "notify", "notifyAll"]);

/** The crypto classes that stand in for an interface. Any other class that can be made stands only for itself. */
const BUILT_FOR_INTERFACES = [
  ...[
    "SecretKeySpec",
    "IvParameterSpec",
    "GCMParameterSpec",
    "ChaCha20ParameterSpec",
    "PBEKeySpec",
    "PBEParameterSpec",
    "OAEPParameterSpec",
    "DHParameterSpec",
    "DHPublicKeySpec",
    "DHPrivateKeySpec",
  ].map((name) => `javax.crypto.spec.${name}`),
  ...[
    "X509EncodedKeySpec",
    "PKCS8EncodedKeySpec",
    "RSAPublicKeySpec",
    "RSAPrivateKeySpec",
    "RSAPrivateCrtKeySpec",
    "ECPublicKeySpec",
    "ECPrivateKeySpec",
    "DSAPublicKeySpec",
    "DSAPrivateKeySpec",
    "EdECPublicKeySpec",
    "XECPublicKeySpec",
    "ECGenParameterSpec",
    "RSAKeyGenParameterSpec",
    "PSSParameterSpec",
    "NamedParameterSpec",
  ].map((name) => `java.security.spec.${name}`),
  ...["PasswordProtection", "SecretKeyEntry", "PrivateKeyEntry", "TrustedCertificateEntry"].map(
    (name) => `java.security.KeyStore$${name}`,
  ),
  ...["PKIXParameters", "PKIXBuilderParameters", "X509CertSelector", "CollectionCertStoreParameters"].map(
    (name) => `java.security.cert.${name}`,
  ),
  "javax.net.ssl.CertPathTrustManagerParameters",
];
/** Abstract, with public constructors for subclasses. */
const ABSTRACT = /Spi$|\.(EncodedKeySpec|\w*SocketFactory|X509Extended\w+)$/;

const publicMethods = new WeakMap<ClassDeclaration, MethodDeclaration[]>();
const constructorsByType = new WeakMap<TypeSystem, Map<string, MethodDeclaration[]>>();

/** The public methods of a class: its static ones, or the others. */
export function methodsOffered(
  types: TypeSystem,
  declaration: ClassDeclaration,
  areStatic: boolean,
): MethodDeclaration[] {
  const all = memoized(publicMethods, declaration, () =>
    [...types.methodsOf(declaration).values()]
      .flat()
      .filter(({ name, access }) => access === "public" && name !== CONSTRUCTOR && !MONITOR_METHODS.has(name)),
  );
  return all.filter(({ isStatic }) => isStatic === areStatic);
}

export function constructorsOf(declaration: ClassDeclaration | undefined): MethodDeclaration[] {
  return declaration?.methods.filter(({ name, access }) => name === CONSTRUCTOR && access === "public") ?? [];
}

/** The constructors of the crypto classes that can stand where this type is expected. */
export function constructorsFor(types: TypeSystem, expected: JavaType): MethodDeclaration[] {
  const name = erasure(expected);
  if (!isCryptoClass(name) || expected.kind !== "class") return [];
  return memoized(
    memoized(constructorsByType, types, () => new Map()),
    name,
    () =>
      [...new Set([name, ...BUILT_FOR_INTERFACES])]
        .filter((built) => !ABSTRACT.test(built) && assignability(types, classType(built), expected) === "yes")
        .flatMap((built) => constructorsOf(types.platform.findClass(built))),
  );
}

/** What can be called at the cursor: the receiver's methods after a dot, and constructors after `new`. */
export function candidatesAt(types: TypeSystem, { kind, hole, receiver }: Cursor, use: ResultUse): MethodDeclaration[] {
  if (kind === "constructor") return [...new Set(use.expected.flatMap((type) => constructorsFor(types, type)))];
  return receiver ? methodsOffered(types, receiver, !hole.receiver) : [];
}

/** Whether a constant, as in `cipher.init(Cipher.`, is what belongs after the dot, and no call. */
export function wantsConstant(types: TypeSystem, { hole, receiver, state }: Cursor, use: ResultUse): boolean {
  if (!receiver || hole.receiver || state === "masked" || (use.role !== "argument" && !use.role.startsWith("==")))
    return false;
  const expected = use.expected.filter((type) => erasure(type) !== OBJECT.name);
  return receiver.fields.some(
    (field) => field.isStatic && expected.some((type) => assignability(types, field.type, type) === "yes"),
  );
}
