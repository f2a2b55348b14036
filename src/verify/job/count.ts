import { readdirSync, type Stats } from 'node:fs';
import { extname } from 'node:path';
import { count, type Run } from '../../core/index.js';
import { controlItem } from '../../ledger/index.js';
import { DAY_MS } from '../../system/index.js';
import { type Check, type Finding, faultOf, locate, missing, real, statOf, UNFINISHED, writersOf } from './look.js';

interface Wanted {
  count: number;
  exactly: boolean;
  since?: number;
}

interface Entry {
  name: string;
  path: string;
  stats?: Stats;
  busy?: boolean;
}

const HIDDEN = /^\.|^~\$|~$|^(thumbs\.db|desktop\.ini)$/i;
const UNDATED = 'dated in the future';

export function countCheck(run: Run, name: string, wanted: Wanted): Check {
  let entries: Entry[] = [];
  async function look(): Promise<Finding> {
    const path = locate(run, name);
    const stats = statOf(path);
    if (!stats) return missing(path);
    if (!stats.isDirectory()) return { status: 'failed', message: 'It is not a folder.' };
    entries = list(real(path));
    const finding = judge(entries, wanted);
    if ((finding.found ?? 0) < wanted.count) return finding;
    const writers = await writersOf(
      run,
      new Map(entries.flatMap((entry) => (entry.stats ? [[entry.path, entry.stats]] : []))),
    );
    for (const entry of entries) entry.busy = writers.has(entry.path);
    return writers.size > 0 ? judge(entries, wanted) : finding;
  }
  return {
    look: async () => [
      { check: 'count', target: name, ...(await look().catch((error) => run.explain(error, 'unknown'))) },
    ],
    control() {
      const { status } = judge(entries, { count: 1, exactly: false, since: Date.now() + DAY_MS });
      return [controlItem('count', 'counting the files written from tomorrow on', status !== 'done')];
    },
  };
}

function list(folder: string): Entry[] {
  return readdirSync(folder).map((name) => {
    const path = `${folder}/${name}`;
    return { name, path, stats: statOf(path) };
  });
}

function judge(entries: Entry[], { count: wanted, exactly, since }: Wanted): Finding {
  const leftOut = new Map<string, number>();
  let found = 0;
  for (const entry of entries) {
    const reason = whyLeftOut(entry, since);
    if (reason) leftOut.set(reason, (leftOut.get(reason) ?? 0) + 1);
    else found++;
  }
  const others = [...leftOut].map(([reason, amount]) => `${amount} ${reason}`).join(', ');
  const tally = `${count(found, 'finished file')}, of ${exactly ? 'exactly' : 'at least'} ${wanted} wanted${others && ` (not counted: ${others})`}`;
  const undated = leftOut.get(UNDATED) ?? 0;
  if (found + undated < wanted || (exactly && found > wanted))
    return { status: 'failed', message: `It holds ${tally}.`, found };
  if (found < wanted || (exactly && undated > 0)) return { status: 'unknown', message: `It holds ${tally}.`, found };
  return { status: 'done', summary: tally, found };
}

function whyLeftOut({ name, stats, busy }: Entry, since: number | undefined): string | undefined {
  if (HIDDEN.test(name)) return 'hidden';
  if (busy || UNFINISHED.includes(extname(name).toLowerCase())) return 'half-written';
  if (!stats?.isFile()) return 'not a file';
  if (stats.size === 0) return 'empty';
  if (since !== undefined && stats.mtimeMs < since) return 'older than --since';
  return faultOf(stats, since) && UNDATED;
}
