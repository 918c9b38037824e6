import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { BIN } from "../whole-process.js";
import type { Subject } from "./subject.js";
import { firstAndWarm, millisecondsOf } from "./times.js";

/** Through the SDK's client. */
export async function timeMcp({ root, file: { path }, cursor: { line, column } }: Subject): Promise<void> {
  const client = new Client({ name: "benchmark", version: "1" });
  const transport = new StdioClientTransport({ command: process.execPath, args: [BIN, "mcp", "--root", root] });
  console.log(`mcp, connect: ${(await millisecondsOf(() => client.connect(transport))).toFixed(0)} ms`);
  for (const name of ["complete", "explain", "check"]) {
    const call = async (): Promise<void> => {
      const input = name === "check" ? { path } : { path, line, column };
      const { isError, content } = await client.callTool({ name, arguments: input });
      if (isError) throw new Error(JSON.stringify(content));
    };
    console.log(`mcp, ${name}: ${await firstAndWarm(call)}`);
  }
  await client.close();
}
