import { finished } from "node:stream";
import { createEngine } from "../node/create-engine.js";
import { connectTo } from "./connection.js";
import { favourQuickAnswers } from "./runtime.js";
import { serve } from "./server.js";

/** The process ends at the end of its input. The connection also ends it on `exit`, or when the editor is gone. */
export async function serveOnStdio(model: string | undefined): Promise<void> {
  const engine = await createEngine({ model });
  favourQuickAnswers();
  const connection = connectTo(process.stdin, process.stdout);
  let status = 1;
  connection.onShutdown(() => {
    status = 0;
  });
  finished(process.stdin, { writable: false }, () => process.exit(status));
  serve(connection, engine);
}
