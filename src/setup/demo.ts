import { randomBytes } from 'node:crypto';
import { cpSync, existsSync, mkdtempSync, readdirSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { DemoItem, DemoOptions, Receipt } from '../api/index.js';
import {
  commandScript,
  invalid,
  makeFolder,
  packagePath,
  type Run,
  realPath,
  resolvePath,
  runCommand,
  shellWord,
} from '../core/index.js';

const MARKER = '.waybill-demo';
const PLANTED = 'deploy-notes.txt';

/** The four jobs on the package's examples, through the functions that a user's commands call. */
export function demo(options: DemoOptions = {}): Promise<Receipt<DemoItem>> {
  return runCommand('demo', options, async (run) => {
    if (run.dryRun)
      return {
        items: [
          { target: 'demo', status: 'planned', summary: 'back up, publish, send and build a deck in a scratch folder' },
        ],
      };
    const dir = scratchFolder(run, options.dir);
    const home = join(dir, 'home');
    // None of the user's settings, git configuration or credentials reach the demo.
    const place = {
      home,
      cwd: prepareNotes(dir, home),
      env: { PATH: run.env.PATH, HOME: dir, GIT_CEILING_DIRECTORIES: dir, GIT_CONFIG_NOSYSTEM: '1' },
    };
    const [{ backup }, { publishDoc }, { wikiInvite }, { send }, { deckBuild }] = await Promise.all([
      import('../backup/index.js'),
      import('../publish/index.js'),
      import('../wiki/index.js'),
      import('../send/index.js'),
      import('../deck/index.js'),
    ]);

    const backedUp = await backup({ ...place, dirs: '.', init: true });
    const published = await publishDoc({ ...place, files: ['report.md'], viewers: '김민수' });
    const message = { ...place, file: 'message.md', room: 'outbox', key: 'demo' };
    const [sent, sentAgain] = [await send(message), await send(message)];
    const built = await deckBuild({ ...place, file: 'talk.md', output: join(dir, 'talk.pptx') });
    const invited = await wikiInvite({ ...place, name: '김민수' });

    const held = backedUp.items.find(({ path }) => path === PLANTED);
    const items: DemoItem[] = [
      step('backup', backedUp),
      held
        ? { ...held, target: 'the planted key', runbook: undefined }
        : broken('backup', `${PLANTED} was not held back.`),
      { ...step('publish doc', published), url: published.items[0]?.url },
      step('send', sent),
      sentAgain.status === 'unchanged'
        ? step('the same send again', sentAgain)
        : broken('send', 'The second send was not refused.'),
      { ...step('deck build', built), path: built.items[0]?.path },
      { ...step('wiki invite', invited), url: invited.items[0]?.url, summary: 'a one-time link for 김민수' },
    ];
    const serve = `WAYBILL_HOME=${shellWord(home)} node ${shellWord(commandScript())} wiki serve`;
    const next = [
      `The deck: ${built.items[0]?.path}`,
      `The page: start the wiki, then open the link to sign in as 김민수.`,
      `  ${serve}`,
      `  ${invited.items[0]?.url}`,
      `All of this is in ${dir}, which you can delete.`,
    ];
    return { items, next: items.some(({ message }) => message) ? undefined : next.join('\n') };
  });
}

function scratchFolder(run: Run, named: string | undefined): string {
  const dir = realPath(named ? resolvePath(run.cwd, named, run.env) : mkdtempSync(join(tmpdir(), 'waybill-demo-')));
  makeFolder(dir);
  if (readdirSync(dir).length > 0 && !existsSync(join(dir, MARKER))) {
    throw invalid(
      `${dir} holds other files, and the demo touches nothing of yours.`,
      'Name an empty folder, or leave out --dir.',
    );
  }
  writeFileSync(join(dir, MARKER), '');
  return dir;
}

function prepareNotes(dir: string, home: string): string {
  const notes = join(dir, 'notes');
  makeFolder(home, 0o700);
  cpSync(packagePath('examples', 'waybill.yaml'), join(home, 'waybill.yaml'));
  cpSync(packagePath('examples'), notes, { recursive: true, filter: (path) => !path.endsWith('waybill.yaml') });
  // In the shape of a GitHub token, but made up here and now.
  const key = `ghp_${randomBytes(64).toString('base64').replace(/\W/g, '').slice(0, 36)}`;
  if (!existsSync(join(notes, PLANTED))) writeFileSync(join(notes, PLANTED), `Deploy with ${key}\n`);
  return notes;
}

function step(target: string, receipt: Receipt): DemoItem {
  const { status, items, message, next } = receipt;
  const worked = status === 'done' || status === 'unchanged';
  return {
    target,
    status,
    confirmed: items[0]?.confirmed,
    summary: items[0]?.summary,
    ...(worked ? {} : { message, next }),
    receipt,
  };
}

function broken(target: string, message: string): DemoItem {
  return { target, status: 'failed', message, next: 'Run the demo again with --json, and report what it prints.' };
}
