// Runs Semgrep's Java crypto rules, and prints its SARIF under our rule ids, so that one scorer can judge both tools.
// Usage: tsx scripts/benchmarks/semgrep.ts SEMGREP_RULES_CHECKOUT check FOLDER
import { execFileSync } from "node:child_process";
import type { Log } from "sarif";
import { semgrepCommand } from "./semgrep-command.js";

const OUR_IDS: Readonly<Record<string, string>> = {
  "des-is-deprecated": "broken-cipher",
  "desede-is-deprecated": "broken-cipher",
  "no-null-cipher": "broken-cipher",
  "use-of-blowfish": "broken-cipher",
  "use-of-rc2": "broken-cipher",
  "use-of-rc4": "broken-cipher",
  "ecb-cipher": "ecb-mode",
  "use-of-aes-ecb": "ecb-mode",
  "use-of-default-aes": "ecb-mode",
  "use-of-md5": "broken-hash",
  "use-of-md5-digest-utils": "broken-hash",
  "use-of-sha1": "broken-hash",
  "no-static-initialization-vector": "constant-iv",
  "gcm-nonce-reuse": "constant-iv",
  "weak-random": "weak-random",
  "use-of-weak-rsa-key": "short-key",
  "rsa-no-padding": "rsa-without-oaep",
  "insecure-trust-manager": "trust-all-certificates",
  "insecure-hostname-verifier": "trust-all-hostnames",
  "weak-ssl-context": "old-tls",
};

const [rules = "", , folder = ""] = process.argv.slice(2);
const [command = "", ...options] = semgrepCommand(rules, folder);
const output = execFileSync(command, options, { encoding: "utf8", maxBuffer: 2 ** 30 });
const log = JSON.parse(output) as Log;
for (const result of log.runs[0]?.results ?? []) {
  const id = result.ruleId?.split(".").at(-1) ?? "";
  result.ruleId = OUR_IDS[id] ?? id;
}
console.log(JSON.stringify(log));
