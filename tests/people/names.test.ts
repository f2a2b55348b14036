import { expect, test } from 'vitest';
import { runCommand } from '../../src/core/index.js';
import { resolveViewers } from '../../src/people/index.js';
import { scratchHome } from '../support/home.js';
import { ALEX, MINSU, SETTINGS } from '../wiki/team.js';

function resolve(names, settings = SETTINGS) {
  return runCommand('test', scratchHome(settings).options, async (run) => {
    const { grade, viewers } = await resolveViewers(run, names);
    return { items: [{ status: 'done', grade, viewers: viewers.map((person) => person.email) }] };
  });
}

test.each(['김민수', '민수님', '김민수 씨', '김민수님'.normalize('NFD'), 'MINSU@Example.com', '@민수'])(
  '%s is 김민수',
  async (name) => {
    expect((await resolve([name])).items[0].viewers).toEqual([MINSU.email]);
  },
);

test('the members of a grade, however named, get that grade', async () => {
  expect((await resolve(['alex  rivera', '민수'])).items[0].grade).toBe('leads');
});

test('grades may hold grades, even in a circle', async () => {
  const grades = { a: ['민수', 'b'], b: ['Alex Rivera', 'a'] };
  expect((await resolve(['B'], { ...SETTINGS, grades })).items).toMatchObject([
    { grade: 'b', viewers: [ALEX.email, MINSU.email] },
  ]);
});

test('a name that two people go by is never guessed', async () => {
  const people = [MINSU, { name: '이민수', email: 'lee@example.com', aliases: ['민수'] }];
  const { status, message } = await resolve(['민수님'], { people });
  expect(status).toBe('invalid');
  expect(message).toMatch(/minsu@example.com.*lee@example.com/);
});

test('every unknown name is reported, with the nearest names and the line that adds it', async () => {
  const { message, next } = await resolve(['Alex', 'new@example.com']);
  expect(message).toContain('The nearest names: Alex Rivera');
  expect(next).toBe('waybill people add Alex EMAIL\nwaybill people add NAME new@example.com');
});
