// The library without Node's modules. Whoever embeds it supplies the data files and the sources.

export type { Settings } from "./checking/config.js";
export type { CheckOptions, FileReport, Finding } from "./checking/report.js";
export type * from "./checking/results.js";
export { type DrawOptions, drawGraph } from "./completion/drawing/draw-graph.js";
export { type CompleteOptions, Engine } from "./completion/engine.js";
export { MAX_FILE_CHARACTERS } from "./completion/limits.js";
export type { Completion, Edit, ExplainedEdge, ExplainedNode, Explanation, Suggestion } from "./completion/results.js";
export { type CheckSourcesOptions, checkSources } from "./core/check-sources.js";
export type { Reread } from "./frontends/java/source-file.js";
export type { BufferState } from "./models/context.js";
export { type AssetLoader, ENGINE_ASSETS } from "./platform/assets.js";
export { UserError } from "./platform/errors.js";
export type { Target } from "./platform/target.js";
export { RULES } from "./rules/all.js";
export type { Level, RuleDescription } from "./rules/levels.js";
