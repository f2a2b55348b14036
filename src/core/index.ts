export { deferred } from './deferred.js';
export { findPlaces, isOn, isPresent, makeFolder, makeHomeFolder, type Places, realPath, resolvePath } from './home.js';
export { keyedDigest } from './home-key.js';
export { parseMoment, parseSince } from './moment.js';
export { commandScript, packagePath, runbookPath } from './package.js';
export { errorCode, errorText, invalid, Problem, refuseAll, requireOptions, toProblem } from './problem.js';
export { newId, newTag, nodeCrypto } from './random.js';
export { checkStatus, EXIT_CODES, type Outcome } from './receipt.js';
export { isSecretName, Redactor } from './redact.js';
export { type Run, runCommand } from './run.js';
export { FINDING_KINDS } from './settings/finding-kinds.js';
export { BUILT_IN_GUIDE_NAMES } from './settings/guide-names.js';
export { checkSettings, hasSettings, loadSettings, readSettingsText, type Settings } from './settings/load.js';
export { isSecretSetting, type SettingPath } from './settings/paths.js';
export type { RoomSettings } from './settings/rooms.js';
export type { PersonSettings } from './settings/schema.js';
export { settingsJsonSchema, shapeAt } from './settings/shape.js';
export type { TargetSettings } from './settings/targets.js';
export { envFileOf, mapTexts, readEnvText, VARIABLE, valueAt, variableReader } from './settings/variables.js';
export {
  decodeText,
  digest,
  encodingOf,
  MIB,
  normalizeText,
  readInput,
  readText,
  readToEnd,
  tooLarge,
  withoutColours,
} from './text.js';
export { byLikeness, count, firstFew, localTime, nameKey, shellWord, toList } from './words.js';
export { loadYamlEditor, readYaml } from './yaml/read.js';
