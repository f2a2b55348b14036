// How often `verify prose` is right about the texts in bench/prose/, and how long it takes.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BARE_NODE, compare, execute, ROOT, scratch, WAYBILL } from '../measure.mjs';

const place = scratch();
const command = (...args) => [...WAYBILL, 'verify', 'prose', ...args];
const save = (name, text) => writeFileSync(join(place.cwd, name), text);

/** Each text follows a line `=== label: title`. */
function corpus(name) {
  const [, ...parts] = readFileSync(join(ROOT, 'bench/prose', name), 'utf8').split(/^=== (\w+): (.*)\n/m);
  return Array.from({ length: parts.length / 3 }, (_, index) => parts.slice(index * 3, index * 3 + 3));
}

async function firstItem(...args) {
  return JSON.parse(await execute(command(...args, '--json'), { ...place, exits: [0, 1] })).items[0];
}

console.log('\n### Prose: model-labelled texts\n\n| set | label | texts | judged wrongly |\n|---|---|--:|---|');
// The rules were fitted to the first two. Once a rule is changed for a text in unseen.txt, that set needs replacing.
for (const name of ['tuning.txt', 'rewrites.txt', 'unseen.txt']) {
  const results = new Map();
  let faithful;
  let falseLosses;
  for (const [label, title, text] of corpus(name)) {
    // A `lossy` text is the faithful one before it with one `old => new` edit for each line.
    const edits = label === 'lossy' ? text.trim().split('\n') : [title];
    if (label === 'original') save('original.md', text);
    if (label === 'faithful') faithful = text;
    for (const edit of label === 'original' ? [] : edits) {
      save('text.md', label === 'lossy' ? faithful.replace(...edit.split(' => ')) : text);
      const isRewrite = label === 'faithful' || label === 'lossy';
      const item = await firstItem('text.md', ...(isRewrite ? ['--against', 'original.md'] : []));
      if (label === 'faithful') falseLosses = item.lost.length;
      const failed = label === 'lossy' ? item.lost.length > falseLosses : item.status === 'failed';
      const isRight = failed === (label === 'stilted' || label === 'lossy');
      results.set(label, [...(results.get(label) ?? []), isRight ? undefined : edit]);
    }
  }
  for (const [label, all] of results) {
    const wrong = all.filter(Boolean);
    console.log(`| ${name} | ${label} | ${all.length} | ${[wrong.length, ...wrong].join('; ')} |`);
  }
}

const textsOf = (label) => corpus('rewrites.txt').flatMap(([own, , text]) => (own === label ? text : []));
const [draft, rewrite] = ['original', 'faithful'].map((label) => textsOf(label).join('\n'));
const exits = [0, 1];
const sized = (text, megabytes) => text.repeat(Math.ceil((megabytes * 1e6) / Buffer.byteLength(text)));
save('draft.md', draft.repeat(2));
save('rewrite.md', rewrite.repeat(2));
save('lossy.md', rewrite.slice(200));
await compare(
  `Prose: ${draft.length * 2} characters`,
  [
    BARE_NODE,
    { name: 'habits', command: command('rewrite.md'), exits },
    { name: '--against, nothing lost', command: command('rewrite.md', '--against', 'draft.md'), exits },
    { name: '--against, facts lost', command: command('lossy.md', '--against', 'draft.md'), exits },
  ],
  place,
);

const large = [0.5, 5].map((megabytes) => {
  save(`draft-${megabytes}.md`, sized(draft, megabytes));
  save(`rewrite-${megabytes}.md`, sized(rewrite, megabytes));
  return {
    name: `${megabytes} MB`,
    command: command(`rewrite-${megabytes}.md`, '--against', `draft-${megabytes}.md`),
    exits,
  };
});
await compare('Prose: ten times the size, with --against', large, { ...place, rounds: 1 });
