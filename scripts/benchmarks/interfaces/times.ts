const WARM_CALLS = 21;

export async function millisecondsOf(run: () => unknown): Promise<number> {
  const start = performance.now();
  await run();
  return performance.now() - start;
}

export const quantile = (times: readonly number[], share: number): number =>
  times.toSorted((first, second) => first - second)[Math.floor(share * (times.length - 1))] ?? Number.NaN;

export const spreadOf = (times: readonly number[]): string =>
  `p50 ${quantile(times, 0.5).toFixed(1)} ms, p99 ${quantile(times, 0.99).toFixed(1)} ms, ` +
  `longest ${quantile(times, 1).toFixed(0)} ms, of ${times.length}`;

export async function firstAndWarm(run: () => unknown): Promise<string> {
  const first = await millisecondsOf(run);
  const warm: number[] = [];
  while (warm.length < WARM_CALLS) warm.push(await millisecondsOf(run));
  return `first ${first.toFixed(0)} ms, then a median of ${quantile(warm, 0.5).toFixed(1)} ms`;
}
