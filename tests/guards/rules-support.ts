import { settingsSchema } from '../../src/core/settings/schema.js';
import { guardSettingsOf, judge, type Situation, type ToolCall } from '../../src/guards/index.js';

export function settingsOf(written: object = {}) {
  return guardSettingsOf(settingsSchema.parse({ guards: { deployer: 'deployer' }, ...written }));
}

const usual: Situation = {
  settings: settingsOf(),
  prompt: { deployDirectly: false, rooms: [] },
  cwd: '/srv/project',
  env: {},
  home: '/home/mina/.waybill',
  settingsFile: '/home/mina/.waybill/waybill.yaml',
};

/** A command is only ever text for the parser. */
export function judged(call: string | ToolCall, situation: Partial<Situation> = {}) {
  const tool: ToolCall = typeof call === 'string' ? { name: 'Bash', input: {}, kind: 'shell', command: call } : call;
  return judge(tool, { ...usual, ...situation });
}

export function verdicts(call: string | ToolCall, situation: Partial<Situation> = {}) {
  return judged(call, situation).hits.map(({ guard, effect }) => `${effect} ${guard}`);
}
