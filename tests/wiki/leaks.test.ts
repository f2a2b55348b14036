import { expect, test } from 'vitest';
import { PICTURE } from './handbook.js';
import { browser, team } from './team.js';

const MARKER = 'zebrafinch';
const OPEN =
  '# Open\n\nSee [[secret]], [this](secret.md#part), <a href="secret.md">that</a>.\n\n![[secret]]\n\n![[secret#Part]]\n\n![[middle]]';
const SECRET = `# ${MARKER} title\n\n## Part\n\n${MARKER} text, linking to [[open]].\n\n![${MARKER}](picture.svg)`;

async function planted() {
  const wiki = team();
  const { origin } = await wiki.serve();
  wiki.write({
    'open.md': OPEN,
    'middle.md': 'Between ![[secret]]',
    'secret.md': SECRET,
    'picture.svg': PICTURE.replace('<rect', `<title>${MARKER}</title><rect`),
  });
  const [open, middle] = (await wiki.publish(['open.md', 'middle.md'], { viewers: ['민수', '박지우'] })).items;
  const publishSecret = async (viewers) => (await wiki.publish('secret.md', { viewers })).items[0];
  const signIn = async (name) => {
    const read = name ? await wiki.signIn(name) : browser();
    return (path, method = 'GET') => read(origin + path, method);
  };
  return { wiki, open, middle, publishSecret, signIn };
}

test.each([
  ['was never a viewer', false],
  ['has been taken off', true],
])('for someone who %s, every address answers as if the page had never been published', async (_, wasViewer) => {
  const { wiki, open, middle, publishSecret, signIn } = await planted();
  const [minsu, jiwoo, nobody] = [await signIn('민수'), await signIn('박지우'), await signIn(undefined)];
  const shared = [
    '/',
    '/?page=2',
    `/search?q=${MARKER}`,
    '/search?q=z',
    '/search?q=text',
    '/search?q=secret',
    `/d/${open.id}`,
    `/d/${open.id}/v/1`,
    `/d/${open.id}/history`,
    `/d/${middle.id}`,
  ];
  const before = await Promise.all(shared.map((path) => jiwoo(path)));

  await publishSecret(wasViewer ? ['민수', '박지우'] : ['민수']);
  expect((await jiwoo(`/d/${open.id}`)).body.includes(MARKER)).toBe(wasViewer);
  wiki.write({ 'secret.md': `${SECRET}\n\nMore.` });
  const { id, grade } = await publishSecret(['민수']);
  expect(await Promise.all(shared.map((path) => jiwoo(path)))).toEqual(before);

  const [file, digest] = /\/d\/\w+\/files\/(\w+)/.exec((await minsu(`/d/${id}`)).body);
  const own = [
    `/d/${id}`,
    `/d/${id}/`,
    `/d/${id}/history`,
    `/d/${id}/v/1`,
    `/d/${id}/v/2`,
    file,
    `/?${new URLSearchParams({ grade })}`,
  ];
  for (const path of [...own, '/', `/search?q=${MARKER}`, `/d/${open.id}`])
    expect((await minsu(path)).body).toContain(MARKER);
  const crooked = [
    `/d/${open.id}/files/${digest}`,
    `/d/${id}/v/0`,
    `/d/${id}.md`,
    `/assets/x/..%2f..%2fd/${id}`,
    `/d/${id.toUpperCase()}`,
  ];
  for (const read of [jiwoo, nobody]) {
    for (const method of ['GET', 'HEAD']) {
      const missing = await read('/d/0000000000000000', method);
      expect(missing.status).toBe(read === jiwoo ? 404 : 401);
      for (const path of [...own, ...crooked]) expect(await read(path, method), path).toEqual(missing);
    }
  }
});

test('a new viewer gets nothing of the versions from before they were added', async () => {
  const { wiki, publishSecret, signIn } = await planted();
  const [minsu, jiwoo] = [await signIn('민수'), await signIn('박지우')];
  const { id } = await publishSecret(['민수']);
  const [file] = /\/d\/\w+\/files\/\w+/.exec((await minsu(`/d/${id}`)).body);
  wiki.write({ 'secret.md': '# Cleaned\n\nFit to share.' });
  await publishSecret(['민수', '박지우']);

  expect((await jiwoo(`/d/${id}`)).body).toContain('Fit to share.');
  for (const path of [`/d/${id}/history`, `/d/${id}/v/1`, file]) {
    expect((await minsu(path)).body).toContain(MARKER);
    expect((await jiwoo(path)).body).not.toContain(MARKER);
  }
});
