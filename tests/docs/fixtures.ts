import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { vi } from 'vitest';
import { parse } from 'yaml';
import { IDS, teamOnConfluence } from '../publish/confluence/team.js';
import { INSTALLED as hasDokuWiki, teamOnDokuWiki } from '../publish/dokuwiki/team.js';
import { user as grantTo } from '../publish/drive/model.js';
import { teamOnDrive } from '../publish/drive/team.js';
import { scratchHome } from '../support/home.js';
import { hasPostgres, postgresSettings } from '../support/postgres.js';
import { needs } from '../support/programs.js';
import { scratchRepository } from '../support/repository.js';
import { fakeToken } from '../support/secrets.js';
import { twoHomes } from '../wiki/publishing-homes.js';
import { SETTINGS } from '../wiki/team.js';
import { APP, COMMIT, SLIDES } from './stand-in-site.js';

const hasBrowser = Boolean(needs('chromium', 'chromium-browser', 'google-chrome'));
const random = () => randomBytes(16).toString('hex');
const gitInit = ({ user, env }, ...args) => execFileSync('git', ['init', '-q', ...args], { cwd: user, env });
const result = (fields) =>
  `#!/bin/sh\necho '{"run_id": "'$WAYBILL_RUN_ID'", ${fields}}' > "$WAYBILL_RUN_DIR/result.json"\n`;
const REVIEW = result('"findings": []');

const withRoom = (name) => (user) =>
  user.configure({ ...SETTINGS, rooms: { [name]: { provider: 'webhook', url: `${user.site}/hook` } } });
const withOwnSettings = ({ configure, page }) =>
  configure(parse(page.fences.find(({ language }) => language === 'yaml').text));

async function onConfluence() {
  const user = await teamOnConfluence();
  user.site.audience = [IDS.민수];
  return user;
}

async function unknownSend(user) {
  user.configure({ rooms: { family: { provider: 'manual' } } });
  user.words.ID = (await user.waybill('send', '--room', 'family', '--text', random())).items[0].delivery;
}

/**
 * What a page supposes, beyond the people and files that every reader has.
 * - `installed`: false if a program is missing, so that the examples are only parsed
 * - `home()`, `files`, `prepare(user)`: the start. `user.words` maps a placeholder or an address to its stand-in
 * - `before`: steps for the examples that begin with those words
 */
export const FIXTURES = {
  'README.md': { home: scratchHome },
  'docs/agents.md': {
    files: { '../.claude/CLAUDE.md': 'Be brief.\n' },
    prepare(user) {
      gitInit(user, '--bare', 'memory.git');
      user.words['git@example.com:me/agent-memory.git'] = join(user.user, 'memory.git');
    },
  },
  'docs/backup.md': {
    home: scratchRepository,
    prepare(user) {
      gitInit(user, 'code/app');
      user.write({ '../code/app/main.js': '' });
      user.gitIn(join(user.user, 'code/app'), 'remote', 'add', 'private', user.remote);
    },
    before: {
      'backup status': (user) =>
        vi.waitUntil(async () => (await user.waybill('backup', 'status')).status === 'done', { timeout: 60_000 }),
    },
  },
  'docs/checking-decks.md': { prepare: (user) => user.waybill('deck', 'build', 'talk.md', '--projector') },
  'docs/checking-html-decks.md': { installed: hasBrowser, files: { 'talk.html': SLIDES } },
  'docs/previewing-decks.md': {
    installed: Boolean(needs('soffice') && needs('pdftoppm')),
    prepare: (user) => user.waybill('deck', 'build', 'talk.md'),
  },
  'docs/confluence.md': { home: onConfluence },
  'docs/converge.md': { files: { 'review.sh': REVIEW, 'lint.sh': REVIEW } },
  'docs/custom-guards.md': { prepare: withOwnSettings },
  'docs/dokuwiki.md': { installed: hasDokuWiki, home: teamOnDokuWiki },
  'docs/gate.md': { prepare: withRoom('ops') },
  'docs/google-docs.md': { home: teamOnDrive },
  'docs/legibility.md': { installed: hasBrowser, files: { 'report.html': SLIDES } },
  'docs/lessons.md': { files: { '../notes/lessons/ports.md': '# The port was taken\n\n## Fix\n\nUse port 0\n' } },
  'docs/publishing.md': { home: scratchHome },
  'docs/run.md': { files: { 'collect.sh': result('"rows": 42') } },
  'docs/secrets.md': {
    before: {
      async 'scan --allow'(user) {
        user.write({ 'sample.txt': fakeToken() });
        [, user.words.FINGERPRINT] = /"fingerprint":"(.*?)"/.exec(JSON.stringify(await user.waybill('scan', '.')));
      },
    },
  },
  'docs/sending.md': {
    before: {
      'publish doc': (user) => user.waybill('config', 'set', 'wiki.url', 'https://wiki.example.com'),
      'ledger show': unknownSend,
    },
  },
  'docs/settings.md': { prepare: (user) => gitInit(user, 'notes') },
  'docs/throttle.md': {
    installed: Boolean(needs('python3')),
    files: { '../.claude/CLAUDE.md': 'Be brief.\n' },
    prepare: ({ write, site }) => write({ 'crawl.py': `import urllib.request\nurllib.request.urlopen('${site}')\n` }),
  },
  'docs/verify-db.md': { prepare: ({ env }) => Object.assign(env, { ANON_KEY: random() }) },
  'docs/verify-deploy.md': {
    prepare({ env, words }) {
      env.ADMIN_COOKIE = `session=${random()}`;
      words['$(git rev-parse HEAD)'] = COMMIT;
    },
  },
  'docs/verify-job.md': {
    files: { 'train.log': 'training finished\n' },
    prepare(user) {
      user.env.started = String(Math.floor(Date.now() / 1000) - 60);
      user.write({ [`train-${user.env.started}.log`]: 'training finished\n' });
    },
  },
  'docs/verify-page.md': { installed: hasBrowser, files: { 'dist/index.html': APP } },
  'docs/verify-prose.md': { files: { 'draft.md': '# 주간 보고\n\n주문 1200건은 김민수 팀장이 옮겼다.\n' } },
  'runbooks/adding-a-chat-room.md': {
    prepare(user) {
      withRoom('ops')(user);
      for (const name of ['SLACK_BOT', 'DISCORD_BOT', 'MATTERMOST', 'MATRIX']) user.env[`${name}_TOKEN`] = random();
      Object.assign(user.env, {
        TELEGRAM_BOT_TOKEN: `1234:${random()}`,
        DISCORD_WEBHOOK_URL: `${user.site}/api/webhooks/1234/${random()}`,
        GOOGLE_CHAT_WEBHOOK_URL: `${user.site}/v1/spaces/a/messages?key=${random()}&token=${random()}`,
        TEAMS_WORKFLOW_URL: `${user.site}/workflows/a/triggers/manual/paths/invoke?sig=${random()}`,
      });
    },
    // The sections are alternatives.
    before: { 'rooms add': (user) => user.configure({}) },
  },
  'runbooks/adding-other-rooms.md': {
    prepare(user) {
      withRoom('NAME')(user);
      user.env.NTFY_TOKEN = random();
      user.words['smtp://USER:PASSWORD@smtp.example.com:587'] = user.site.replace('http', 'smtp');
    },
    before: { 'rooms add': (user) => user.configure({}) },
  },
  'runbooks/confluence-setup.md': {
    home: onConfluence,
    prepare: ({ words, site }) => Object.assign(words, { ACCOUNT_ID: IDS.민수, 'https://api.atlassian.com': site }),
  },
  'runbooks/dokuwiki-setup.md': { installed: hasDokuWiki, home: teamOnDokuWiki },
  'runbooks/google-setup.md': {
    home: teamOnDrive,
    prepare({ drive, words }) {
      words.FOLDER_ID = drive.add({ name: 'team', grants: [grantTo(SETTINGS.me, 'owner')] }).id;
    },
  },
  'runbooks/loop-stopped.md': { files: { 'review.sh': REVIEW } },
  'runbooks/mistake-to-hook.md': { prepare: withOwnSettings },
  // One home types both machines' lines, and publishes to a second.
  'runbooks/publishing-to-a-server.md': { home: async () => (await twoHomes()).laptop },
  'runbooks/sharing-a-ledger.md': {
    installed: hasPostgres,
    async prepare({ words }) {
      words['postgres://USER:PASSWORD@HOST:5432/DATABASE?sslmode=verify-full'] = (await postgresSettings()).ledger.url;
    },
  },
  'runbooks/unknown-delivery.md': { before: { 'ledger resolve': unknownSend } },
};
