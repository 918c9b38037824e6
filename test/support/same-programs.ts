import { RULES } from "../../src/rules/all.js";
import { IMPORTS } from "./java.js";

// Programs that every front end must read alike. Each is the members of a class `A`, in a package of its own.

export const IDIOMS = {
  straight: `byte[] seal(byte[] secret, byte[] data) throws Exception {
    byte[] iv = new byte[12];
    new SecureRandom().nextBytes(iv);
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(secret, "AES"), new GCMParameterSpec(128, iv));
    return cipher.doFinal(data);
  }`,
  branches: `Key make(boolean strong, long size, Object mode) throws Exception {
    String name;
    if (strong && size > 5L) name = "AES";
    else if (mode == null || !strong) name = "DES";
    else name = "Blowfish";
    KeyGenerator generator = KeyGenerator.getInstance(name);
    generator.init(strong ? 256 : 128);
    return generator.generateKey();
  }`,
  loops: `byte[] hash(List<byte[]> parts, String[] words) throws Exception {
    MessageDigest digest = MessageDigest.getInstance("SHA-256");
    for (byte[] part : parts) digest.update(part);
    for (String word : words) {
      if (word.isEmpty()) continue;
      digest.update(word.getBytes(StandardCharsets.UTF_8));
    }
    int rounds = 0;
    do digest.update((byte) rounds++); while (rounds < 3);
    return digest.digest();
  }`,
  reusedRegisters: `void run(KeyAgreement agreement, Key key, SSLSocket socket, int count) throws Exception {
    { int bits = 2048; KeyPairGenerator.getInstance("RSA").initialize(bits); }
    { boolean last = false; if (count > 0) last = true; agreement.doPhase(key, last); }
    { String name = null; if (count > 1) name = "MD5"; MessageDigest.getInstance(name); }
    socket.setUseClientMode(count == 3);
  }`,
  concatenation: `static final String MODE = "ECB";
  Cipher make(String padding, int bits) throws Exception {
    String algorithm = "AES";
    MessageDigest.getInstance("SHA-" + bits);
    String name = algorithm + ("/" + MODE);
    name += padding;
    Cipher.getInstance(name);
    return Cipher.getInstance(new StringBuilder("DES").append("/CBC").append("/NoPadding").toString());
  }`,
  boxing: `void run(Map<String, Integer> sizes, char[] password, byte[] salt) throws Exception {
    Integer count = 10;
    new PBEKeySpec(password, salt, count, 256);
    int size = sizes.size();
    Integer boxed = size;
    KeyGenerator.getInstance("AES").init(boxed);
    new SecureRandom().setSeed(42);
  }`,
  arrays: `void run(SSLSocket socket, byte last, boolean old) {
    new IvParameterSpec(new byte[] {1, 2, 3, 4, (byte) 0x80, 6, 7, 8});
    new SecretKeySpec(new byte[] {1, last}, "AES");
    new PBEKeySpec(new char[] {'p', 'w'});
    socket.setEnabledProtocols(new String[] {"TLSv1.2", old ? "SSLv3" : "TLSv1.3"});
    byte[] filled = new byte[16];
    filled[3] = last;
    new IvParameterSpec(filled);
  }`,
  exceptions: `final Object lock = new Object();
  byte[] run(byte[] data) throws Exception {
    MessageDigest digest = null;
    try {
      digest = MessageDigest.getInstance("SHA3-256");
      digest.update(data);
    } catch (NoSuchAlgorithmException | IllegalStateException missing) {
      digest = MessageDigest.getInstance("SHA-1");
    } finally {
      new SecureRandom().nextBytes(data);
    }
    synchronized (lock) {
      assert data.length > 0 : "empty";
      return digest.digest(data);
    }
  }`,
  resources: `byte[] run(Cipher cipher, byte[] data, char[] password) throws Exception {
    KeyStore store = KeyStore.getInstance("PKCS12");
    try (InputStream in = new FileInputStream("keys.p12")) {
      store.load(in, password);
    }
    cipher.init(Cipher.ENCRYPT_MODE, store.getKey("main", password));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new CipherOutputStream(bytes, cipher)) {
      out.write(data);
    }
    return MessageDigest.getInstance("SHA-256").digest(bytes.toByteArray());
  }`,
  localClass: `void run(byte[] data) throws Exception {
    String name = data.length > 0 ? "MD5" : "SHA-256";
    class Hasher {
      byte[] hash() throws Exception { return MessageDigest.getInstance(name).digest(); }
    }
    new Hasher().hash();
  }`,
  fields: `static final byte[] KEY = {1, 2, 3, 4, 5, 6, 7, 8, 1, 2, 3, 4, 5, 6, 7, 8};
  static final byte[] FRESH = new byte[16];
  static final Key RANDOM_KEY;
  static String name = "DES";
  static {
    new SecureRandom().nextBytes(FRESH);
    RANDOM_KEY = new SecretKeySpec(FRESH, "AES");
  }
  final SecureRandom random = new SecureRandom();
  final Cipher cipher;
  A() throws Exception {
    cipher = Cipher.getInstance(name);
  }
  A(Cipher given) {
    cipher = given;
  }
  void start() throws Exception {
    cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(KEY, "AES"), random);
  }`,
  lambdas: `interface Maker<T> { T make(String name) throws Exception; }
  String own = "SHA-1";
  void run(byte[] data, List<byte[]> parts) throws Exception {
    String name = data.length > 0 ? "MD5" : "SHA-256";
    Maker<MessageDigest> captures = ignored -> MessageDigest.getInstance(name);
    Maker<Maker<MessageDigest>> nested = outer -> inner -> MessageDigest.getInstance(own);
    Maker<Mac> reference = Mac::getInstance;
    reference.make("HmacSHA256").doFinal(data);
    MessageDigest digest = MessageDigest.getInstance("SHA-512");
    parts.forEach(part -> digest.update(part));
    digest.digest();
    Supplier<SecureRandom> created = SecureRandom::new;
    created.get().nextBytes(data);
  }`,
  anonymous: `private String algorithm = "DES";
  abstract static class Task {
    final String label;
    Task(String label) { this.label = label; }
    abstract void run() throws Exception;
  }
  void run(byte[] data) throws Exception {
    byte[] key = "0123456789abcdef".getBytes();
    Task task = new Task("MD5") {
      void run() throws Exception {
        Cipher.getInstance(algorithm).doFinal(data);
        MessageDigest.getInstance(label);
        new Runnable() {
          public void run() { new SecretKeySpec(key, "AES"); }
        }.run();
      }
    };
    task.run();
  }`,
  nestmates: `private static String secretName = "RC4";
  private int bits = 512;
  private static String weak() { return "MD2"; }
  class Inner {
    private Inner(String name) throws Exception { Mac.getInstance(name); }
    void run() throws Exception {
      Cipher.getInstance(secretName);
      MessageDigest.getInstance(weak());
      KeyPairGenerator.getInstance("RSA").initialize(bits);
    }
  }
  void start() throws Exception { new Inner("HmacMD5").run(); }`,
  inheritance: `interface Source<T> { T name(T hint); }
  static class Weak implements Source<String> { public String name(String hint) { return "MD5"; } }
  static class Echo implements Source<String> { public String name(String hint) { return hint; } }
  static class Base { String mode() { return "AES/ECB/NoPadding"; } }
  static class Derived extends Base { String wrapped() { return super.mode(); } }
  static class Dice extends SecureRandom {}
  void run(Source<String> source, Derived derived, Dice dice, byte[] iv) throws Exception {
    MessageDigest.getInstance(source.name("SHA-384"));
    Cipher.getInstance(derived.mode());
    Cipher.getInstance(derived.wrapped());
    dice.nextBytes(iv);
    new IvParameterSpec(iv);
  }`,
  switches: `enum Strength { LOW, HIGH }
  static Cipher byName(String name) throws Exception {
    switch (name) {
      case "Aa": return Cipher.getInstance("DES");
      case "BB": return Cipher.getInstance("AES/GCM/NoPadding");
      default: return Cipher.getInstance("RC4");
    }
  }
  static MessageDigest byStrength() throws Exception {
    Strength strength = Strength.HIGH;
    String name = "SHA-256";
    switch (strength) {
      case LOW: name = "MD5"; break;
      case HIGH: name = "SHA-512"; break;
    }
    return MessageDigest.getInstance(name);
  }
  void run(int size) throws Exception {
    byName("BB");
    switch (size) {
      case 1: case 2: size = 1024; break;
      case 100: size = 4096;
    }
    KeyPairGenerator.getInstance("RSA").initialize(size);
  }`,
  enums: `enum Suite {
    LEGACY("DES"), MODERN("AES/GCM/NoPadding");
    final String transformation;
    Suite(String transformation) { this.transformation = transformation; }
  }
  void run() throws Exception {
    Cipher.getInstance(Suite.MODERN.transformation);
    Cipher.getInstance(Suite.LEGACY.transformation);
  }`,
  callbacks: `static class Manager implements X509TrustManager {
    public void checkServerTrusted(X509Certificate[] chain, String type) {
      try { System.out.println(type); } finally { System.out.println(); }
    }
    public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
      throw new CertificateException();
    }
    public X509Certificate[] getAcceptedIssuers() { return null; }
  }
  void run(HttpsURLConnection connection) {
    connection.setHostnameVerifier(new HostnameVerifier() {
      public boolean verify(String host, SSLSession session) { return true; }
    });
    connection.setHostnameVerifier((host, session) -> host.length() == 5);
  }`,
};

const EXAMPLES = RULES.flatMap(({ id, bad, good }) => [
  [`${id.replaceAll("-", "_")}_bad`, bad],
  [`${id.replaceAll("-", "_")}_good`, good],
]);

/** The text of `NAME/A.java` for each name. */
export function programsOf(members: Record<string, string>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(members).map(([name, code]) => [name, `package ${name}; ${IMPORTS}class A {\n  ${code}\n}\n`]),
  );
}

/** These compile for Java 8. */
export const IDIOM_PROGRAMS = programsOf(IDIOMS);
/** Each rule's two examples. */
export const RULE_PROGRAMS = programsOf(Object.fromEntries(EXAMPLES));
