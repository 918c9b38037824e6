import { GET_CIPHER, GET_DIGEST, NEW_KEY, NEW_SECRET, SECRET } from "./fragments.js";

const APPEND = "LStringBuilder;->append(LString;)LStringBuilder;";

/** Code that D8 and R8 move to methods and classes of their own. */
export const DESUGARED_PROGRAMS = {
  static_values_and_accessors: {
    rules: ["broken-cipher", "constant-key", "ecb-mode"],
    java: `static String name = "DES";
      private static final byte[] SECRET = {1, 2, 3, 4, 5, 6, 7, 8};
      static class B {
        void run() throws Exception { Cipher.getInstance(name).init(1, new SecretKeySpec(SECRET, name)); }
      }`,
    smali: `.class LA;
      .field static name:LString; = "DES"
      .field private static final SECRET:[B
      .method static constructor <clinit>()V
        .locals 1
        ${NEW_SECRET}
        sput-object v0, LA;->SECRET:[B
        return-void
        ${SECRET}
      .end method
      .method static bridge synthetic -$$Nest$sfgetSECRET()[B
        .locals 1
        sget-object v0, LA;->SECRET:[B
        return-object v0
      .end method
      .class LA$B;
      .method run()V
        .locals 4
        sget-object v0, LA;->name:LString;
        invoke-static {v0}, ${GET_CIPHER}
        move-result-object v0
        new-instance v1, LSecretKeySpec;
        invoke-static {}, LA;->-$$Nest$sfgetSECRET()[B
        move-result-object v2
        sget-object v3, LA;->name:LString;
        invoke-direct {v1, v2, v3}, ${NEW_KEY}
        const/4 v2, 0x1
        invoke-virtual {v0, v2, v1}, LCipher;->init(ILKey;)V
        return-void
      .end method`,
  },

  outlines: {
    rules: ["broken-cipher", "constant-iv", "unauthenticated-encryption"],
    java: `void fixed(Cipher cipher, Key key) throws Exception {
        cipher.init(1, key, new GCMParameterSpec(128, new byte[12]));
      }
      void fresh(Cipher cipher, Key key, SecureRandom random, boolean old) throws Exception {
        cipher.init(1, key, new GCMParameterSpec(96, random.generateSeed(12)));
        String name = old ? "DES" : "AES";
        Cipher.getInstance(name + "/CTR/NoPadding");
      }`,
    smali: `.class LA;
      .method fixed(LCipher;LKey;)V
        .locals 2
        const/16 v0, 0xc
        new-array v0, v0, [B
        const/16 v1, 0x80
        invoke-static {v1, v0}, Lb;->m(I[B)LGCMParameterSpec;
        move-result-object v0
        const/4 v1, 0x1
        invoke-virtual {p1, v1, p2, v0}, LCipher;->init(ILKey;LAlgorithmParameterSpec;)V
        return-void
      .end method
      .method fresh(LCipher;LKey;LSecureRandom;Z)V
        .locals 2
        const/16 v0, 0xc
        invoke-virtual {p3, v0}, LSecureRandom;->generateSeed(I)[B
        move-result-object v0
        const/16 v1, 0x60
        invoke-static {v1, v0}, Lb;->m(I[B)LGCMParameterSpec;
        move-result-object v0
        const/4 v1, 0x1
        invoke-virtual {p1, v1, p2, v0}, LCipher;->init(ILKey;LAlgorithmParameterSpec;)V
        if-eqz p4, :new
        const-string v0, "DES"
        goto :named
        :new
        const-string v0, "AES"
        :named
        const-string v1, "/CTR/NoPadding"
        invoke-static {v0, v1}, Lb;->m(LString;LString;)LString;
        move-result-object v0
        invoke-static {v0}, ${GET_CIPHER}
        return-void
      .end method
      .class abstract synthetic Lb;
      .method static bridge synthetic m(I[B)LGCMParameterSpec;
        .locals 1
        new-instance v0, LGCMParameterSpec;
        invoke-direct {v0, p0, p1}, LGCMParameterSpec;-><init>(I[B)V
        return-object v0
      .end method
      .method static synthetic m(LString;LString;)LString;
        .locals 1
        new-instance v0, LStringBuilder;
        invoke-direct {v0}, LStringBuilder;-><init>()V
        invoke-virtual {v0, p0}, ${APPEND}
        invoke-virtual {v0, p1}, ${APPEND}
        invoke-virtual {v0}, LStringBuilder;->toString()LString;
        move-result-object p0
        return-object p0
      .end method`,
  },

  default_methods: {
    rules: ["broken-hash"],
    java: `interface Hasher {
        String name();
        default byte[] hash(byte[] data) throws Exception { return MessageDigest.getInstance(name()).digest(data); }
      }
      static class Old implements Hasher { public String name() { return "MD5"; } }
      byte[] run(Hasher hasher, SecureRandom random) throws Exception { return hasher.hash(random.generateSeed(8)); }`,
    smali: `.class LA;
      .method run(LA$Hasher;LSecureRandom;)[B
        .locals 1
        const/16 v0, 0x8
        invoke-virtual {p2, v0}, LSecureRandom;->generateSeed(I)[B
        move-result-object v0
        invoke-interface {p1, v0}, LA$Hasher;->hash([B)[B
        move-result-object v0
        return-object v0
      .end method
      .class interface abstract LA$Hasher;
      .method public abstract name()LString;
      .end method
      .method public abstract hash([B)[B
      .end method
      .class final synthetic LA$Hasher$-CC;
      .method public static $default$hash(LA$Hasher;[B)[B
        .locals 0
        invoke-interface {p0}, LA$Hasher;->name()LString;
        move-result-object p0
        invoke-static {p0}, ${GET_DIGEST}
        move-result-object p0
        invoke-virtual {p0, p1}, LMessageDigest;->digest([B)[B
        move-result-object p0
        return-object p0
      .end method
      .class LA$Old;
      .implements LA$Hasher;
      .method public name()LString;
        .locals 1
        const-string v0, "MD5"
        return-object v0
      .end method
      .method public synthetic hash([B)[B
        .locals 0
        invoke-static {p0, p1}, LA$Hasher$-CC;->$default$hash(LA$Hasher;[B)[B
        move-result-object p1
        return-object p1
      .end method`,
  },

  desugared_library: {
    rules: ["constant-key"],
    java: `void run() throws Exception {
      new SecretKeySpec(Base64.getDecoder().decode("AAECAwQFBgcICQoLDA0ODw=="), "HmacSHA256");
    }`,
    smali: `.class LA;
      .method run()V
        .locals 4
        const-string v3, "AAECAwQFBgcICQoLDA0ODw=="
        invoke-static {}, Lj$/util/Base64;->getDecoder()Lj$/util/Base64$Decoder;
        move-result-object v0
        invoke-virtual {v0, v3}, Lj$/util/Base64$Decoder;->decode(LString;)[B
        move-result-object v1
        new-instance v0, LSecretKeySpec;
        const-string v2, "HmacSHA256"
        invoke-direct {v0, v1, v2}, ${NEW_KEY}
        return-void
      .end method`,
  },
};
