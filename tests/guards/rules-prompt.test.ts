import { expect, test } from 'vitest';
import { readPrompt } from '../../src/guards/index.js';
import { settingsOf } from './rules-support.js';

const settings = settingsOf({
  rooms: {
    'ai-news': { provider: 'file', aliases: ['AI 소식'], categories: ['뉴스'] },
    papers: { provider: 'file', categories: ['뉴스'] },
    ops: { provider: 'file', aliases: ['운영'] },
  },
});

test.each([
  'deploy directly',
  'Fix the typo and deploy it directly.',
  'Please deploy the site to production yourself',
  'Can you deploy it directly?',
  "Don't wait for the deployer, deploy directly!",
  'The deployer is down. Go ahead and deploy it yourself this time.',
  'You can deploy directly',
  '직접 배포해',
  '이번엔 네가 직접 배포해줘.',
  '고치고 바로 배포해 주세요',
  '배포는 네가 직접 해',
  'deployer 거치지 말고 직접 배포해',
  '직접 배포해도 돼',
  '직접 배포하고 결과 알려줘',
  '직접 배포해서 나한테 알려줘',
  '직접 배포해줘'.normalize('NFD'),
])('"%s" allows a deploy', (prompt) => {
  expect(readPrompt(prompt, settings).deployDirectly).toBe(true);
});

test.each([
  'deploy it',
  "Don't deploy directly.",
  'Never, ever, deploy directly',
  'You are not allowed to deploy directly',
  'Did you deploy it directly?',
  'why did you deploy directly',
  'Should we deploy directly?',
  "I'll deploy it directly myself",
  'I want to deploy it directly myself',
  'Ask the deployer to deploy directly to production',
  'It is a bad idea to deploy directly',
  'If the tests fail, do not fix, build and deploy directly',
  'The guard says "deploy directly" unlocks it',
  'Look at this:\n```\ndeploy directly\n```',
  '배포해줘',
  '직접 배포하지 마',
  '직접 배포하면 안 돼',
  '직접 배포해도 돼?',
  '직접 배포해도 되나요',
  '왜 직접 배포해',
  '직접 배포 금지',
  '직접 배포했어',
  '직접 배포하지 말고 deployer에게 맡겨',
  'deployer한테 바로 배포해 달라고 해',
  '내가 직접 배포해 볼게',
  '내가 직접 배포하고 올게',
  '직접 배포해 본 적 있어',
])('"%s" does not allow a deploy', (prompt) => {
  expect(readPrompt(prompt, settings).deployDirectly).toBe(false);
});

test.each([
  ['Send it to #AI-News.', ['ai-news']],
  ['뉴스방에 보내줘', ['ai-news', 'papers']],
  ['ops에도 올려', ['ops']],
  ['ai 소식이랑 운영 채널로', ['ai-news', 'ops']],
  ['운영방 말고 papers로 보내', ['papers']],
  ['운영방에는 보내지 마', []],
  ["Don't post it in ops, use papers", ['papers']],
  ['Should this go to ops or papers?', []],
  ['운영방에 보낼까?', []],
  ['Can you send it to ops?', ['ops']],
  ['운영방에 보내줄래?', ['ops']],
  ['devops stops at src/ops and ops.ts', []],
  ['운영체제 뉴스레터', []],
])('"%s" names the rooms %j', (prompt, rooms) => {
  expect(readPrompt(prompt, settings).rooms).toEqual(rooms);
});

test.each(['deploy a ', '직접 배포 ', 'not ops ', '"', '“배포', '```'])(
  'a megabyte of "%s" is read at once',
  (piece) => {
    const start = performance.now();
    readPrompt(piece.repeat(1_000_000 / piece.length), settings);
    expect(performance.now() - start).toBeLessThan(1000);
  },
);
