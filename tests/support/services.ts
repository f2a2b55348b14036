import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { scratchDir, start, writeFiles } from './home.js';
import { needs } from './programs.js';

/** Puts a server on a free loopback port for the length of the test, and gives the port. */
export async function listen(server) {
  const sockets = new Set();
  server.on('connection', (socket) => sockets.add(socket.on('error', () => undefined)));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return server.address().port;
}

/** A loopback port that nothing listens on. */
export async function freePort() {
  const server = createServer();
  const port = await listen(server);
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** A self-signed certificate for these subject alternative names. */
export function certificateFor(names) {
  const dir = scratchDir();
  const [keyFile, certFile] = [join(dir, 'key.pem'), join(dir, 'cert.pem')];
  const args = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=test'.split(' ');
  execFileSync(
    needs('openssl'),
    [...args, '-addext', `subjectAltName=${names}`, '-keyout', keyFile, '-out', certFile],
    {
      stdio: 'ignore',
    },
  );
  return { keyFile, certFile, key: readFileSync(keyFile), cert: readFileSync(certFile) };
}

/** Starts a server, on other ports if another test took the first ones, and waits until its log says that it is up. */
async function startService(program, argsFor, upSign, health) {
  for (let tries = 0; ; tries++) {
    const dir = scratchDir();
    const [port, secondPort] = [await freePort(), await freePort()];
    const url = `http://127.0.0.1:${port}`;
    const env = { PATH: process.env.PATH, HOME: dir, TMPDIR: dir };
    const { child, output } = start(program, argsFor(dir, port, secondPort), { cwd: dir, env });
    while (child.exitCode === null && child.signalCode === null) {
      const isUp = upSign.test(output.stdout + output.stderr) && (await fetch(url + health).catch(() => undefined))?.ok;
      if (isUp) return { url, secondPort };
      await sleep(20);
    }
    if (tries === 2) throw new Error(`${program} did not start: ${output.stdout}${output.stderr}`);
  }
}

/** A real Mailpit. Left alone it would listen on every interface. */
export async function startMailpit(...flags) {
  const argsFor = (_dir, web, smtp) => [
    ...['--listen', `127.0.0.1:${web}`, '--smtp', `127.0.0.1:${smtp}`],
    ...['--disable-version-check', '--smtp-disable-rdns', ...flags],
  ];
  const { url, secondPort } = await startService('mailpit', argsFor, /\[smtpd\] starting/, '/readyz');
  const get = (path) => fetch(`${url}/api/v1/${path}`);
  async function read({ ID }) {
    const mail = await (await get(`message/${ID}`)).json();
    const fileOf = async ({ PartID, FileName }) => ({
      name: FileName,
      bytes: Buffer.from(await (await get(`message/${ID}/part/${PartID}`)).arrayBuffer()),
    });
    const headers = await (await get(`message/${ID}/headers`)).json();
    return { ...mail, headers, files: await Promise.all(mail.Attachments.map(fileOf)) };
  }
  return {
    port: secondPort,
    mails: async () => Promise.all((await (await get('messages')).json()).messages.reverse().map(read)),
  };
}

/** A real ntfy server, on loopback only. */
export async function startNtfy(settings = {}) {
  function argsFor(dir, port) {
    const own = { 'base-url': `http://127.0.0.1:${port}`, 'attachment-cache-dir': join(dir, 'files') };
    writeFiles(dir, { 'server.yml': JSON.stringify({ ...own, 'visitor-request-limit-burst': 1000, ...settings }) });
    return ['serve', '--config', join(dir, 'server.yml'), '--listen-http', `127.0.0.1:${port}`];
  }
  return (await startService('ntfy', argsFor, /Listening on/, '/v1/health')).url;
}
