export type { GuardSettings, Hit, Judgement, PromptFacts, Situation, ToolCall } from './guard.js';
export { recordHits } from './records.js';
