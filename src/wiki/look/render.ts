import { documentParser, firstHeading, isLocal, plainText, referenceKey, type Token } from '../../markdown/index.js';
import type { PageFile } from '../store/pages.js';

export interface Renderable {
  title: string;
  markdown: string;
  attachments: readonly Pick<PageFile, 'reference' | 'digest'>[];
}

export function escapeHtml(text: string): string {
  return documentParser().utils.escapeHtml(text);
}

/** A page's text as HTML that can run nothing and load nothing from elsewhere. `path` is the page's own. */
export async function renderBody({ title, markdown, attachments }: Renderable, path: string): Promise<string> {
  const parser = documentParser();
  const blocks = parser.parse(markdown, {});
  const heading = firstHeading(blocks);
  // The layout shows the title already.
  if (heading?.text === title) blocks.splice(heading.index, 3);
  nameHeadings(blocks);

  const files = new Map(attachments.map(({ reference, digest }) => [reference, `${path}/files/${digest}`]));
  const imageUrl = (source: string): string | undefined =>
    /^data:image\//i.test(source) ? source : files.get(referenceKey(source));
  let inLocalLink = false;
  for (const token of blocks.flatMap((block) => block.children ?? block)) {
    if (token.type === 'html_block' || token.type === 'html_inline') {
      token.content = (await import('./sanitize.js')).sanitize(token.content, imageUrl);
    } else if (token.type === 'image') {
      placeImage(token, imageUrl(String(token.attrGet('src'))));
    } else if (token.type === 'link_open' || token.type === 'link_close') {
      // A path on the writer's machine leads nowhere here, so only its label is shown.
      if (token.type === 'link_open') inLocalLink = isLocal(String(token.attrGet('href')));
      token.hidden = inLocalLink;
    } else if (token.type === 'th_open' || token.type === 'td_open') {
      // The content policy forbids style attributes.
      token.attrs = token.attrs && [['align', String(token.attrGet('style')).replace('text-align:', '')]];
    }
  }
  return parser.renderer.render(blocks, parser.options, {});
}

function placeImage(token: Token, url: string | undefined): void {
  if (url) {
    token.attrSet('src', url);
    return;
  }
  const source = String(token.attrGet('src'));
  const label = escapeHtml(plainText(token.children ?? []) || 'image');
  token.type = 'html_inline';
  token.content = /^https?:/i.test(source)
    ? `<a class="absent" href="${escapeHtml(source)}">${label}</a>`
    : `<span class="absent">${label}</span>`;
}

/** Ids as GitHub makes them, so that `[…](#a-heading)` works. */
function nameHeadings(blocks: Token[]): void {
  const used = new Map<string, number>();
  for (const [index, token] of blocks.entries()) {
    if (token.type !== 'heading_open') continue;
    const words = plainText(blocks.slice(index + 1, index + 2))
      .trim()
      .toLowerCase();
    const slug = words.replace(/[^\p{L}\p{M}\p{N} _-]/gu, '').replaceAll(' ', '-');
    const earlier = used.get(slug) ?? 0;
    used.set(slug, earlier + 1);
    token.attrSet('id', earlier > 0 ? `${slug}-${earlier}` : slug);
  }
}
