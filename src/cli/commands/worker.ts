import type { Command } from "commander";
import { jobsOption } from "../job-options.js";
import { printNotice } from "../output.js";

export function addWorkerCommand(program: Command): void {
  program
    .command("worker")
    .description("run the jobs that `check`, `mine` and `study` put in a queue, until stopped")
    .requiredOption("--queue <url>", "the redis:// URL that they are given")
    .addOption(jobsOption())
    .action(async ({ queue, jobs }: { queue: string; jobs?: number }) => {
      const { startWorker } = await import("../../jobs/queue/worker.js");
      await startWorker(queue, jobs, printNotice);
    });
}
