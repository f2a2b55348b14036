import { join } from 'node:path';
import { envFileOf, type Run, realPath, resolvePath } from '../core/index.js';
import type { Repository } from './git/repository.js';
import { readable } from './git/run-git.js';
import type { Job } from './jobs.js';

const AGENT_FOLDER = /(?:^|\/)\.(?:claude|codex|gemini|cursor)\/(.+)$/;
/** Logins, transcripts and caches, by their path in an agent's folder. A project's `memory/` is the user's own writing. */
const AGENT_PRIVATE = new RegExp(
  [
    String.raw`^(\.credentials|auth|oauth_creds|google_accounts|mcp-oauth-tokens[\w-]*|\.claude)\.json`,
    String.raw`^(history|session_index)\.jsonl$|^[^/]+\.sqlite`,
    '^projects/(?![^/]+/memory/)',
    '^(sessions|archived_sessions|chats|history|file-history|session-env|shell[-_]snapshots|todos|statsig|telemetry|ide|debug|log|tmp|cache|paste-cache|image-cache|backups)/',
  ].join('|'),
);

/** Tells which paths are none of the backup's business: the user's `exclude`, an agent's logins, and waybill's own records. */
export async function leftOutOf(
  run: Run,
  repository: Repository,
  exclude: Job['exclude'],
): Promise<(path: string) => boolean> {
  const patterns =
    exclude.patterns.length > 0
      ? (await import('ignore')).default().add(exclude.patterns.map((line) => line.normalize('NFC')))
      : undefined;
  const home = `${realPath(run.home)}/`;
  const envFile = realPath(envFileOf(run));
  const { CLAUDE_CONFIG_DIR, CODEX_HOME } = run.env;
  const agentHomes = [CLAUDE_CONFIG_DIR, CODEX_HOME, '~/.claude', '~/.codex', '~/.gemini', '~/.cursor'].flatMap(
    (dir) => (dir ? `${realPath(resolvePath(run.cwd, dir, run.env))}/` : []),
  );
  // A project that merely lives under such a folder, such as an agent's work tree, is an ordinary one.
  const reaches = (folder: string): boolean => folder.startsWith(`${repository.cwd}/`);

  return (bytes) => {
    const path = join(repository.cwd, readable(bytes));
    if (reaches(home) && path.startsWith(home) && !/^(waybill\.yaml$|lessons\/)/.test(path.slice(home.length)))
      return true;
    if (path === envFile) return true;
    const agentHome = agentHomes.find((folder) => reaches(folder) && path.startsWith(folder));
    const inAgentFolder = agentHome
      ? path.slice(agentHome.length)
      : AGENT_FOLDER.exec(path.slice(repository.cwd.lastIndexOf('/')))?.[1];
    if (inAgentFolder && AGENT_PRIVATE.test(inAgentFolder)) return true;
    const below = path.slice(exclude.from.length + 1);
    return below !== '' && Boolean(patterns?.ignores(below.normalize('NFC')));
  };
}
