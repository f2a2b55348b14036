import { localTime } from '../../core/index.js';
import type { Person } from '../../people/index.js';
import { pageUrl } from '../address.js';
import type { PageHead } from '../store/pages.js';
import { escapeHtml } from './render.js';
import type { Words } from './words.js';

/** What every view is drawn in. */
export interface Frame {
  words: Words;
  /** The path under which a proxy offers the wiki, if any. */
  prefix: string;
  reader?: Person;
}

export function titleHtml(title: string): string {
  return `<h1>${escapeHtml(title)}</h1>`;
}

export function gradeHtml(grade: string): string {
  return `<span class="grade">${escapeHtml(grade)}</span>`;
}

export function pageView(frame: Frame, page: PageHead, readers: readonly string[], body: string): string {
  const who = `<span>${frame.words.readers}: ${escapeHtml(readers.join(', '))}</span>`;
  return layout(frame, page.title, `${stamp(page, who)}\n<article>${body}</article>`);
}

export function listView(frame: Frame, pages: readonly PageHead[]): string {
  const rows = pages.map(
    (page) =>
      `<li><a href="${escapeHtml(pageUrl(frame.prefix, page.id))}">${escapeHtml(page.title)}</a>${stamp(page)}</li>`,
  );
  const { words } = frame;
  return layout(
    frame,
    words.pages,
    rows.length > 0 ? `<ul class="pages">${rows.join('\n')}</ul>` : `<p>${words.noPages}</p>`,
  );
}

/** A person has to press the button: mail scanners open links, and follow forms that submit themselves. */
export function inviteView(frame: Frame, { name }: Person): string {
  const { signIn, pressToSignIn } = frame.words;
  const form = `<form method="post"><button>${signIn}</button></form>`;
  return layout(frame, signIn, `<p><b>${escapeHtml(name)}</b></p><p>${pressToSignIn}</p>${form}`);
}

export function noticeView(frame: Frame, title: string, notice: string): string {
  return layout(frame, title, `<p>${notice}</p>`);
}

function stamp({ grade, updated_at }: PageHead, more = ''): string {
  return `<p class="stamp">${gradeHtml(grade)}${more}<time>${localTime(updated_at)}</time></p>`;
}

export function layout({ words, prefix, reader }: Frame, title: string, content: string): string {
  const root = escapeHtml(prefix);
  const account = reader
    ? `<form method="post" action="${root}/sign-out">${escapeHtml(reader.name)}<button>${words.signOut}</button></form>`
    : '';
  return `<!doctype html>
<html lang="${words.language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="${root}/style.css">
</head>
<body>
<nav><a href="${root}/">${words.wiki}</a>${account}</nav>
<main>
${titleHtml(title)}
${content}
</main>
</body>
</html>
`;
}
