// The package's main export: the parts that need no browser.
export {
  defineConfig,
  fromEnv,
  type CaseConfig,
  type Config,
  type TargetConfig,
  type WebServerConfig,
} from "./config/config";
export { judgeSavedRun, type SavedRun } from "./judge/saved-run";
export { judge, type Played } from "./judge/saved-traces";
export { PROFILES } from "./profiles/built-in";
export type { Profile } from "./profiles/profile";
export { heal, Healer } from "./recording/heal";
export { importRecording } from "./recording/import";
export type { Call, Delta, Recording } from "./recording/recording";
export { synthesizeRecording } from "./recording/synthesize";
export { exitCode } from "./report/exit-code";
export type { Finding, Report, Result } from "./report/report";
export { RULES } from "./rules/catalogue";
export type { Level, Rule } from "./rules/rule";
export type { Outcome } from "./rules/verdict";
export type { Trace, TraceEvent } from "./trace/trace";
