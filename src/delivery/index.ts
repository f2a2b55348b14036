export { type Approval, findApproval, grantApproval, openApprovals, type Replay } from './approvals.js';
export { type Delivery, deliver, type Plan, type Step } from './deliver.js';
export { type GateExtras, passGate } from './gate.js';
export { announce, lastResults, noteOutcome, wentWrong } from './outcomes.js';
