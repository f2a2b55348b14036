import { lintSource } from '@secretlint/core';
import { secretLintProfiler } from '@secretlint/profiler';
import type { SecretLintRuleCreator } from '@secretlint/types';
import type { Stretch } from './prefilter.js';
import { type Detector, MARGIN, matchesOf } from './rules/detector.js';

export interface Hit {
  start: number;
  end: number;
  value: string;
}

const MESSAGES = { FOUND: { en: (): string => 'found a secret' } };

/** Runs one secretlint rule on one stretch. No filter rule runs, so no comment can switch the screen off. */
export async function lint(text: string, { detector, start, end }: Stretch): Promise<Hit[]> {
  // The profiler makes small files four times slower and holds the process open afterwards.
  secretLintProfiler.setEnabled(false);
  const offset = detector.preset ? start : Math.max(0, start - MARGIN);
  const stretch = text.slice(offset, end + MARGIN);
  // secretlint drops a leading BOM, which would shift every range; its own rules miss a token that touches Hangul.
  const content = stretch.replace(detector.preset ? /[^\0-~]/g : /^\uFEFF/, ' ');
  const rule = detector.preset ? await presetRule(detector.preset) : ownRule(detector, start - offset, end - offset);
  const { messages } = await lintSource({
    source: { content, filePath: 'parcel.txt', contentType: 'text' },
    options: { config: { rules: [{ id: rule.meta.id, rule }] }, noPhysicFilePath: true },
  });
  return messages.flatMap(({ range: [from, to], data }) => {
    if (offset + from >= end) return [];
    const value = detector.preset ? detector.judge(content.slice(from, to), NO_CONTEXT) : (data as Hit).value;
    return value ? { start: offset + from, end: offset + to, value } : [];
  });
}

const NO_CONTEXT = { before: '', groups: {} };

async function presetRule(name: string): Promise<SecretLintRuleCreator> {
  const { rules } = await import('@secretlint/secretlint-rule-preset-recommend');
  const rule = rules.find(({ meta }) => meta.id === `@secretlint/secretlint-rule-${name}`);
  if (!rule) throw new Error(`secretlint has no rule ${name}`);
  return rule as SecretLintRuleCreator;
}

function ownRule({ id, shape, judge }: Detector, start: number, end: number): SecretLintRuleCreator {
  return {
    messages: MESSAGES,
    meta: { id, type: 'scanner', recommended: true, supportedContentTypes: ['text'] },
    create: (context) => ({
      file({ content }): void {
        for (const { index, 0: whole, groups = {} } of matchesOf(shape, content, start)) {
          if (index >= end) break;
          const found = `${groups.lead ?? ''}${groups.value}`;
          const value = judge(found, { groups, before: content.slice(Math.max(0, index - 20), index) });
          if (!value) continue;
          const from = index + whole.length - found.length;
          const message = context.createTranslator(MESSAGES)('FOUND');
          const range = [from, from + (found.startsWith(value) ? value : found).length] as const;
          context.report({ message: { ...message, data: { value } }, range });
        }
      },
    }),
  };
}
