export { type Audit, type AuditOptions, audit, type CheckAudit } from './commands/audit.js';
export { type Sealed, seal } from './commands/seal/seal.js';
export { verify } from './commands/verify/verify.js';
export type { IntendedChange, Location, Progress } from './model/common.js';
export { type Finding, RULE_IDS, type RuleId, type Verdict, type Witness } from './model/finding.js';
export type { Manifest } from './model/incident.js';
export type { RunOptions, SealOptions, VerifyOptions } from './model/options.js';
export type { ExecutorName, Report, RequirementsMode, RuleResult, SceneReport } from './model/report.js';
export { InputError, Unevaluable } from './support/errors.js';
