import { NEW_KEY, NEW_SECRET, SECRET } from "./fragments.js";

const SET_VERIFIER = "LHttpsURLConnection;->setHostnameVerifier(LHostnameVerifier;)V";
const METAFACTORY =
  "Ljava/lang/invoke/LambdaMetafactory;->metafactory(Ljava/lang/invoke/MethodHandles$Lookup;LString;" +
  "Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;" +
  "Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;";

/** A constructor that keeps each argument, of one register, in a field `f$0`, `f$1` and so on. */
const keeping = (owner, ...types) => `
  ${types.map((type, index) => `.field final synthetic f$${index}:${type}`).join("\n")}
  .method synthetic constructor <init>(${types.join("")})V
    .locals 0
    invoke-direct {p0}, LObject;-><init>()V
    ${types.map((type, index) => `iput${type === "I" ? "" : "-object"} p${index + 1}, p0, ${owner}->f$${index}:${type}`).join("\n")}
    return-void
  .end method`;

const LAMBDAS = `Supplier<Key> run(HttpsURLConnection connection) {
    connection.setHostnameVerifier((host, session) -> true);
    byte[] secret = {1, 2, 3, 4, 5, 6, 7, 8};
    return () -> new SecretKeySpec(secret, "DES");
  }`;
const LAMBDA_BODIES = `
  .method static synthetic lambda$run$0(LString;LSSLSession;)Z
    .locals 0
    const/4 p0, 0x1
    return p0
  .end method
  .method static synthetic lambda$run$1([B)LKey;
    .locals 2
    new-instance v0, LSecretKeySpec;
    const-string v1, "DES"
    invoke-direct {v0, p0, v1}, ${NEW_KEY}
    return-object v0
  .end method`;

/** Lambdas and anonymous classes, in each form that D8 and R8 give them. */
export const CLOSURE_PROGRAMS = {
  invoke_custom: {
    rules: ["constant-key", "trust-all-hostnames"],
    java: LAMBDAS,
    smali: `.class LA;
      .method run(LHttpsURLConnection;)LSupplier;
        .locals 1
        invoke-custom {}, first("verify", ()LHostnameVerifier;, (LString;LSSLSession;)Z,
          invoke-static@LA;->lambda$run$0(LString;LSSLSession;)Z, (LString;LSSLSession;)Z)@${METAFACTORY}
        move-result-object v0
        invoke-virtual {p1, v0}, ${SET_VERIFIER}
        ${NEW_SECRET}
        invoke-custom {v0}, second("get", ([B)LSupplier;, ()LObject;,
          invoke-static@LA;->lambda$run$1([B)LKey;, ()LKey;)@${METAFACTORY}
        move-result-object v0
        return-object v0
        ${SECRET}
      .end method
      ${LAMBDA_BODIES}`,
  },

  desugared_lambdas: {
    rules: ["constant-key", "trust-all-hostnames"],
    java: LAMBDAS,
    smali: `.class LA;
      .method run(LHttpsURLConnection;)LSupplier;
        .locals 2
        sget-object v0, LA$$Lambda0;->INSTANCE:LA$$Lambda0;
        invoke-virtual {p1, v0}, ${SET_VERIFIER}
        ${NEW_SECRET}
        new-instance v1, LA$$Lambda1;
        invoke-direct {v1, v0}, LA$$Lambda1;-><init>([B)V
        return-object v1
        ${SECRET}
      .end method
      ${LAMBDA_BODIES}
      .class final synthetic LA$$Lambda0;
      .implements LHostnameVerifier;
      .field static final synthetic INSTANCE:LA$$Lambda0;
      ${keeping("LA$$Lambda0;")}
      .method static synthetic constructor <clinit>()V
        .locals 1
        new-instance v0, LA$$Lambda0;
        invoke-direct {v0}, LA$$Lambda0;-><init>()V
        sput-object v0, LA$$Lambda0;->INSTANCE:LA$$Lambda0;
        return-void
      .end method
      .method public final verify(LString;LSSLSession;)Z
        .locals 0
        invoke-static {p1, p2}, LA;->lambda$run$0(LString;LSSLSession;)Z
        move-result p1
        return p1
      .end method
      .class final synthetic LA$$Lambda1;
      .implements LSupplier;
      ${keeping("LA$$Lambda1;", "[B")}
      .method public synthetic forwardedDefault()V
        .locals 0
        return-void
      .end method
      .method public final get()LObject;
        .locals 1
        iget-object v0, p0, LA$$Lambda1;->f$0:[B
        invoke-static {v0}, LA;->lambda$run$1([B)LKey;
        move-result-object v0
        return-object v0
      .end method`,
  },

  merged_verifiers: {
    rules: ["trust-all-hostnames"],
    java: `void lax(HttpsURLConnection connection) { connection.setHostnameVerifier((host, session) -> true); }
      void strict(HttpsURLConnection connection) {
        connection.setHostnameVerifier((host, session) -> host.equals(session.getPeerHost()));
      }`,
    smali: `.class LA;
      ${["lax", "strict"]
        .map(
          (name, id) => `.method ${name}(LHttpsURLConnection;)V
            .locals 2
            new-instance v0, Lb;
            const/4 v1, ${id}
            invoke-direct {v0, v1}, Lb;-><init>(I)V
            invoke-virtual {p1, v0}, ${SET_VERIFIER}
            return-void
          .end method`,
        )
        .join("\n")}
      .class final synthetic Lb;
      .implements LHostnameVerifier;
      ${keeping("Lb;", "I")}
      .method public final verify(LString;LSSLSession;)Z
        .locals 1
        iget v0, p0, Lb;->f$0:I
        packed-switch v0, :ids
        invoke-interface {p2}, LSSLSession;->getPeerHost()LString;
        move-result-object p2
        invoke-virtual {p1, p2}, LString;->equals(LObject;)Z
        move-result p1
        return p1
        :lax
        const/4 p1, 0x1
        return p1
        :ids
        .packed-switch 0x0
          :lax
        .end packed-switch
      .end method`,
  },

  merged_lambda_that_makes_another: {
    rules: ["constant-key"],
    java: `Supplier<Supplier<Key>> run() {
      byte[] secret = {1, 2, 3, 4, 5, 6, 7, 8};
      return () -> () -> new SecretKeySpec(secret, "AES");
    }`,
    smali: `.class LA;
      .method run()LSupplier;
        .locals 2
        ${NEW_SECRET}
        new-instance v1, Lb;
        invoke-direct {v1, v0}, Lb;-><init>([B)V
        return-object v1
        ${SECRET}
      .end method
      .class final synthetic Lb;
      .implements LSupplier;
      ${keeping("Lb;", "I", "LObject;")}
      .method synthetic constructor <init>([B)V
        .locals 1
        const/4 v0, 0x5
        iput v0, p0, Lb;->f$0:I
        invoke-direct {p0}, LObject;-><init>()V
        iput-object p1, p0, Lb;->f$1:LObject;
        return-void
      .end method
      .method public final get()LObject;
        .locals 3
        iget v0, p0, Lb;->f$0:I
        iget-object v1, p0, Lb;->f$1:LObject;
        packed-switch v0, :ids
        check-cast v1, [B
        new-instance v0, LSecretKeySpec;
        const-string v2, "AES"
        invoke-direct {v0, v1, v2}, ${NEW_KEY}
        return-object v0
        :outer
        new-instance v0, Lb;
        const/4 v2, 0x6
        invoke-direct {v0, v2, v1}, Lb;-><init>(ILObject;)V
        return-object v0
        :ids
        .packed-switch 0x5
          :outer
        .end packed-switch
      .end method`,
  },

  anonymous_trust_manager: {
    rules: ["trust-all-certificates"],
    java: `void run(SSLContext context, PrintStream log) throws Exception {
      context.init(null, new TrustManager[] {new X509TrustManager() {
        public synchronized void checkServerTrusted(X509Certificate[] chain, String type) { log.println(type); }
      }}, null);
    }`,
    smali: `.class LA;
      .method run(LSSLContext;LPrintStream;)V
        .locals 3
        const/4 v0, 0x1
        new-array v0, v0, [LTrustManager;
        new-instance v1, LA$1;
        invoke-direct {v1, p0, p2}, LA$1;-><init>(LA;LPrintStream;)V
        const/4 v2, 0x0
        aput-object v1, v0, v2
        invoke-virtual {p1, v2, v0, v2}, LSSLContext;->init([LKeyManager;[LTrustManager;LSecureRandom;)V
        return-void
      .end method
      .class LA$1;
      .implements LX509TrustManager;
      .annotation system Ldalvik/annotation/InnerClass;
        accessFlags = 0x0
        name = null
      .end annotation
      ${keeping("LA$1;", "LA;", "LPrintStream;")}
      .method public declared-synchronized checkServerTrusted([Ljava/security/cert/X509Certificate;LString;)V
        .locals 0
        monitor-enter p0
        :start
        iget-object p1, p0, LA$1;->f$1:LPrintStream;
        invoke-virtual {p1, p2}, LPrintStream;->println(LString;)V
        :end
        .catchall {:start .. :end} :failed
        monitor-exit p0
        return-void
        :failed
        move-exception p1
        monitor-exit p0
        throw p1
      .end method`,
  },
};
