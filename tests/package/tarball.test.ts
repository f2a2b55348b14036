import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, scratchHome, start } from '../support/home.js';

test('the packed files run the demo and give their types with only the declared dependencies at hand', async () => {
  const { dir, user, env, write } = scratchHome();
  const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  // Packing in place would run `prepare`, which rebuilds dist/ under the other tests.
  const source = join(user, 'source');
  for (const entry of [...manifest.files, 'LICENSE', 'README.md'])
    cpSync(join(ROOT, entry), join(source, entry), { recursive: true });
  write({ '../source/package.json': JSON.stringify({ ...manifest, scripts: {} }) });
  const tarball = execFileSync('npm', ['pack', '--silent'], { cwd: source, encoding: 'utf8' }).trim();

  const installed = join(dir, 'node_modules/waybill');
  mkdirSync(installed, { recursive: true });
  execFileSync('tar', ['-xzf', join(source, tarball), '-C', installed, '--strip-components=1']);
  for (const name of Object.keys(manifest.dependencies)) {
    mkdirSync(dirname(join(dir, 'node_modules', name)), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules', name), join(dir, 'node_modules', name));
  }

  const demo = await start(join(installed, manifest.bin.waybill), ['demo', '--dir', join(user, 'demo')], {
    cwd: dir,
    env,
  }).ended;
  expect(demo).toMatchObject({ code: 0, stderr: '' });
  expect(existsSync(join(installed, 'runbooks/file-held.md'))).toBe(true);
  const notices = readFileSync(join(installed, 'dist/THIRD-PARTY-NOTICES.txt'), 'utf8');
  for (const name of ['commander', 'simple-git', '@secretlint/core', 'pptxgenjs'])
    expect(notices).toContain(`\n${name} ${manifest.devDependencies[name]} `);

  write({
    'tsconfig.json': JSON.stringify({
      compilerOptions: { module: 'nodenext', strict: true, noEmit: true, types: [] },
      files: ['use.mts'],
    }),
    'use.mts': `import { send } from 'waybill';
      import { buildDeck } from 'waybill/builders';
      export const delivery: string | undefined = (await send({ room: 'outbox', text: buildDeck.name })).items[0]?.delivery;
      // @ts-expect-error A room is required.
      await send({ text: 'a' });`,
  });
  expect(await start(join(ROOT, 'node_modules/.bin/tsc'), [], { cwd: dir }).ended).toMatchObject({
    code: 0,
    stdout: '',
  });
});
