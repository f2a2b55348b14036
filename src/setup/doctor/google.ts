import type { Run } from '../../core/index.js';
import { GoogleUnreachable, googleAccess, googleNeeds } from '../../google/index.js';
import type { Check, Finding } from './check.js';

export const google: Check = {
  name: 'google',
  needsSettings: true,
  async examine(run) {
    const needs = googleNeeds(await run.settings());
    return Promise.all(
      needs.map(async (need) => ({ target: `google for ${need.target}`, ...(await tryOut(run, need)) })),
    );
  },
};

async function tryOut(run: Run, need: Parameters<typeof googleAccess>[1]): Promise<Finding> {
  try {
    const { source, renew } = await googleAccess(run, need);
    const summary = (await renew())
      ? `the ${source} gives a token for ${need.scope}`
      : "GOOGLE_ACCESS_TOKEN is set; only the target's own check shows whether it works";
    return { status: 'done', summary };
  } catch (error) {
    return { ...run.explain(error, 'unknown'), ...(error instanceof GoogleUnreachable && { status: 'unknown' }) };
  }
}
