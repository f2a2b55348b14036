import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { ROOT, scratchHome, start } from '../support/home.js';
import { needs } from '../support/programs.js';
import { serve } from '../support/server.js';
import { SETTINGS, team } from './team.js';

const SCRIPT = /```sh\n([^`]+)/.exec(readFileSync(join(ROOT, 'runbooks/saving-the-home.md'), 'utf8'))[1];

async function served({ launch }) {
  const server = launch(['wiki', 'serve', '--port', '0', '--json']);
  await vi.waitFor(() => expect(server.output.stdout).toContain('"done"'), { timeout: 10_000 });
  return { ...server, origin: JSON.parse(server.output.stdout).items[0].url };
}

test.skipIf(!needs('sqlite3'))(
  'a home saved as the runbook says, with the server running, works at another path',
  async () => {
    const room = await serve((_request, response) => response.end());
    const old = team({ ...SETTINGS, rooms: { ops: { provider: 'webhook', url: room.url } } });
    const server = await served(old);
    old.write({ 'plan.md': '# 예산안\n\n대외비 내용' });
    const publish = ['publish', 'doc', join(old.dir, 'plan.md')];
    const send = ['send', '--room', 'ops', '--text', '배포 완료'];
    const { pathname } = new URL((await old.waybill(...publish, '--viewers', '민수')).items[0].url);
    await old.waybill(...send);
    const [viewer, outsider] = [await old.signIn('민수'), await old.signIn('박지우')];

    const moved = scratchHome();
    const saved = await start('sh', ['-c', SCRIPT, 'save-home.sh', moved.home], { env: old.env }).ended;
    expect(saved).toMatchObject({ code: 0, stderr: '' });
    server.child.kill('SIGKILL');
    await server.ended;
    rmSync(old.home, { recursive: true });

    const { origin } = await served(moved);
    expect((await viewer(origin + pathname)).body).toContain('대외비 내용');
    expect((await outsider(origin + pathname)).status).toBe(404);
    expect((await moved.waybill('verify', 'doc')).status).toBe('done');
    expect((await moved.waybill(...publish)).status).toBe('unchanged');
    expect((await moved.waybill(...send)).status).toBe('unchanged');
  },
);
