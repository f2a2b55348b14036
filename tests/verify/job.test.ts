import { once } from 'node:events';
import { appendFileSync, closeSync, openSync, renameSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { verifyJob } from '../../src/verify/job/index.js';
import { lastMark, WINDOW_BYTES } from '../../src/verify/job/mark.js';
import { scratchDir, scratchHome } from '../support/home.js';
import { checks, IDLE, launched, node } from '../system/processes-support.js';

const YESTERDAY = new Date(Date.now() - 86_400_000);
const LOG = { log: 'job.log', done: 'DONE' };

function job(files = {}) {
  const home = scratchHome();
  home.write(files);
  const path = (name) => join(home.dir, name);
  const verify = (options) => verifyJob({ ...home.options, ...options });
  return {
    ...home,
    path,
    verify,
    age: (name, date = YESTERDAY) => utimesSync(path(name), date, date),
    /** Waits, and takes one step after each look that found the job unfinished. */
    async during(options, ...steps) {
      const receipt = await verify({ wait: 20, onProgress: () => steps.shift()?.(), ...options });
      expect(steps).toEqual([]);
      return receipt;
    },
    holdOpen: (name) => node(`fs.openSync('${name}', 'a'); console.log('open'); ${IDLE}`, { cwd: home.dir }),
  };
}

test('a wait ends when the job does, although a search for its name would still find the waiter', async () => {
  const { waybill, dir, path } = job({ 'train.py.log': 'epoch 1\n' });
  const args = ['verify', 'job', '--log', 'train.py.log', '--done', 'train.py finished'];
  await launched(process.execPath, ['-e', `console.log('waiting'); ${IDLE}`, 'train.py finished'], { cwd: dir });
  expect((await waybill(...args)).status).toBe('failed');
  const waiting = waybill(...args, '--wait', '20');
  appendFileSync(path('train.py.log'), 'train.py finished\n');
  expect((await waiting).items).toMatchObject([{ status: 'done' }, { status: 'done', control: true }]);
});

describe('files', () => {
  test('only a whole, fresh file with content passes', async () => {
    const files = {
      good: 'x',
      empty: '',
      stale: 'x',
      'half.part': 'x',
      again: 'x',
      'again.tmp': 'x',
      'folder/a': 'x',
      ahead: 'x',
    };
    const { verify, age } = job(files);
    age('stale');
    age('again', new Date(Date.now() - 60_000));
    age('ahead', new Date(Date.now() + 86_400_000));
    const receipt = await verify({ files: 'good,empty,stale,half,again,folder,good/below,ahead', since: '1h' });
    expect(checks(receipt).map(({ status, message }) => `${status} ${message}`)).toEqual(
      [
        /^done/,
        /^failed.*empty/,
        /^failed.*before --since/,
        /^failed.*half.part/,
        /^failed.*again.tmp/,
        /^failed.*folder/,
        /^failed.*not exist/,
        /^unknown.*future/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
  });

  test('a name is found however its Hangul is stored, and with a comma in it', async () => {
    const { verify } = job({ ['결과/보고서.csv'.normalize('NFD')]: 'x', 'a, b.csv': 'x' });
    expect((await verify({ files: ['결과/보고서.csv', 'a, b.csv'] })).status).toBe('done');
  });

  test('a file is not finished while its writer has it open', async () => {
    const { verify, holdOpen } = job({ 'out/a.csv': 'header\n' });
    const { child, pid } = await holdOpen('out/a.csv');
    const options = { files: 'out/a.csv', dir: 'out', count: 1 };
    expect(checks(await verify(options))).toMatchObject([
      { message: expect.stringContaining(`pid ${pid}`) },
      { found: 0 },
    ]);
    child.kill();
    await once(child, 'exit');
    expect((await verify(options)).status).toBe('done');
  });
});

test('a count leaves out what is hidden, empty, half-written or stale, and is a least unless exact', async () => {
  const names = ['a', 'b', 'old', '.DS_Store', 'c.part', 'd.TMP', '~$e.xlsx', 'sub/f'];
  const { verify, age } = job({ ...Object.fromEntries(names.map((name) => [`out/${name}`, 'x'])), 'out/empty': '' });
  age('out/old');
  const statusOf = async (count, exactly = false) => (await verify({ dir: 'out', since: '1h', count, exactly })).status;
  expect([await statusOf(1), await statusOf(2), await statusOf(3)]).toEqual(['done', 'done', 'failed']);
  expect([await statusOf(1, true), await statusOf(2, true)]).toEqual(['failed', 'done']);
});

describe('a log', () => {
  const text = '시작\r\n작업 완료\r\n';
  test.each([
    ['a BOM', `\uFEFF${text}`],
    ['NFD', text.normalize('NFD')],
    ['UTF-16LE', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
  ])('saved with %s reads the same', async (_form, content) => {
    const { verify } = job({ 'job.log': content });
    expect((await verify({ ...LOG, done: '작업 완료', since: '1h' })).status).toBe('done');
    expect((await verify({ ...LOG, done: '배포 완료' })).status).toBe('failed');
  });

  test('in CP949 is unknown for a Korean mark', async () => {
    const { verify } = job({ 'job.log': Buffer.from('6a6f6220bfcfb7e10a', 'hex') });
    expect((await verify({ ...LOG, done: '완료' })).status).toBe('unknown');
  });

  test.each([
    ['complete', 'incomplete', 'failed'],
    ['done', 'not done yet', 'failed'],
    ['step 10', 'step 100', 'failed'],
    ['rows: 1', 'rows: 1,200', 'failed'],
    ['0 errors', '1.0 errors', 'failed'],
    ['completed', 'the export could not be completed', 'failed'],
    ['complete', 'Failed to complete', 'failed'],
    ['finished', 'waiting until finished', 'failed'],
    ['done', '{"done": false}', 'failed'],
    ['success', 'success=0', 'failed'],
    ['완료', '완료 대기 중', 'failed'],
    ['완료', '완료율 30%', 'failed'],
    ['완료', '완료되면 알립니다', 'failed'],
    ['DONE', 'DONE\nstarted again\nTraceback (most recent call last):', 'unknown'],
    ['DONE', 'DONE\nERROR upload failed', 'unknown'],
    ['DONE', 'DONE\nAborted (core dumped)', 'unknown'],
    ['DONE', 'DONE\nnpm error code 1', 'unknown'],
    ['DONE', 'DONE\nERROR count: 0', 'done'],
    ['DONE', 'waiting for "DONE"', 'failed'],
    ['완료', '완료를 기다리는 중', 'failed'],
    ['ALL DONE', '> tsc && echo ALL DONE', 'failed'],
    ['ALL DONE', 'echo "ALL DONE"', 'failed'],
    ['ALL DONE', '> tsc && echo ALL DONE\n\nALL DONE', 'done'],
    ['DONE', 'DONE\n0 errors, bye', 'done'],
    ['done', '{"done": true}', 'done'],
    ['완료', '3건 미완료', 'failed'],
    ['완료', '완료되지 않았습니다', 'failed'],
    ['DONE', '+ waybill verify job --log job.log --done DONE', 'failed'],
    ['완료', '수집이 완료되었습니다', 'done'],
    ['DONE', '\x1b[32mDONE\x1b[0m', 'done'],
    ['(100%)', 'copied(100%)', 'done'],
    ['complete', 'complete\nincomplete: 0', 'done'],
  ])('with the mark %j and the text %j is %s', async (done, line, status) => {
    expect((await job({ 'job.log': `${line}\n` }).verify({ ...LOG, done })).status).toBe(status);
  });

  test.each([
    ['DONE\nstarted again\n', 'unknown'],
    ['DONE\n\n', 'unknown'],
    ['OLD DONE\nNOW started\n', 'failed'],
    ['{"time":"OLD","msg":"DONE"}\n', 'failed'],
    ['DONE\nOLD cleaned up\nstarted again\n', 'failed'],
    ['OLD DONE\nNOW DONE\nbye\n', 'done'],
    ['NOW started\nDONE\nbye\n', 'done'],
    ['DONE\nstarted again\nDONE with the rows up to OLD\n', 'done'],
  ])('that was there before --since and now reads %j is %s', async (content, status) => {
    const { verify, path } = job({ 'job.log': '' });
    await sleep(30);
    const since = new Date().toISOString();
    await sleep(30);
    appendFileSync(path('job.log'), content.replaceAll('OLD', YESTERDAY.toISOString()).replaceAll('NOW', since));
    expect((await verify({ ...LOG, since })).status).toBe(status);
  });

  test("that was not written since fails on yesterday's mark", async () => {
    const { verify, age } = job({ 'job.log': 'DONE\n' });
    age('job.log');
    expect((await verify({ ...LOG, since: `${Math.floor(Date.now() / 1000) - 60}` })).status).toBe('failed');
  });

  test("that a job is still adding to does not pass on an earlier run's mark, even without --since", async () => {
    const { verify, during, holdOpen, path } = job({ 'job.log': 'DONE\nstarted again\n' });
    await holdOpen('job.log');
    expect((await verify(LOG)).status).toBe('unknown');
    expect((await during(LOG, () => appendFileSync(path('job.log'), 'DONE\nbye\n'))).status).toBe('done');
  });

  test("that a new run has opened but not yet written to does not pass on yesterday's mark", async () => {
    const { verify, holdOpen, age } = job({ 'job.log': 'DONE\n' });
    age('job.log');
    expect((await verify(LOG)).status).toBe('done');
    await holdOpen('job.log');
    expect((await verify(LOG)).status).toBe('unknown');
  });

  test('of gigabytes is read from its end', async () => {
    const { verify, path } = job({ 'job.log': '' });
    truncateSync(path('job.log'), 5 * 2 ** 30);
    appendFileSync(path('job.log'), '\nDONE\n');
    expect((await verify(LOG)).status).toBe('done');
  });

  test('gives up its mark wherever a read happens to end', () => {
    const path = join(scratchDir(), 'job.log');
    fc.assert(
      fc.property(fc.integer({ min: -12, max: 12 }), fc.constantFrom('utf8', 'utf16le'), (shift, encoding) => {
        const head = Buffer.from('\uFEFF작업 완료', encoding);
        const tail = Buffer.alloc(WINDOW_BYTES + shift * (encoding === 'utf8' ? 1 : 2), ' ', encoding);
        writeFileSync(path, Buffer.concat([head, tail]));
        const fd = openSync(path, 'r');
        expect(lastMark(fd, '작업 완료', 0, head.length + tail.length)?.end).toBe(head.length);
        closeSync(fd);
      }),
      { seed: 1, numRuns: 60 },
    );
  });
});

describe('waiting', () => {
  const add = (name, text) => (path) => appendFileSync(path(name), text);
  const rotate = (path) => renameSync(path('job.log'), path('job.log.1'));
  test.each([
    ['is written in two parts', [add('job.log', 'DO'), add('job.log', 'NE\n')]],
    ['goes to the new log after a rotation', [rotate, add('job.log', 'more\n'), add('job.log', 'DONE\n')]],
    ['goes to the old log after a rotation', [rotate, add('job.log.1', 'DONE\n')]],
    [
      'is in a log that was emptied and has grown past its old size',
      [(path) => writeFileSync(path('job.log'), `DONE\n${'x'.repeat(99)}`)],
    ],
  ])('sees a mark that %s', async (_name, steps) => {
    const { during, path } = job({ 'job.log': 'started on a long job\n' });
    expect((await during(LOG, ...steps.map((step) => () => step(path)))).status).toBe('done');
  });

  test('sees a log, files and a folder that do not exist yet', async () => {
    const { during, write } = job();
    const options = { ...LOG, files: 'out/a', dir: 'out', count: 2, since: '1m' };
    const receipt = await during(
      options,
      () => write({ 'out/a': 'x' }),
      () => write({ 'out/b': 'x', 'job.log': 'DONE\n' }),
    );
    expect(receipt.status).toBe('done');
  });

  test('fails when the time is up', async () => {
    expect(await job().verify({ files: 'never', wait: 0.1 })).toMatchObject({
      status: 'failed',
      warnings: ['Gave up after waiting 0.1 s.'],
    });
  });
});

test.each([
  {},
  { since: '1h' },
  { files: ',' },
  { log: 'a' },
  { log: 'a', done: ' ' },
  { dir: 'a' },
  { dir: 'a', count: 0 },
  { files: 'a', wait: Number.NaN },
  { files: 'a', since: '2999-01-01' },
  { files: 'a', since: '2020-02-31' },
])('%j is invalid', async (options) => expect((await job().verify(options)).status).toBe('invalid'));
