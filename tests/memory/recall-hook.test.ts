import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { conversation } from '../hooks/agent.js';
import { manyNotes, withNotes, wordFor } from './recall-support.js';

const linesIn = (context = '') => context.split('\n').filter((line) => line.startsWith('- '));

test('a prompt gets the line that bears on it, with its file', async () => {
  const user = withNotes();
  expect(linesIn(await user.injected('이번 달 세금계산서를 언제까지 발행해야 하지?'))).toEqual([
    `- ${user.notes}/invoice.md:3: 세금계산서는 매월 10일까지 홈택스에서 발행한다.`,
  ]);
});

test.each(['ok, thanks', '응 그렇게 해줘', 'Write a poem about the third moon of Jupiter', ''])(
  '"%s" gets nothing',
  async (prompt) => expect(await withNotes().injected(prompt)).toBe(''),
);

test('the words of any talk about code bring no note', async () => {
  const user = withNotes({
    ...manyNotes(20),
    'a.md': 'We rename the staging variable.',
    'b.md': '환경 변수 이름은 대문자로.',
  });
  expect(await user.injected('rename this variable to something clearer')).toBe('');
  expect(await user.injected('변수 이름 좀 알아보기 쉽게 바꿔줘')).toBe('');
});

test('five lines at a time, from distinct notes, and no line twice', async () => {
  const files = Array.from({ length: 6 }, (_, at) => [`${at}.md`, `kayak paddle ${at}a\nkayak paddle ${at}b`]);
  const agent = conversation(withNotes({ ...Object.fromEntries(files), 'copy.md': files[0]?.[1] }));
  const rounds: string[][] = [];
  for (let round = 0; round < 4; round++) rounds.push(linesIn((await agent.prompt('kayak paddle')).context));
  expect(rounds.map((lines) => lines.length)).toEqual([5, 5, 2, 0]);
  expect(new Set(rounds[0]?.map((line) => line.split(':')[0])).size).toBe(5);
  expect(new Set(rounds.flat().map((line) => line.split(': ')[1])).size).toBe(12);
});

test('a conversation gets ten injections, even from hooks that race to build the index', async () => {
  const user = withNotes(manyNotes(40));
  const agent = conversation(user);
  await agent.prompt('nothing of the kind');
  user.save(manyNotes(41));
  const replies = await Promise.all(Array.from({ length: 12 }, (_, at) => agent.prompt(wordFor(at))));
  expect(replies.filter(({ context }) => context)).toHaveLength(10);
  expect(await agent.prompt(wordFor(20))).toEqual({});
  expect(await user.injected(wordFor(20))).toContain('n20.md');
});

test('a long line is cut around the match', async () => {
  const [line = ''] = linesIn(
    await withNotes({ 'a.md': `${'😀 word '.repeat(900)}zeppelin\x1b ${'word '.repeat(900)}` }).injected('zeppelin'),
  );
  expect(line).toMatch(/….*zeppelin .*…$/);
  expect(line.length).toBeLessThan(520);
});

test('a request after a huge paste is still answered', async () => {
  const prompt = `${'at handler (server.js:10)\n'.repeat(100_000)}why does the staging database reject my migration?`;
  expect(await withNotes().injected(prompt)).toContain('deploy.md');
});

test('with no notes the hook makes no index', async () => {
  const agent = conversation();
  expect(await agent.prompt('toner cartridges')).toEqual({});
  expect(existsSync(join(agent.home, 'cache/recall'))).toBe(false);
});

test('a note that the agent saves is indexed before the next prompt', async () => {
  const user = withNotes();
  await user.waybill('recall', '--index');
  user.save({ 'new.md': 'Kestrels nest on the roof.\n' });
  await conversation(user).fire('PostToolUse', {
    tool_name: 'Write',
    tool_input: { file_path: `${user.notes}/new.md` },
  });
  await vi.waitFor(() => expect(readFileSync(user.indexFile(), 'latin1')).toContain('new.md'), 30_000);
  // This also waits for the indexer's lock.
  expect((await user.waybill('recall', '--index')).status).toBe('unchanged');
});
