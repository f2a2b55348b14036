import { lintSource } from '@secretlint/core';
import { secretLintProfiler } from '@secretlint/profiler';
import { rules as presetRules } from '@secretlint/secretlint-rule-preset-recommend';

export interface Secret {
  line: number;
  rule: string;
  value: string;
}

// The profiler makes small files four times slower and holds the process open afterwards.
secretLintProfiler.setEnabled(false);

// Without the comment filter, no file can switch the screen off for itself.
const rules = presetRules.filter((rule) => rule.meta.type === 'scanner').map((rule) => ({ id: rule.meta.id, rule }));

export async function findSecrets(text: string): Promise<Secret[]> {
  const { messages } = await lintSource({
    source: { content: text, filePath: 'parcel.txt', contentType: 'text' },
    options: { config: { rules }, noPhysicFilePath: true },
  });
  return messages.map(({ ruleId, loc, range }) => ({
    line: loc.start.line,
    rule: ruleId.replace('@secretlint/secretlint-rule-', ''),
    value: text.slice(range[0], range[1]),
  }));
}
