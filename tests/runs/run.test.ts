import { existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson } from '../../src/runs/json.js';
import { filesUnder } from '../support/home.js';
import { toolHome, writesResult } from './support.js';

test.each([[[]], [['--here']], [['--run-id', 'daily']], [['--here', '--run-id', 'daily']]])(
  "yesterday's result is not taken for that of a tool that exits 0 without writing: %j",
  async (flags) => {
    const { run, write } = toolHome();
    const yesterday = await run(writesResult('"rows": 7'), ...flags);
    expect(yesterday).toMatchObject({ outcome: 'accepted', result: { rows: 7 } });
    write({ 'result.json': JSON.stringify(yesterday.result) });

    const today = await run('exit 0', ...flags);
    expect(today).toMatchObject({ status: 'failed', outcome: 'missing_file' });
    expect(today.result).toBeUndefined();
    expect(today.run_dir).not.toBe(yesterday.run_dir);
  },
);

test.each([
  ['ln -s', 'missing_file'],
  ['ln', 'run_mismatch'],
  ['cp -p', 'run_mismatch'],
  ['mv', 'run_mismatch'],
])('an older result with the same id is refused when brought in by %s', async (how, outcome) => {
  const { run, write, dir } = toolHome();
  write({ 'old.json': '{"run_id": "daily"}' });
  expect((await run(`${how} ${dir}/old.json result.json`, '--run-id', 'daily')).outcome).toBe(outcome);
});

test.each([
  [`${writesResult()}exit 3`, 'exit_nonzero', 'exited with 3'],
  ['kill -9 $$', 'exit_nonzero', 'SIGKILL'],
  ['mkfifo result.json', 'missing_file', 'a pipe'],
  ['mkdir result.json', 'missing_file', 'a folder'],
  ['rm -r "$WAYBILL_RUN_DIR"', 'missing_file', 'without writing'],
  [': > result.json', 'invalid_json', 'is empty'],
  [`printf '{\\n"a": 1,,' > result.json`, 'invalid_json', 'on line 2'],
  [`printf '"\\307\\321"' > result.json`, 'invalid_json', 'not UTF-8'],
  ['head -c 9000000 /dev/zero > result.json', 'invalid_json', '8 MiB'],
  [writesResult(`"a": ${'['.repeat(5000)}${']'.repeat(5000)}`), 'invalid_json', 'nested'],
  ['echo {} > result.json', 'run_mismatch', 'no run_id'],
  [`echo '{"run_id": "other"}' > result.json`, 'run_mismatch', 'another run'],
  ['echo null > result.json', 'invalid_shape', 'not a JSON object'],
])('each way to fail has its own outcome and cause: %#', async (tool, outcome, cause) => {
  expect(await toolHome().run(tool)).toMatchObject({
    status: 'failed',
    outcome,
    message: expect.stringContaining(cause),
  });
});

test.each(['utf8', 'utf16le'])('a result in %s with a BOM reads as a clean one', async (encoding) => {
  const { run, write, dir } = toolHome();
  write({ saved: Buffer.from('\uFEFF{"run_id": "a",\r\n"제목": "배포"}\r\n', encoding) });
  expect((await run(`cat ${dir}/saved > result.json`, '--run-id', 'a')).result).toEqual({ run_id: 'a', 제목: '배포' });
});

test('brackets and quotes inside text never count as nesting', () => {
  const text = fc.string({ unit: fc.constantFrom('['.repeat(60), '{', '"', '\\', ']') });
  fc.assert(
    fc.property(fc.array(text), (value) => void expect(parseJson(Buffer.from(JSON.stringify(value)))).toEqual(value)),
    { seed: 9 },
  );
});

test('the tool gets its id, its folders, piped input and --auto, and its arguments stay text', async () => {
  const { launch, script, dir } = toolHome();
  script('tool.sh', writesResult('"seen": ["$1", "$2", "$3", "$4", "$(pwd)", "$(cat)", "$WAYBILL_AUTO"]'));
  const args = ['run', '--json', '--auto', '--', './tool.sh', 'id={run_id}', '{run_dir}', '{cwd}', '{other}; $HOME'];
  const { run_id, items } = JSON.parse((await launch(args, { input: 'piped' }).ended).stdout);
  const { run_dir, result } = items[0];
  expect(result.seen).toEqual([`id=${run_id}`, run_dir, dir, '{other}; $HOME', run_dir, 'piped', '1']);
});

test('a flood of output leaves the receipt whole, with the last lines', async () => {
  const { output, message, run_dir } = await toolHome().run('seq 400000; echo "no such table" >&2; exit 1');
  expect(output).toMatch(/^399991\n[\d\n]+400000\nno such table$/);
  expect(message).toContain('no such table');
  expect(readFileSync(join(run_dir, '../stdout.log'), 'utf8')).toMatch(/^\[earlier output was not kept]\n\d{6}\n/);
});

test('a path that only works in the current folder is pointed out', async () => {
  const { launch, script } = toolHome();
  script('tool.sh', writesResult());
  expect((await launch(['run', '--', 'sh', 'tool.sh']).ended).stdout).toContain('{cwd}/tool.sh');
});

test.each([
  [['--', './absent.sh'], 'was not found'],
  [['--timeout', 'soon', '--', 'true'], '--timeout'],
  [['--timeout', '0', '--', 'true'], '--timeout'],
  [['--'], 'command'],
])('run %j is invalid', async (args, cause) => {
  const { code, stdout } = await toolHome().launch(['run', '--json', ...args]).ended;
  expect([code, JSON.parse(stdout).message]).toEqual([2, expect.stringContaining(cause)]);
});

test('an unattended run waits for a person only if auto.gated lists it', async () => {
  const { waybill, dir } = toolHome({ auto: { gated: ['run'] } });
  const { items } = await waybill('run', '--auto', '--here', 'touch', 'ran');
  expect(items).toMatchObject([{ status: 'needs_approval', approval: expect.any(String) }]);
  expect(existsSync(join(dir, 'ran'))).toBe(false);
});

test('a dry run runs nothing and writes nothing', async () => {
  const { run, dir, home } = toolHome();
  expect((await run(`touch ${dir}/ran`, '--dry-run')).status).toBe('planned');
  expect([existsSync(join(dir, 'ran')), existsSync(home)]).toEqual([false, false]);
});

test('after a week and twenty later attempts folders are swept, except those with files that a result names', async () => {
  const { run, home, folders } = toolHome();
  const age = ({ run_dir }) => {
    const aged = dirname(run_dir).replace(/runs\/\w{8}/, `runs/${(Date.now() - 8 * 86_400_000).toString(36)}`);
    renameSync(dirname(run_dir), aged);
    return aged;
  };
  const failed = await run('mkdir cache; touch cache/a; chmod 500 cache; exit 1');
  const scratch = await run(`touch scratch; ${writesResult()}`);
  const absolute = await run(`echo 1 > "a b.csv"; ${writesResult('"file": "$WAYBILL_RUN_DIR/a b.csv"')}`);
  const inWords = await run(`mkdir site; touch site/a; ${writesResult('"note": "Built in ./site."')}`);
  expect(readFileSync(absolute.result.file, 'utf8')).toBe('1\n');
  expect(Math.round((Date.parse(failed.kept_until) - Date.now()) / 86_400_000)).toBe(7);
  expect(absolute.kept_until).toBeUndefined();

  const aged = [failed, scratch, absolute, inWords].map(age);
  mkdirSync(join(home, 'runs/mine'));
  await run('exit 1');
  expect(aged.every(existsSync)).toBe(true);
  for (let later = 10; later < 30; later++)
    mkdirSync(join(home, `runs/${Date.now().toString(36)}000000${later}-later`));
  await run('exit 1');
  expect(aged.map(existsSync)).toEqual([false, false, true, true]);
  expect(folders()).toHaveLength(25);
});

test('runs side by side under one id keep their own results, and the ledger has each', async () => {
  const { launch, script, home } = toolHome();
  script('tool.sh', `sleep 0.$1; ${writesResult('"n": $1')}`);
  const runs = [4, 3, 2, 1].map((n) => launch(['run', '--json', '--run-id', 'a', '--', './tool.sh', `${n}`]).ended);
  const items = (await Promise.all(runs)).map(({ stdout }) => JSON.parse(stdout).items[0]);
  expect(items.map(({ result }) => result.n)).toEqual([4, 3, 2, 1]);
  const ledger = Object.entries(filesUnder(home))
    .filter(([name]) => name.startsWith('ledger'))
    .join();
  for (const { run_dir } of items) expect(ledger).toContain(run_dir);
});
