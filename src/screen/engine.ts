import { lintSource } from '@secretlint/core';
import { secretLintProfiler } from '@secretlint/profiler';
import type { SecretLintRuleCreator } from '@secretlint/types';
import type { Stretch } from './prefilter.js';
import { type Detector, type Hit, hitOf, MARGIN, matchesOf } from './rules/detector.js';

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

function ownRule(detector: Detector, start: number, end: number): SecretLintRuleCreator {
  return {
    messages: MESSAGES,
    meta: { id: detector.id, type: 'scanner', recommended: true, supportedContentTypes: ['text'] },
    create: (context) => ({
      file({ content }): void {
        for (const match of matchesOf(detector.shape, content, start)) {
          if (match.index >= end) break;
          const hit = hitOf(detector, match, content);
          if (!hit) continue;
          const message = context.createTranslator(MESSAGES)('FOUND');
          context.report({ message: { ...message, data: { value: hit.value } }, range: [hit.start, hit.end] });
        }
      },
    }),
  };
}
