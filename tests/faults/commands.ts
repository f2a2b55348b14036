// A way to call each command in the world of `world.ts`. No row depends on another.

/** With SWEEP=full every fault meets every command, the slow ones included. */
export const FULL = process.env.SWEEP === 'full';

const WRITES_RESULT = `echo "{\\"run_id\\": \\"$WAYBILL_RUN_ID\\", \\"findings\\": []}" > "$WAYBILL_RUN_DIR/result.json"`;

const row =
  (kind) =>
  (command, args = [], more = {}) => ({ kind, command, args, gives: 'done', ...more });
/** Needs no home that it can write to. */
const reads = row('reads');
/** Is `unchanged` the second time. */
const writes = row('writes');
/** Does its work anew each time. */
const acts = row('acts');
const slow = { slow: true };

export function everyCommand({ url, ids }) {
  return [
    reads('backup status'),
    reads('publish list'),
    reads('wiki tokens'),
    reads('verify sent', ['--room', 'hook', '--text', 'earlier']),
    reads('verify doc'),
    reads('verify deploy', [url, '--marker', 'release-42']),
    reads('verify db', [`${url}/rest`, '--table', 'rows=12']),
    reads('verify service', ['--url', url]),
    reads('verify job', ['--log', 'job.log', '--done', 'ALL DONE']),
    reads('verify orphans', ['--dir', '../notes']),
    reads('verify deck', ['talk.pptx']),
    reads('verify prose', ['plan.md']),
    reads('verify page', ['page.html'], slow),
    reads('verify legibility', ['page.html'], slow),
    reads('scan', ['plan.md']),
    reads('ledger list'),
    reads('ledger show', [ids.delivery]),
    reads('approve'),
    reads('recall', ['인증서', '갱신']),
    reads('lesson list'),
    reads('guards list'),
    reads('guards test', ['git status']),
    reads('rooms'),
    reads('people'),
    reads('throttle', ['--', 'true']),
    reads('completion', ['bash'], { gives: undefined }),
    reads('deck preview', ['talk.pptx'], slow),
    acts('doctor'),
    acts('wiki serve', ['--port', '0']),
    acts('backup restore', ['../notes', '--to', 'restored']),
    writes('backup'),
    writes('backup add', ['../notes', '--exclude', 'drafts/']),
    writes('publish doc', ['new.md', '--viewers', '민수']),
    writes('publish remove', ['old.md']),
    writes('send', ['--room', 'outbox,hook', '--text', '배포 완료']),
    writes('deck build', ['plan.md']),
    acts('wiki invite', ['민수']),
    writes('wiki revoke', ['Alex']),
    acts('wiki token', ['laptop', '--replace']),
    writes('ledger resolve', [ids.unknown, '--sent']),
    acts('ledger move', [], { gives: 'invalid' }),
    acts('run', ['--', 'sh', '-c', WRITES_RESULT]),
    acts('converge', ['--review', WRITES_RESULT, '--fix', 'true']),
    writes('lesson add', ['The port was taken', '--fix', 'Look first.']),
    acts('lesson recur', [ids.lesson]),
    writes('lesson import', ['lessons.tsv']),
    writes('rooms add', ['alerts', '--provider', 'webhook', '--url', `${url}/alerts`]),
    writes('people add', ['Sam', 'sam@example.com']),
    writes('config set', ['send.timeout_seconds', '40']),
    writes('config unset', ['send.window_hours']),
    writes('init', ['--agent', 'gemini']),
    acts('demo', ['--dir', 'demo'], slow),
    acts('login google', ['--client', 'client.json', '--no-browser', '--timeout', '0.01', '--api-url', url], {
      gives: 'failed',
    }),
    acts('logout google', [], { gives: 'unchanged' }),
  ];
}

/**
 * `hook` has no receipt, and reads these on standard input. Their commands are never run.
 * A stop is left out: the backup that it starts would change the world behind the sweep's back.
 */
export function everyEvent(cwd, text = '인증서 갱신이 또 실패했어') {
  const shell = (command) => ({ tool_name: 'Bash', tool_input: { command } });
  return [
    ['SessionStart', { source: 'startup' }],
    ['UserPromptSubmit', { prompt: text }],
    ['PreToolUse', shell(`python3 -m http.server # ${text}`), 2],
    ['PreToolUse', shell(`python3 -m http.server # waybill-ok: ${text}`)],
    ['PostToolUse', { tool_name: 'Write', tool_input: { file_path: 'plan.md', content: text } }],
  ].map(([name, fields, exit = 0]) => ({
    name,
    exit,
    input: JSON.stringify({ session_id: 'one', cwd, hook_event_name: name, ...fields }),
  }));
}
