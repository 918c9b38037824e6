import { join } from "node:path";

/** Semgrep's Java crypto rules on a folder, offline, to SARIF. `rules` is a checkout of `semgrep/semgrep-rules`. */
export function semgrepCommand(rules: string, folder: string): string[] {
  const audit = join(rules, "java/lang/security/audit");
  const configs = ["--config", join(audit, "crypto"), "--config", join(audit, "weak-ssl-context.yaml")];
  const offline = ["--metrics=off", "--disable-version-check", "--no-git-ignore", "--quiet"];
  return ["semgrep", "scan", ...configs, ...offline, "--sarif", folder];
}
